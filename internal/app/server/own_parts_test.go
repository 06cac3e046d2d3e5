package server_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
)

var (
	ownPart = regexp.MustCompile(`<!--own:.*?<!--/own-->`)
	// guards are all in which a shared page may differ from a reader's own.
	guards = regexp.MustCompile(`<input type="hidden" name="_(csrf|once)"[^>]*>|<meta name="own-mark"[^>]*>`)
)

// redraw asks for a page as its script does.
func redraw(site *apptest.Site, path, cookie string, headers ...string) reading {
	site.T.Helper()
	return read(site, path, append(headers, "Cookie", "damiera_csrf=OWN; "+cookie, "Damiera-Script", "1", "A-IM", "lines")...)
}

// wantAsIfWhole compares the page that is put together for a reader with the one that is rendered for them alone.
func wantAsIfWhole(t *testing.T, site *apptest.Site, path, cookie string) reading {
	t.Helper()
	joined, whole := redraw(site, path, cookie), redraw(site, path, cookie, "Authorization", "which stops all sharing")
	if joined.Header().Get("Damiera-Own") == "" || whole.Header().Get("Damiera-Own") != "" {
		t.Fatalf("%s: status %d, %v", path, joined.Code, joined.Header())
	}
	got, want := strings.Split(guards.ReplaceAllString(joined.text, ""), "\n"), strings.Split(guards.ReplaceAllString(whole.text, ""), "\n")
	for i := range want {
		if i >= len(got) || got[i] != want[i] {
			t.Fatalf("%s for %s lacks the line\n%s", path, cookie, want[i])
		}
	}
	return joined
}

func TestOwnPartsMakeTheWholePageAndChangeOnlyWithTheirMark(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	organiser, entrant, spectator := site.Register("organiser"), site.Register("entrant"), site.Register("spectator")
	sessions, random := []string{sessionOf(entrant), sessionOf(spectator)}, rand.New(rand.NewPCG(3, 4))
	teams := webtest.InRoom(tournament.RoundRobin)
	teams.Boards = 2
	for _, plan := range []events.Plan{
		webtest.InRoom(tournament.Swiss), webtest.InRoom(tournament.GroupsKnockout), webtest.InRoom(tournament.DoubleElimination),
		webtest.InRoom(tournament.Arena), teams,
	} {
		event := webtest.NewEvent(organiser, plan)
		if plan.Boards == 0 {
			event.Guests(5).Enter(entrant)
		}
		for i := range 2 * plan.Boards {
			first := apptest.JSON{"name": fmt.Sprint("Guest ", i)}
			if i == 0 {
				first = apptest.JSON{"username": entrant.Username}
			}
			team := apptest.JSON{"name": fmt.Sprint("Test Team ", i), "players": []any{first, apptest.JSON{"name": fmt.Sprint("Second Guest ", i)}}}
			organiser.Do(http.MethodPost, event.Path+"/teams", team).Want(http.StatusCreated)
		}
		readers, shown := append([]string{"damiera_seat=" + site.Event(event.ID).Entries[1].PlayerID}, sessions...), map[string]string{}
		look := func(tabs ...string) {
			for _, cookie := range readers {
				for _, tab := range tabs {
					page := wantAsIfWhole(t, site, event.Path+tab, cookie)
					mark, parts := page.Header().Get("Damiera-Own"), strings.Join(ownPart.FindAllString(page.text, -1), "\n")
					if before, seen := shown[mark]; seen && before != parts {
						t.Fatalf("%s%s for %s: under one mark\n%s\nbecame\n%s", plan.Format, tab, cookie, before, parts)
					}
					shown[mark] = parts
				}
			}
		}
		look("", "/entrants")
		event.Start()
		for step := 0; step < 14 && len(event.Open()) > 0; step++ {
			open := event.Open()
			event.Set(open[random.IntN(len(open))], desk.ResultInput{Outcome: []tournament.Outcome{tournament.FirstWins, tournament.SecondWins}[random.IntN(2)]})
			look("")
		}
		look("/rounds", "/standings", "/crosstable", "/bracket", "/boards", "/board-tables", "/entrants", "/log", "/prizes", "/projector")
	}
}

