package reading

import (
	"context"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
)

// Log returns a page of the public log, newest first.
func (s *Service) Log(ctx context.Context, id string, page paging.Request) (paging.List[events.LogEntry], error) {
	return s.logPage(ctx, id, "", page)
}

// Announcements returns a page of the organisers' announcements, newest first.
func (s *Service) Announcements(ctx context.Context, id string, page paging.Request) (paging.List[events.LogEntry], error) {
	return s.logPage(ctx, id, events.ActAnnounced, page)
}

func (s *Service) logPage(ctx context.Context, id, act string, page paging.Request) (paging.List[events.LogEntry], error) {
	return paging.ByKey(page, func(e events.LogEntry) string { return e.ID }, func(w paging.Window) (log []events.LogEntry, err error) {
		_, err = s.ReadWith(ctx, id, func(r storage.Reader, snap *Snapshot) (err error) {
			log, err = snap.LogLines(r, act, w)
			return err
		})
		return log, err
	})
}

// LogLines reads a window of the log, newest first; of one kind of act if given.
func (snap *Snapshot) LogLines(r storage.Reader, kind string, w paging.Window) ([]events.LogEntry, error) {
	acts, err := r.DeskActs(snap.Row.ID, kind, w)
	if err != nil {
		return nil, err
	}
	var playerIDs []string
	for _, act := range acts {
		playerIDs = append(playerIDs, act.AuthorID, act.PlayerID)
	}
	cards, err := players.Cards(r, playerIDs...)
	log := make([]events.LogEntry, len(acts))
	for i, act := range acts {
		log[i] = events.LogEntry{ID: act.ID, Act: act.Act, Text: act.Text, Details: act.Details, At: act.CreatedAt.Time()}
		if act.AuthorID != "" {
			log[i].Author = new(cards[act.AuthorID])
		}
		if act.PlayerID != "" {
			log[i].Player = new(cards[act.PlayerID])
		}
		if act.MatchID != "" {
			log[i].Match = new(snap.PairingView(snap.ByMatch()[act.MatchID]))
		}
	}
	return log, err
}
