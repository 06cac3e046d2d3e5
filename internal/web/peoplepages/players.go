package peoplepages

import (
	"cmp"
	"slices"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/play/lobby"
	"github.com/damiera/damiera/internal/web/ui"
)

const (
	profileGames    = 20
	profileRivals   = 8
	profileOpenings = 5
)

type playersPage struct {
	// Tab is a variant's leaderboard, "online" or "all".
	Tab         string
	Provisional bool
	Leaders     paging.List[players.Leader]
	Cards       paging.List[players.Card]
	// People are the others whom a search finds, by their real names.
	People paging.List[persons.Found]
}

func (p *playersPage) search(v *ui.Visit, request paging.Request) (err error) {
	if p.Cards, err = v.App.Players.Search(v.Ctx, v.Form.Text("name"), request); err != nil || request.Cursor != "" {
		return err
	}
	p.People, err = v.App.Persons.Search(v.Ctx, v.Viewer, v.Form.Text("name"), request)
	p.People.Items = slices.DeleteFunc(p.People.Items, func(found persons.Found) bool { return slices.Contains(p.Cards.Items, found.Card) })
	return err
}

func showPlayers(v *ui.Visit) (err error) {
	page := playersPage{Tab: cmp.Or(v.Form.Text("list"), engine.DefaultVariant.String()), Provisional: !v.Form.Checked("established")}
	switch request := v.Paging(paging.DefaultLimit); page.Tab {
	case "all":
		err = page.search(v, request)
	case "online":
		page.Cards, err = v.App.Players.Online(v.Ctx, request)
	default:
		page.Leaders, err = v.App.Players.Leaderboard(v.Ctx, page.Tab, page.Provisional, request)
	}
	if err != nil {
		return err
	}
	return v.Render("players", page)
}

type profilePage struct {
	*players.Profile
	Graphs map[string]*ratingGraph
	// Refunds are the points given back, by variant.
	Refunds    map[string][]players.RatingPoint
	Repertoire *players.Repertoire
	Games      paging.List[play.GameSummary]
	Rivals     []players.Rival
	// Other says that the viewer is a player, and not this one.
	Other   bool
	Blocked bool
	// Against is the viewer's own score against this player, if they have met.
	Against *players.Record
}

func showProfile(v *ui.Visit) (err error) {
	page := profilePage{Graphs: map[string]*ratingGraph{}, Refunds: map[string][]players.RatingPoint{}}
	if page.Profile, err = v.App.Players.Profile(v.Ctx, v.Param("handle")); err != nil {
		return err
	}
	for _, rating := range page.Ratings {
		if err := page.readHistory(v, rating.Variant); err != nil {
			return err
		}
	}
	if page.Repertoire, err = v.App.Players.Repertoire(v.Ctx, v.Viewer, page.Username, ""); err != nil {
		return err
	}
	page.Repertoire.Openings = page.Repertoire.Openings[:min(len(page.Repertoire.Openings), profileOpenings)]
	if page.Games, err = v.App.Play.PlayerGames(v.Ctx, v.Viewer, page.Username, v.Paging(profileGames)); err != nil {
		return err
	}
	rivals, err := v.App.Players.Rivals(v.Ctx, v.Viewer, page.Username, "", paging.Request{Limit: profileRivals})
	if err != nil {
		return err
	}
	page.Rivals = rivals.Items
	if page.Other = v.Viewer.SignedIn() && v.Viewer.PlayerID != page.ID; page.Other {
		if err := page.relateTo(v); err != nil {
			return err
		}
	}
	return v.Render("profile", page)
}

func (p *profilePage) relateTo(v *ui.Visit) error {
	against, err := v.App.Players.Rivals(v.Ctx, v.Viewer, v.Viewer.Username, p.Username, paging.Request{Limit: 1})
	if err != nil {
		return err
	}
	if len(against.Items) > 0 {
		p.Against = &against.Items[0].Record
	}
	blocked, err := v.App.Lobby.Blocked(v.Ctx, v.Viewer)
	p.Blocked = slices.ContainsFunc(blocked, func(card players.Card) bool { return card.ID == p.ID })
	return err
}

func (p *profilePage) readHistory(v *ui.Visit, variant string) error {
	history, err := v.App.Players.RatingHistory(v.Ctx, v.Viewer, p.Username, variant, paging.Request{Limit: paging.MaxLimit})
	if err != nil {
		return err
	}
	var ratings []int
	if history.Next == nil {
		ratings = append(ratings, players.StrengthOf(nil).Rating)
	}
	for _, point := range slices.Backward(history.Items) {
		ratings = append(ratings, point.Rating)
	}
	p.Graphs[variant] = newRatingGraph(ratings)
	p.Refunds[variant] = slices.DeleteFunc(history.Items, func(point players.RatingPoint) bool { return point.Refund == 0 })
	return nil
}

// gameSide is a game from one player's side of the board.
type gameSide struct {
	Colour      string
	Own, Facing play.Seat
	// Outcome is "won", "drawn" or "lost", and empty for a game without a result.
	Outcome string
}

func sideOf(game play.GameSummary, playerID string) gameSide {
	side := gameSide{Colour: "white", Own: game.WhitePlayer, Facing: game.BlackPlayer}
	if playerID == game.BlackPlayer.ID {
		side = gameSide{Colour: "black", Own: game.BlackPlayer, Facing: game.WhitePlayer}
	}
	switch {
	case game.Result == nil:
	case *game.Result == "draw":
		side.Outcome = "drawn"
	case *game.Result == side.Colour:
		side.Outcome = "won"
	default:
		side.Outcome = "lost"
	}
	return side
}

func blockPlayer(v *ui.Visit) error {
	handle, blocked := v.Param("handle"), v.Form.Checked("blocked")
	if err := v.App.Lobby.Block(v.Ctx, v.Viewer, handle, blocked); err != nil {
		return v.Refuse(err, showProfile)
	}
	if blocked {
		return v.Done(v.HereOr("/players/"+handle), "profile.now_blocked", "Name", handle)
	}
	return v.Done(v.HereOr("/players/"+handle), "profile.now_unblocked", "Name", handle)
}

func showReportForm(v *ui.Visit) error {
	profile, err := v.App.Players.Profile(v.Ctx, v.Param("handle"))
	if err != nil {
		return err
	}
	return v.Render("profile_report", map[string]any{"Player": profile.Card, "MatchID": v.Form.Text("match")})
}

func reportPlayer(v *ui.Visit) error {
	request := lobby.ReportRequest{Player: v.Param("handle"), MatchID: v.Form.Text("match"), Text: v.Form.Text("text")}
	if _, err := v.App.Lobby.ReportPlayer(v.Ctx, v.Viewer, request); err != nil {
		return v.Refuse(err, showReportForm)
	}
	if request.MatchID != "" {
		return v.Done("/matches/"+request.MatchID+"/board", "profile.reported")
	}
	return v.Done("/players/"+request.Player, "profile.reported")
}
