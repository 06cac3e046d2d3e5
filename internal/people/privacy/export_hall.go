package privacy

import (
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage/festivaldb"
	"github.com/damiera/damiera/internal/storage/webhookdb"
)

type exportedFestival struct {
	Record
	Name        string `json:"name"`
	Description string `json:"description"`
}

// exportedWebhook leaves out the secret, which is shown only once.
type exportedWebhook struct {
	Record
	TournamentID string `json:"tournament_id"`
	URL          string `json:"url"`
}

func (w *exporter) writeHall() {
	festivals := func(playerID string, window paging.Window) ([]*festivaldb.Festival, error) {
		return festivaldb.OwnedBy(w.Reader, playerID, window)
	}
	writePages(w, "festivals", festivals, func(f *festivaldb.Festival) exportedFestival {
		return exportedFestival{Record{f.ID, f.CreatedAt.Time()}, f.Name, f.Description}
	})
	webhooks := func(playerID string, window paging.Window) ([]*webhookdb.Webhook, error) {
		return webhookdb.OwnedBy(w.Reader, playerID, window)
	}
	writePages(w, "webhooks", webhooks, func(hook *webhookdb.Webhook) exportedWebhook {
		return exportedWebhook{Record{hook.ID, hook.CreatedAt.Time()}, hook.TournamentID, hook.URL}
	})
}
