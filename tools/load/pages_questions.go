package main

import (
	"fmt"
	"net/url"
	"strings"
)

// sitePages are the public pages that read games, matches or ratings.
var sitePages = []string{
	"/", "/play", "/games", "/players", "/players/{veteran}", "/tournaments", "/matches/{live}", "/matches/{match}",
	"/games/{game}", "/games/{game}/record", "/api/v1/players/{veteran}/games", "/api/v1/players/{veteran}/matches",
	"/archive", "/archive/collections", "/archive?player={account}", "/archive?variant={usual}&result=draw",
	"/archive?variant={usual}&opening=1", "/archive?fen={late}", "/archive?player={stranger}",
	"/board", "/board?player={account}", "/board?source=played",
}

// searches find little or nothing. They are put to the API, where no page hides their cost.
var searches = []string{
	"fen={late}", "fen={absent}", "variant={variant}&fen={middle}", "fen={late}&result=draw&from=1990",
	"player={stranger}", "player=nobody{visit}", "player={stranger}&order=oldest", "event={event}&result=draw",
	"player={master}&opponent={rival}", "player={account}&opponent={master}", "player={master}&color=white&event={event}",
	"player={account}&variant={lesser}", "player={master}&opening={opening}&result=draw",
	"variant={lesser}&result=none", "variant={lesser}&source=played", "variant={unplayed}", "source=played&to=2024",
	"player=b&opponent=c&source=played", "event=cup&source=played", "fen=W:W21-32:B1-12&variant={usual}&from=2025&source=imported",
	"from={day}&to={day}", "from={day}&to=2024&source=played", "collection={collection}&player={master}", "collection={collection}&source=played",
}

// explorations are at the start, which every game reaches, unless they name a position.
var explorations = []string{
	"", "player={account}", "player={master}&color=black", "player={stranger}", "player=b", "result=draw", "source=played", "event={event}",
	"from=1990&to=2010", "from={day}", "opening={opening}", "collection={collection}", "source=played&to=2024", "player={master}&opponent={rival}",
	"variant={variant}&fen={first}&result=white", "variant={variant}&fen={early}", "variant={variant}&fen={early}&source=imported&from=2000",
	"variant={variant}&fen={late}&source=imported",
}

func questions() []string {
	all := append([]string{}, sitePages...)
	for _, search := range searches {
		// A longer page would measure how many games there are to show.
		all = append(all, "/api/v1/archive/games?limit=5&"+search)
	}
	for _, exploration := range explorations {
		all = append(all, "/api/v1/archive/explorer?"+exploration)
	}
	return all
}

// fillIn completes a question from an imported game. Another visit takes another game, and so asks something new.
func (h *history) fillIn(question string, visit, number int) string {
	game, stranger := importedGame(number), importedGame(number-number%strangerEvery).Tag("White")
	after := func(plies int) string { return game.Main.Nodes[min(plies, len(game.Main.Nodes))-1].Position.FEN() }
	played := h.first[number%len(h.first)]
	values := []string{
		"{veteran}", h.players[0].Handle, "{live}", h.live.matchID, "{match}", played.MatchID, "{game}", played.ID,
		"{collection}", h.collectionID, "{visit}", syllables(visit), "{account}", h.players[number%len(h.players)].Handle,
		"{master}", game.Tag("Black"), "{rival}", importedName(number % masters), "{stranger}", stranger,
		"{event}", strings.TrimPrefix(game.Tag("Event"), "Test cup "), "{day}", game.Tag("Date"), "{opening}", fmt.Sprint(1 + number%100),
		"{variant}", game.Start.Variant().String(), "{first}", after(1), "{early}", after(5), "{middle}", after(12), "{late}", after(30),
		"{usual}", usualVariant.String(), "{lesser}", lesserVariant.String(), "{unplayed}", unplayedVariant.String(),
		"{absent}", fmt.Sprintf("W:WK%d,K32:BK%d,K20", 1+visit%8, 9+visit/8%8),
	}
	for i := 1; i < len(values); i += 2 {
		values[i] = url.QueryEscape(values[i])
	}
	return strings.NewReplacer(values...).Replace(question)
}
