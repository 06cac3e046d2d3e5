// Package personpages is the pages of people's results, and those that keep their records.
package personpages

import (
	"html/template"

	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/web/ui"
)

// Area is this package's part of the site.
var Area = ui.Area{Routes: routes, Funcs: template.FuncMap{
	"editableRecord":     editableRecord,
	"knownPeople":        knownPeople,
	"latestResults":      latestResults,
	"personFieldRefused": personFieldRefused,
}}

func routes(r ui.Router) {
	r.Get("/people", ui.SignedIn(showKept))
	r.Get("/players/:handle/results", showResults)
	r.Get("/players/:handle/record", ui.SignedIn(showRecord))
	r.Post("/players/:handle/record", ui.SignedIn(editRecord))
	r.Get("/players/:handle/erase", ui.SignedIn(showErasure))
	r.Post("/players/:handle/erase", ui.SignedIn(erase))

	r.Get("/players/:handle/merge", ui.SignedIn(showMerge))
	r.Post("/players/:handle/merge", ui.SignedIn(merge))
	r.Post("/players/:handle/claim-link", ui.SignedIn(issueClaimLink))
	r.Post("/players/:handle/claim-link/revoke", ui.SignedIn(revokeClaimLink))
	r.Get(persons.ClaimPath, showClaim)
	r.Post(persons.ClaimPath, ui.SignedIn(claim))
}

func profilePath(handle string) string { return "/players/" + handle }
