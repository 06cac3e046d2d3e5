package web

import (
	"cmp"
	"html/template"
	"slices"

	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/play/lobby"
)

const (
	profileGames  = 20
	profileRivals = 8
)

func init() {
	addRoutes(func(r router) {
		r.get("/players", showPlayers)
		r.get("/players/:handle", showProfile)
		r.post("/players/:handle/block", signedIn(blockPlayer))
		r.get("/players/:handle/report", signedIn(showReportForm))
		r.post("/players/:handle/report", signedIn(reportPlayer))
	})
	addFuncs(func(*visit) template.FuncMap { return template.FuncMap{"sideOf": sideOf} })
}

type playersPage struct {
	// Tab is a variant's leaderboard, "online" or "all".
	Tab         string
	Provisional bool
	Leaders     paging.List[players.Leader]
	Cards       paging.List[players.Card]
}

func showPlayers(v *visit) (err error) {
	page := playersPage{Tab: cmp.Or(v.form.text("list"), "italian"), Provisional: !v.form.checked("established")}
	switch request := v.page(paging.DefaultLimit); page.Tab {
	case "all":
		page.Cards, err = v.app.Players.Search(v.ctx, v.form.text("name"), request)
	case "online":
		page.Cards, err = v.app.Players.Online(v.ctx, request)
	default:
		page.Leaders, err = v.app.Players.Leaderboard(v.ctx, page.Tab, page.Provisional, request)
	}
	if err != nil {
		return err
	}
	return v.render("players", page)
}

type profilePage struct {
	*players.Profile
	Graphs map[string]*ratingGraph
	Games  paging.List[play.GameSummary]
	Rivals []players.Rival
	// Other says that the viewer is a player, and not this one.
	Other   bool
	Blocked bool
	// Against is the viewer's own score against this player, if they have met.
	Against *players.Record
}

func showProfile(v *visit) (err error) {
	page := profilePage{Graphs: map[string]*ratingGraph{}}
	if page.Profile, err = v.app.Players.Profile(v.ctx, v.Param("handle")); err != nil {
		return err
	}
	for _, rating := range page.Ratings {
		if page.Graphs[rating.Variant], err = v.ratingGraph(page.Username, rating.Variant); err != nil {
			return err
		}
	}
	if page.Games, err = v.app.Play.PlayerGames(v.ctx, page.Username, v.page(profileGames)); err != nil {
		return err
	}
	rivals, err := v.app.Players.Rivals(v.ctx, page.Username, "", paging.Request{Limit: profileRivals})
	if err != nil {
		return err
	}
	page.Rivals = rivals.Items
	if page.Other = v.viewer.SignedIn() && v.viewer.PlayerID != page.ID; page.Other {
		if err := page.relateTo(v); err != nil {
			return err
		}
	}
	return v.render("profile", page)
}

func (p *profilePage) relateTo(v *visit) error {
	against, err := v.app.Players.Rivals(v.ctx, v.viewer.Username, p.Username, paging.Request{Limit: 1})
	if err != nil {
		return err
	}
	if len(against.Items) > 0 {
		p.Against = &against.Items[0].Record
	}
	blocked, err := v.app.Lobby.Blocked(v.ctx, v.viewer)
	p.Blocked = slices.ContainsFunc(blocked, func(card players.Card) bool { return card.ID == p.ID })
	return err
}

func (v *visit) ratingGraph(handle, variant string) (*ratingGraph, error) {
	history, err := v.app.Players.RatingHistory(v.ctx, handle, variant, paging.Request{Limit: paging.MaxLimit})
	if err != nil {
		return nil, err
	}
	var ratings []int
	if history.Next == nil {
		ratings = append(ratings, players.StrengthOf(nil).Rating)
	}
	for _, point := range slices.Backward(history.Items) {
		ratings = append(ratings, point.Rating)
	}
	return newRatingGraph(ratings), nil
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

func blockPlayer(v *visit) error {
	handle, blocked := v.Param("handle"), v.form.checked("blocked")
	if err := v.app.Lobby.Block(v.ctx, v.viewer, handle, blocked); err != nil {
		return v.refuse(err, showProfile)
	}
	if blocked {
		return v.done(v.hereOr("/players/"+handle), "profile.now_blocked", "Name", handle)
	}
	return v.done(v.hereOr("/players/"+handle), "profile.now_unblocked", "Name", handle)
}

func showReportForm(v *visit) error {
	profile, err := v.app.Players.Profile(v.ctx, v.Param("handle"))
	if err != nil {
		return err
	}
	return v.render("profile_report", map[string]any{"Player": profile.Card, "MatchID": v.form.text("match")})
}

func reportPlayer(v *visit) error {
	request := lobby.ReportRequest{Player: v.Param("handle"), MatchID: v.form.text("match"), Text: v.form.text("text")}
	if _, err := v.app.Lobby.ReportPlayer(v.ctx, v.viewer, request); err != nil {
		return v.refuse(err, showReportForm)
	}
	if request.MatchID != "" {
		return v.done("/matches/"+request.MatchID+"/board", "profile.reported")
	}
	return v.done("/players/"+request.Player, "profile.reported")
}
