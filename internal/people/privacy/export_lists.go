package privacy

import (
	"encoding/json"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/archivedb"
)

func (w *exporter) writeLists() {
	writePages(w, "notices", w.NoticesOf, func(n storage.Notice) exportedNotice {
		return exportedNotice{Record{n.ID, n.CreatedAt.Time()}, n.Code, n.Args, n.Link}
	})
	writePages(w, "chat_messages", w.ChatMessagesBy, func(m storage.ChatMessage) exportedChatMessage {
		return exportedChatMessage{Record{m.ID, m.CreatedAt.Time()}, m.MatchID, m.Text}
	})
	writePages(w, "reports_filed", w.ReportsBy, func(r storage.Report) exportedReport {
		return exportedReport{Record{r.ID, r.CreatedAt.Time()}, r.SubjectID, r.Text}
	})
	writePages(w, "moderation", w.AdminActs, func(a storage.AdminAct) exportedAdminAct {
		return exportedAdminAct{Record{a.ID, a.CreatedAt.Time()}, a.Act, a.Text}
	})
	writePages(w, "tournaments", w.Participations, func(p storage.Participation) exportedTournament {
		var plan struct{ Description string }
		if p.Organiser && w.err == nil {
			w.err = json.Unmarshal([]byte(p.Plan), &plan)
		}
		return exportedTournament{Record{p.ID, p.CreatedAt.Time()}, p.Name, p.Organiser, plan.Description, p.State, p.Club}
	})
	writePages(w, "schedules", w.SchedulesOwnedBy, w.showSchedule)
	writePages(w, "clubs", w.ClubsJoinedBy, func(c storage.JoinedClub) exportedClub {
		return exportedClub{c.ID, c.Name, c.Role, c.Since.Time()}
	})
	writePages(w, "announcements", w.AnnouncementsBy, func(a storage.DeskAct) exportedAnnouncement {
		return exportedAnnouncement{Record{a.ID, a.CreatedAt.Time()}, a.TournamentID, a.Text}
	})
	writePages(w, "desk_acts", w.DeskActsBy, func(a storage.DeskAct) exportedDeskAct {
		return exportedDeskAct{Record{a.ID, a.CreatedAt.Time()}, a.TournamentID, a.Act, a.Text}
	})
	w.writePuzzles()
	w.writeSeasons()
	w.writeHall()
	w.writeTrust()
	collections := func(playerID string, window paging.Window) ([]archivedb.Collection, error) {
		return archivedb.CollectionsOwnedBy(w.Reader, playerID, window)
	}
	writePages(w, "collections", collections, func(c archivedb.Collection) exportedCollection {
		return exportedCollection{Record{c.ID, c.CreatedAt.Time()}, c.Name, c.Games}
	})
	writeList(w, "collection_games", w.imported)
	writePages(w, "games", w.games, func(game exportedGame) exportedGame { return game })
}

func (w *exporter) games(playerID string, window paging.Window) ([]exportedGame, error) {
	games, err := w.GamesOf(auth.Actor{PlayerID: playerID}, playerID, window)
	if err != nil {
		return nil, err
	}
	var playerIDs []string
	for _, g := range games {
		playerIDs = append(playerIDs, g.WhiteID, g.BlackID)
	}
	cards, err := players.Cards(w.Reader, playerIDs...)
	shown := make([]exportedGame, len(games))
	for i, g := range games {
		shown[i] = exportedGame{
			Record: Record{g.ID, g.CreatedAt.Time()}, MatchID: g.MatchID, TournamentID: g.TournamentID, Variant: g.Variant, Rated: g.Rated,
			White: cards[g.WhiteID].Username, WhiteRating: g.WhiteRating, WhiteRatingGain: g.WhiteRatingGain,
			Black: cards[g.BlackID].Username, BlackRating: g.BlackRating, BlackRatingGain: g.BlackRatingGain,
			StartFEN: g.StartFEN, Moves: strings.Fields(g.Moves), Readings: play.Readings(g),
			Status: g.Status, Result: g.Result, Reason: g.Reason, FinishedAt: g.FinishedAt.Optional(),
		}
	}
	return shown, err
}
