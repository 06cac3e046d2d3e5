package archive_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/archive"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

func TestADateRangeFindsEveryGameThatMayLieInIt(t *testing.T) {
	site := apptest.New(t)
	var file strings.Builder
	for _, date := range []string{"2004", "2005", "2005.03.??", "2005.03.15", "2005.06.??", "2006"} {
		fmt.Fprintf(&file, "[Date %q] 22-18 *\n", date)
	}
	importText(t, site.Register("anna"), "Dated", file.String())
	for bounds, want := range map[[2]string]string{
		{"2005-01-01", "2005-12-31"}: "2005 2005-03 2005-03-15 2005-06",
		{"2005-03-01", "2005-03-31"}: "2005 2005-03 2005-03-15",
		{"2005-03-16", "2005-05"}:    "2005 2005-03",
		{"2005-03-16", "2005-03"}:    "2005 2005-03",
		{"2005-04", "2005"}:          "2005 2005-06",
		{"2005-12-31", ""}:           "2005 2006",
		{"", "2005-01-01"}:           "2004 2005",
		{"2004-07", "2005-03-01"}:    "2004 2005 2005-03",
		{"2005-03-20", "2005-03-10"}: "",
		{"2006-02", "2005"}:          "",
	} {
		search := archive.Search{Filter: archive.Filter{From: bounds[0], To: bounds[1]}, Order: "oldest"}
		found, err := site.Archive.Search(t.Context(), search, paging.Request{})
		check(t, err)
		var dates []string
		for _, game := range found.Items {
			dates = append(dates, game.Date)
		}
		if got := strings.Join(dates, " "); got != want {
			t.Errorf("%q finds %q, want %q", bounds, got, want)
		}
	}
}
