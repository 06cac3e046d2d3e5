package schoolpages

import (
	"slices"

	"github.com/damiera/damiera/internal/people/classes"
	"github.com/damiera/damiera/internal/people/lists"
	"github.com/damiera/damiera/internal/web/rosterform"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament/roster"
)

var allButNames = slices.DeleteFunc(roster.Fields(), func(f roster.Field) bool { return f == roster.NameField || f == roster.Ignored })

// listStep is a step of making accounts from a list.
func listStep(step func(rosterform.Importer, *ui.Visit) error) ui.Handler {
	return inSchool(func(v *ui.Visit, s school) error {
		if err := v.App.Classes.MayAdd(v.Ctx, v.Viewer, s.ID); err != nil {
			return err
		}
		list := classes.ClassList{Class: v.Form.Text("class"), Order: classes.NameOrder(v.Form.Text("order"))}
		// Another order shows other names, which the teacher must see first.
		if v.Form.Text("order") != v.Form.Text("shown_order") {
			v.Form.Values.Set("review", "on")
		}
		var slips []classes.Slip
		return step(rosterform.Importer{
			Path: s.Path() + "/new", Texts: "classes.list", Extra: list, Unused: allButNames,
			Check: func(file lists.RosterFile) (lists.RosterPreview, error) {
				list.RosterFile = file
				preview, err := v.App.Classes.Preview(v.Ctx, v.Viewer, s.ID, list)
				return preview.RosterPreview, err
			},
			Import: func(file lists.RosterFile) (err error) {
				list.RosterFile = file
				slips, err = v.App.Classes.Add(v.Ctx, v.Viewer, s.ID, list)
				return err
			},
			Render: func(form rosterform.Form) error {
				return v.Render("class_list", map[string]any{"School": s, "Form": form})
			},
			Done: func() error {
				if len(slips) == 0 {
					return v.Done(s.Path(), "classes.nobody_new")
				}
				return showSlips(v, s, slips)
			},
		}, v)
	})
}
