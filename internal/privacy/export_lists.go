package privacy

import (
	"strings"

	"github.com/damiera/damiera/internal/paging"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/players"
	"github.com/damiera/damiera/internal/storage"
)

func (w *exporter) writeLists() {
	writeList(w, "notices", w.NoticesOf, func(n storage.Notice) object {
		return object{"id": n.ID, "code": n.Code, "args": n.Args, "link": n.Link, "created_at": n.CreatedAt.Time()}
	})
	writeList(w, "chat_messages", w.ChatMessagesBy, func(m storage.ChatMessage) object {
		return object{"id": m.ID, "match_id": m.MatchID, "text": m.Text, "created_at": m.CreatedAt.Time()}
	})
	writeList(w, "reports_filed", w.ReportsBy, func(r storage.Report) object {
		return object{"id": r.ID, "player_id": r.SubjectID, "text": r.Text, "created_at": r.CreatedAt.Time()}
	})
	writeList(w, "moderation", w.AdminActs, func(a storage.AdminAct) object {
		return object{"id": a.ID, "act": a.Act, "text": a.Text, "created_at": a.CreatedAt.Time()}
	})
	writeList(w, "tournaments", w.Participations, func(p storage.Participation) object {
		return object{"id": p.ID, "name": p.Name, "organiser": p.Organiser, "entry": p.State, "club": p.Club}
	})
	writeList(w, "collections", w.CollectionsOwnedBy, func(c storage.Collection) object {
		return object{"id": c.ID, "name": c.Name, "games": c.Games, "created_at": c.CreatedAt.Time()}
	})
	writeList(w, "games", w.games, func(game object) object { return game })
}

func (w *exporter) games(playerID string, window paging.Window) ([]object, error) {
	games, err := w.GamesOf(playerID, window)
	if err != nil {
		return nil, err
	}
	var playerIDs []string
	for _, g := range games {
		playerIDs = append(playerIDs, g.WhiteID, g.BlackID)
	}
	cards, err := players.Cards(w.Reader, playerIDs...)
	shown := make([]object, len(games))
	for i, g := range games {
		shown[i] = object{
			"id": g.ID, "match_id": g.MatchID, "tournament_id": g.TournamentID, "variant": g.Variant, "rated": g.Rated,
			"white": cards[g.WhiteID].Username, "white_rating": g.WhiteRating, "white_rating_gain": g.WhiteRatingGain,
			"black": cards[g.BlackID].Username, "black_rating": g.BlackRating, "black_rating_gain": g.BlackRatingGain,
			"start_fen": g.StartFEN, "moves": strings.Fields(g.Moves), "readings": play.Readings(g),
			"status": g.Status, "result": g.Result, "reason": g.Reason,
			"created_at": g.CreatedAt.Time(), "finished_at": g.FinishedAt.Optional(),
		}
	}
	return shown, err
}
