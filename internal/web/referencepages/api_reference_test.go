package referencepages_test

import (
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestTheAPIReferenceShowsRoutesAndObjects(t *testing.T) {
	site := apptest.New(t)
	webtest.Stranger(site).Get("/api/v1/docs").Says("/games/{id}/moves").Says("Make a move")
	webtest.Stranger(site).Get("/api/v1/docs/Game").Says("legal_moves").Says("white | black | draw | null").Says("list of string")
	browser := webtest.Browser(site.Register("test-one"))
	for name, path := range map[string]string{"api-routes": "/api/v1/docs", "api-object": "/api/v1/docs/Game"} {
		browser.Go(path).Screenshot(name)
		browser.Audit()
	}
}
