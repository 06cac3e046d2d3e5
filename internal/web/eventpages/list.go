package eventpages

import (
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/web/ui"
)

const (
	eventsPerPage    = 24
	eventsPerSection = 9
	eventsAtHome     = 6
)

// eventSection is the tournaments of one status.
type eventSection struct {
	Status storage.Status
	paging.List[events.Summary]
}

// listEvents shows the first few tournaments of each status, or a page of one status.
func listEvents(v *ui.Visit) error {
	query := reading.ListQuery{Search: ReadSearch(v)}
	statuses := []storage.Status{storage.Active, storage.Pending, storage.Finished}
	query.Limit = eventsPerSection
	if query.Status != "" {
		statuses = []storage.Status{query.Status}
		query.Request = paging.Request{Limit: eventsPerPage, Cursor: v.Form.Text("cursor")}
	}
	var sections []eventSection
	for _, query.Status = range statuses {
		list, err := orderedEvents(v, query)
		if err != nil {
			return err
		}
		if len(list.Items) > 0 {
			sections = append(sections, eventSection{query.Status, list})
		}
	}
	return v.Render("event_list", sections)
}

// orderedEvents puts the next to start first among those that are open, and otherwise the newest.
func orderedEvents(v *ui.Visit, query reading.ListQuery) (paging.List[events.Summary], error) {
	if query.Status == storage.Pending {
		query.Order = reading.ByStart
	}
	return v.App.Events.Reading.List(v.Ctx, v.Viewer, query)
}

// currentEvents are those being played, and then those about to be.
func currentEvents(v *ui.Visit) ([]events.Summary, error) {
	var current []events.Summary
	for _, status := range []storage.Status{storage.Active, storage.Pending} {
		list, err := orderedEvents(v, reading.ListQuery{Search: reading.Search{Status: status}, Request: paging.Request{Limit: eventsAtHome}})
		if err != nil {
			return nil, err
		}
		current = append(current, list.Items...)
	}
	return current[:min(len(current), eventsAtHome)], nil
}
