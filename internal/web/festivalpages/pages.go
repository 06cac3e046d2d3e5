package festivalpages

import (
	"slices"
	"strings"

	"github.com/damiera/damiera/internal/events/festivals"
	"github.com/damiera/damiera/internal/people/lists"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/platform/words"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/web/rosterform"
	"github.com/damiera/damiera/internal/web/ui"
)

type festivalPage struct {
	festivals.Festival
	Path, Tab string
}

func pathOf(id string) string { return "/festivals/" + id }

func listFestivals(v *ui.Visit) error {
	list, err := v.App.Events.Festivals.List(v.Ctx, v.Viewer, paging.Request{Cursor: v.QueryParam("cursor")})
	if err != nil {
		return err
	}
	return v.Render("festival_list", list)
}

func showFestival(v *ui.Visit) error {
	festival, err := v.App.Events.Festivals.Get(v.Ctx, v.Viewer, v.Param("id"))
	if err != nil {
		return err
	}
	return v.Render("festival", festivalPage{Festival: festival, Path: pathOf(festival.ID)})
}

// atDesk makes the handler of a page that only the festival's organisers see.
func atDesk(tab string, show func(*ui.Visit, festivalPage) error) ui.Handler {
	return ui.SignedIn(func(v *ui.Visit) error {
		festival, err := v.App.Events.Festivals.GetAsOrganiser(v.Ctx, v.Viewer, v.Param("id"))
		if err != nil {
			return err
		}
		return show(v, festivalPage{festival, pathOf(festival.ID), tab})
	})
}

var (
	showDesk     = atDesk("desk", func(v *ui.Visit, page festivalPage) error { return v.Render("festival_desk", page) })
	showEntrants = atDesk("entrants", func(v *ui.Visit, page festivalPage) error { return v.Render("festival_entrants", page) })
	showSettings = atDesk("settings", func(v *ui.Visit, page festivalPage) error { return v.Render("festival_settings", page) })
)

var showSections = atDesk("sections", func(v *ui.Visit, page festivalPage) error {
	own, err := v.App.Events.Festivals.EventsToAdd(v.Ctx, v.Viewer)
	if err != nil {
		return err
	}
	var addable []ui.Option
	for _, event := range own {
		addable = append(addable, ui.Option{Value: event.ID, Label: event.Name})
	}
	return v.Render("festival_sections", struct {
		festivalPage
		Addable []ui.Option
	}{page, addable})
})

// Destinations are the sections to which an entrant can be moved from one.
func (page festivalPage) Destinations(from festivals.Section) (options []ui.Option) {
	for _, to := range page.Sections {
		if to.ID != from.ID && from.Status == storage.Pending && to.Status == storage.Pending {
			options = append(options, ui.Option{Value: to.ID, Label: to.Name})
		}
	}
	return options
}

// Movable are the entrants and the waiting list of a section that has not started.
func (festivalPage) Movable(from festivals.Section) (options []ui.Option) {
	for _, entry := range from.Snapshot.EntriesIn(storage.EntryEntered, storage.EntryWaiting) {
		card := from.Snapshot.Cards[entry.PlayerID]
		option := ui.Option{Value: card.Username, Label: card.Name}
		if entry.Club != "" {
			option.Label += " · " + entry.Club
		}
		options = append(options, option)
	}
	slices.SortFunc(options, func(a, b ui.Option) int { return strings.Compare(words.Key(a.Label), words.Key(b.Label)) })
	return options
}

// Splits reports whether any section takes rows of a roster.
func (page festivalPage) Splits() bool {
	return slices.ContainsFunc(page.Sections, func(section festivals.Section) bool { return section.Admission.Used() })
}

type rosterPage struct {
	festivalPage
	Form rosterform.Form
}

// Counts has the number of previewed rows for each section's name.
func (page rosterPage) Counts() map[string]int {
	counts := map[string]int{}
	for _, row := range page.Form.Read.Rows {
		if row.Section != "" {
			counts[row.Section]++
		}
	}
	return counts
}

// rosterStep is a step of splitting a roster.
func rosterStep(step func(rosterform.Importer, *ui.Visit) error) ui.Handler {
	return atDesk("entrants", func(v *ui.Visit, page festivalPage) error {
		all := v.App.Events.Festivals
		return step(rosterform.Importer{
			Path: page.Path + "/roster", Texts: "desk.roster",
			Check: func(file lists.RosterFile) (lists.RosterPreview, error) {
				return all.PreviewRoster(v.Ctx, v.Viewer, page.ID, file)
			},
			Import: func(file lists.RosterFile) error {
				_, err := all.ImportRoster(v.Ctx, v.Viewer, page.ID, file)
				return err
			},
			Render: func(form rosterform.Form) error { return v.Render("festival_roster", rosterPage{page, form}) },
			Done:   func() error { return v.Done(page.Path+"/entrants", "desk.done.imported") },
		}, v)
	})
}
