package deskpages

import (
	"net/url"
	"slices"
	"strings"

	"github.com/damiera/damiera/internal/events/entries"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
)

// ticksFormBytes has room for every member of the largest club, twice.
const ticksFormBytes = 512 << 10

type ticksPage struct {
	eventpages.EventPage
	Search  string
	Members []tickRow
	// Was has the handles that are ticked in the event. Only a difference from it is sent on, so two people can tick at once.
	Was    string
	Ticked int
}

// tickRow is flat, since a template reads thousands of them, and fields much faster than methods.
type tickRow struct {
	Player, Name, Mark string
	Ticked, Fixed      bool
}

var showTicks = atDesk("entrants", func(v *ui.Visit, e eventpages.EventPage) error {
	page := ticksPage{EventPage: e, Search: v.QueryParam("q")}
	members, err := v.App.Events.Entries.Members(v.Ctx, v.Viewer, e.ID, page.Search)
	if err != nil {
		return err
	}
	var was []string
	sent := readTicks(v.Form)
	entered, removed := setOf(sent.Enter), setOf(sent.Remove)
	for _, member := range members {
		if !member.Fixed {
			if member.Ticked {
				was = append(was, member.Player)
			}
			member.Ticked = entered[member.Player] || member.Ticked && !removed[member.Player]
		}
		if member.Ticked {
			page.Ticked++
		}
		page.Members = append(page.Members, tickRow{member.Player, member.Name(), member.Mark(), member.Ticked, member.Fixed})
	}
	page.Was = strings.Join(was, " ")
	return v.Render("desk_ticks", page)
})

func setOf(handles []string) map[string]bool {
	set := make(map[string]bool, len(handles))
	for _, handle := range handles {
		set[handle] = true
	}
	return set
}

func readTicks(f *ui.Form) entries.Ticks {
	was, now := strings.Fields(f.Raw("was")), slices.Clone(f.List("member"))
	wasTicked, isTicked := setOf(was), setOf(now)
	return entries.Ticks{
		Enter:  slices.DeleteFunc(now, func(handle string) bool { return wasTicked[handle] }),
		Remove: slices.DeleteFunc(was, func(handle string) bool { return isTicked[handle] }),
	}
}

// saveTicks also answers a search without scripts, which would otherwise lose the ticks made so far.
func saveTicks(v *ui.Visit, e eventpages.EventPage) error {
	if err := v.App.Events.Entries.Tick(v.Ctx, v.Viewer, e.ID, readTicks(v.Form)); err != nil {
		return v.Refuse(err, showTicks)
	}
	if v.Form.Checked("search") {
		return v.Redirect(e.Path + "/desk/members?" + url.Values{"q": {v.Form.Text("q")}}.Encode())
	}
	return v.Done(e.Path+"/desk", "ticks.done")
}
