package web_test

import (
	"testing"

	"github.com/damiera/damiera/internal/apptest"
	"github.com/damiera/damiera/internal/webtest"
)

func TestTheAPIReferenceShowsRoutesAndObjects(t *testing.T) {
	site := apptest.New(t)
	webtest.Stranger(site).Get("/api/v1/docs").Says("/games/{id}/moves").Says("Make a move").
		Says("legal_moves").Says("white | black | draw | null").Says("list of string")
	page := webtest.Browser(site.Register("test-one")).Go("/api/v1/docs")
	page.Screenshot("api")
	page.Audit()
}
