package routetest

import (
	"io/fs"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/platform/once"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
	"github.com/damiera/damiera/templates"
)

// repeatable are the changes that need no receipt, since a second one changes nothing more.
var repeatable = []string{
	"/api/v1/games/:id/moves", "/games/:id/move", "/logout", "/preferences", "/unsubscribe",
	"/tournaments/estimate", "/tournaments/:id/seat", "/tournaments/:id/seat/forget",
}

func TestEveryFormAndEveryKeyedCallActsOnce(t *testing.T) {
	t.Parallel()
	s := newStage(t, apptest.New(t, apptest.FakeTime))
	// The stage cannot make every act succeed, and a refusal gives its receipt up, so claims are counted as they are made.
	db := dbtest.Open(t, s.Config.Storage.Location)
	if _, err := db.Exec(`CREATE TABLE claims (id TEXT);
		CREATE TRIGGER claimed AFTER INSERT ON receipts BEGIN INSERT INTO claims VALUES (new.id); END`); err != nil {
		t.Fatal(err)
	}
	claims := func() (count int) {
		if err := db.QueryRow("SELECT count(*) FROM claims").Scan(&count); err != nil {
			t.Fatal(err)
		}
		return count
	}
	for _, r := range s.routes {
		if r.reads() {
			continue
		}
		q, before := s.request(r), claims()
		q.form.Set("_once", "test")
		q.header = http.Header{"Idempotency-Key": {r.String()}}
		first := s.send(q, s.callers[r.rightful()])
		guarded := claims() > before
		if guarded == slices.Contains(repeatable, r.path) {
			t.Errorf("%s: it takes a receipt: %t", r, guarded)
		}
		if guarded && first.status < http.StatusBadRequest {
			second := s.send(q, s.callers[r.rightful()])
			same := second.status == first.status && second.body == first.body && second.header.Get(once.ReplayedHeader) != "" &&
				slices.Equal(second.header["Location"], first.header["Location"]) &&
				slices.Equal(second.header["Set-Cookie"], first.header["Set-Cookie"])
			if endedItsToken := r.isAPI() && second.status == http.StatusUnauthorized; !same && !endedItsToken {
				t.Errorf("%s: %v, and then %v", r, first, second)
			}
		}
		s.stayLoggedIn(r.rightful())
	}
}

func TestEveryFormCarriesTheHiddenFields(t *testing.T) {
	posting := regexp.MustCompile(`(?is)<form\b[^>]*method="post".*?</form>`)
	files, _ := fs.Glob(templates.Files, "*/*.html")
	forms := 0
	for _, file := range files {
		content, err := templates.Files.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, form := range posting.FindAllString(string(content), -1) {
			if forms++; !strings.Contains(form, "{{csrf") {
				t.Errorf("%s: no {{csrf}} in %.100s", file, form)
			}
		}
	}
	if forms == 0 {
		t.Fatal("no form was found")
	}
}

func TestHeadAnswersAsGetDoes(t *testing.T) {
	eachStage(t, func(t *testing.T, s *stage) {
		for _, r := range s.routes {
			if !r.reads() {
				continue
			}
			q := s.request(r)
			get := s.send(q, s.callers[r.rightful()])
			q.method = http.MethodHead
			head := s.send(q, s.callers[r.rightful()])
			for _, name := range []string{"Content-Type", "Content-Disposition", "Cache-Control", "Location"} {
				if head.status != get.status || head.header.Get(name) != get.header.Get(name) {
					t.Errorf("%s: %d with %s %q, and for HEAD %d with %q", r, get.status, name, get.header.Get(name), head.status, head.header.Get(name))
				}
			}
		}
	})
}
