package web

import (
	"html/template"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

const (
	eventsPerPage    = 24
	eventsPerSection = 9
	eventsAtHome     = 6
)

func init() {
	addRoutes(func(r router) { r.get("/tournaments", listEvents) })
	addFuncs(func(v *visit) template.FuncMap {
		return template.FuncMap{"currentEvents": v.currentEvents, "formatOptions": v.formatOptions}
	})
}

// eventSection is the tournaments of one status.
type eventSection struct {
	Status storage.Status
	paging.List[events.Summary]
}

// listEvents shows the first few tournaments of each status, or a page of one status.
func listEvents(v *visit) error {
	query := events.ListQuery{Format: tournament.Format(v.form.text("format"))}
	switch v.form.text("role") {
	case "player":
		query.Player = v.viewer.Username
	case "organiser":
		query.Organiser = v.viewer.Username
	}
	statuses := []storage.Status{storage.Active, storage.Pending, storage.Finished}
	query.Limit = eventsPerSection
	if chosen := v.form.text("status"); chosen != "" {
		statuses = []storage.Status{storage.Status(chosen)}
		query.Request = paging.Request{Limit: eventsPerPage, Cursor: v.form.text("cursor")}
	}
	var sections []eventSection
	for _, query.Status = range statuses {
		list, err := v.orderedEvents(query)
		if err != nil {
			return err
		}
		if len(list.Items) > 0 {
			sections = append(sections, eventSection{query.Status, list})
		}
	}
	return v.render("event_list", map[string]any{"Sections": sections, "SignedIn": v.viewer.SignedIn()})
}

// orderedEvents puts the next to start first among those that are open, and otherwise the newest.
func (v *visit) orderedEvents(query events.ListQuery) (paging.List[events.Summary], error) {
	if query.Status == storage.Pending {
		query.Order = events.ByStart
	}
	return v.app.Events.List(v.ctx, query)
}

// currentEvents are those being played, and then those about to be.
func (v *visit) currentEvents() ([]events.Summary, error) {
	var current []events.Summary
	for _, status := range []storage.Status{storage.Active, storage.Pending} {
		list, err := v.orderedEvents(events.ListQuery{Status: status, Request: paging.Request{Limit: eventsAtHome}})
		if err != nil {
			return nil, err
		}
		current = append(current, list.Items...)
	}
	return current[:min(len(current), eventsAtHome)], nil
}

// formatOptions are the formats, after an empty choice for each label given.
func (v *visit) formatOptions(empty ...string) []option {
	var choices []option
	for _, label := range empty {
		choices = append(choices, option{Label: label})
	}
	for _, format := range tournament.Formats() {
		choices = append(choices, option{string(format), v.t("event.format." + string(format))})
	}
	return choices
}