func TestAnOpenPageGetsOnlyWhatHasChanged(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	event := webtest.NewEvent(site.Register("organiser"), webtest.InRoom(tournament.Swiss)).Guests(40).Start()
	boards := event.Open()
	seat := "damiera_seat=" + boards[0].First.ID
	after := func(board int, path, cookie string, status int) reading {
		t.Helper()
		held := redraw(site, path, cookie).Header()
		event.Set(boards[board], desk.ResultInput{Outcome: tournament.FirstWins})
		next := redraw(site, path, cookie, "If-None-Match", held.Get("ETag"), "Damiera-Own", held.Get("Damiera-Own"))
		if next.Code != status || !strings.Contains(next.text, boards[board].MatchID) {
			t.Fatalf("%s for %q: status %d, %.300s", path, cookie, next.Code, next.text)
		}
		return next
	}
	for board, page := range [][2]string{{"/rounds", ""}, {"/rounds", seat}, {"/desk", sessionOf(event.Organiser)}} {
		changes := after(board+1, event.Path+page[0], page[1], http.StatusIMUsed)
		if changes.wire > 700 || strings.Contains(changes.text, boards[10].MatchID) {
			t.Errorf("%v: %d bytes: %s", page, changes.wire, changes.text)
		}
	}
	if own := after(0, event.Path+"/rounds", seat, http.StatusOK); !strings.Contains(own.text, boards[0].First.Name+" wins") {
		t.Errorf("the reader's own result is missing from %s", ownPart.FindAllString(own.text, -1))
	}
}

func TestNoKnownReaderIsGivenWhatIsHiddenOrAnothers(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	organiser, entrant, outsider := site.Register("organiser"), site.Register("entrant"), sessionOf(site.Register("outsider"))
	plan := webtest.InRoom(tournament.Swiss)
	public := webtest.NewEvent(organiser, plan).Guests(5).Enter(entrant).Start()
	first := redraw(site, public.Path, sessionOf(entrant))
	// Another's mark and edition earn nothing of theirs.
	other := redraw(site, public.Path, outsider, "If-None-Match", first.Header().Get("ETag"), "Damiera-Own", first.Header().Get("Damiera-Own"))
	if sign := `id="seat"`; !strings.Contains(first.text, sign) || strings.Contains(other.text, sign) || !strings.Contains(other.text, ">outsider<") {
		t.Errorf("an outsider got status %d, and %s", other.Code, ownPart.FindAllString(other.text, -1))
	}
	if page := redraw(site, public.Path+"/rounds", sessionOf(organiser)); !strings.Contains(page.text, "/desk/matches/") {
		t.Error("the organiser got the strangers' list")
	}

	plan.Visibility = storage.Private
	private := webtest.NewEvent(organiser, plan).Guests(5)
	organiser.Do(http.MethodPost, private.Path+"/entrants", apptest.JSON{"username": entrant.Username}).Want(http.StatusCreated)
	for _, reader := range []struct {
		cookie string
		status int
	}{{sessionOf(entrant), http.StatusOK}, {outsider, http.StatusNotFound}, {"damiera_seat=" + entrant.Actor().PlayerID, http.StatusNotFound}, {"", http.StatusNotFound}} {
		if page := read(site, private.Path, "Cookie", reader.cookie); page.Code != reader.status || strings.Contains(page.text, "Guest 1") != (page.Code == http.StatusOK) {
			t.Errorf("a private event for %q: status %d", reader.cookie, page.Code)
		}
	}
	invitation := private.Path + "?code=" + site.Event(private.ID).Row.InvitationCode
	if strings.Contains(read(site, invitation).text, "Guest 1") || !strings.Contains(read(site, invitation, "Cookie", sessionOf(entrant)).text, "Guest 1") {
		t.Error("an invitation shows a stranger and an entrant the same")
	}
}
