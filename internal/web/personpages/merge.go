package personpages

import (
	"cmp"
	"slices"
	"strings"

	"github.com/damiera/damiera/internal/events/careers"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/web/ui"
)

type mergePage struct {
	persons.PersonRecord
	// Without a Preview, the page offers Candidates, and says why the chosen one will not do.
	Preview    *careers.MergePreview
	Obstacle   string
	Search     string
	Candidates []persons.Found
}

func showMerge(v *ui.Visit) (err error) {
	var page mergePage
	if page.PersonRecord, err = v.App.Persons.KeptRecord(v.Ctx, v.Viewer, v.Param("handle")); err != nil {
		return err
	}
	if into := v.Form.Text("into"); into != "" {
		preview, err := v.App.Events.Careers.PreviewMerge(v.Ctx, v.Viewer, page.Player, into)
		if err == nil {
			page.Preview = &preview
			return v.Render("person_merge", page)
		}
		if page.Obstacle, err = obstacle(v, err); err != nil {
			return err
		}
	}
	// A duplicate most often shares the last word of the name.
	page.Search = cmp.Or(v.Form.Text("name"), page.Name[strings.LastIndex(page.Name, " ")+1:])
	found, err := v.App.Persons.Kept(v.Ctx, v.Viewer, page.Search, paging.Request{})
	if err != nil {
		return err
	}
	page.Candidates = slices.DeleteFunc(found.Items, func(other persons.Found) bool { return other.Username == page.Player })
	return v.Render("person_merge", page)
}

// obstacle is the message of a preview's refusal, which the page shows in the place of its button.
func obstacle(v *ui.Visit, err error) (string, error) {
	refusal := fault.From(err)
	if refusal.Kind != fault.KindConflict && refusal.Kind != fault.KindInvalid {
		return "", err
	}
	v.OmitRefusal()
	return refusal.Message(v.Lang), nil
}

func merge(v *ui.Visit) error {
	request := careers.MergeRequest{Into: v.Form.Text("into"), PreviewID: v.Form.Text("preview_id")}
	survivor, err := v.App.Events.Careers.Merge(v.Ctx, v.Viewer, v.Param("handle"), request)
	if err != nil {
		return v.Refuse(err, showMerge)
	}
	return v.Done(profilePath(survivor.Player), "person.merge.done")
}

func issueClaimLink(v *ui.Visit) error {
	link, err := v.App.Persons.IssueClaimLink(v.Ctx, v.Viewer, v.Param("handle"))
	if err != nil {
		return v.Refuse(err, showRecord)
	}
	return renderRecord(v, &link)
}

func revokeClaimLink(v *ui.Visit) error {
	if err := v.App.Persons.RevokeClaimLink(v.Ctx, v.Viewer, v.Param("handle")); err != nil {
		return v.Refuse(err, showRecord)
	}
	return v.Done(profilePath(v.Param("handle"))+"/record", "person.link.revoked")
}

type claimPage struct {
	Code, Obstacle string
	Preview        careers.MergePreview
}

func showClaim(v *ui.Visit) (err error) {
	page := claimPage{Code: v.Form.Text("code")}
	if v.Viewer.SignedIn() {
		page.Preview, err = v.App.Events.Careers.PreviewClaim(v.Ctx, v.Viewer, page.Code)
	} else {
		// Nobody should register for a link that has ended.
		err = v.App.Persons.CheckClaimLink(v.Ctx, page.Code)
	}
	if err != nil {
		if page.Obstacle, err = obstacle(v, err); err != nil {
			return err
		}
	}
	return v.Render("person_claim", page)
}

func claim(v *ui.Visit) error {
	request := careers.ClaimRequest{Code: v.Form.Text("code"), ShowsName: new(v.Form.Checked("shows_name"))}
	own, err := v.App.Events.Careers.Claim(v.Ctx, v.Viewer, request)
	if err != nil {
		return v.Refuse(err, showClaim)
	}
	return v.Done(profilePath(own.Player), "person.claim.done")
}
