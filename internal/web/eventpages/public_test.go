package eventpages_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
)

var (
	untranslated = regexp.MustCompile(`\b(event|plan|desk|bracket|log|variant)\.[a-z_]{3,}`)
	link         = regexp.MustCompile(`href="(/(?:api/v1/)?(?:tournaments|matches)/[^"#]+)`)
	identifier   = regexp.MustCompile(`(matches|entrants)/[^/]+|/\d+$`)
)

// crawl opens one page of each kind that the tournament's pages link to.
func crawl(t *testing.T, visitor *webtest.Visitor, start string) {
	t.Helper()
	seen := map[string]bool{}
	for queue := []string{start}; len(queue) > 0; queue = queue[1:] {
		page := visitor.Get(queue[0]).Says()
		if key := untranslated.FindString(page.Text); key != "" {
			t.Errorf("%s shows the key %s", page.Path, key)
		}
		for _, found := range link.FindAllStringSubmatch(page.HTML, -1) {
			path := strings.ReplaceAll(found[1], "&amp;", "&")
			if kind := identifier.ReplaceAllString(path, "$1"); !seen[kind] {
				seen[kind], queue = true, append(queue, path)
			}
		}
	}
}

func TestEveryLinkWorksInEveryFormatAndState(t *testing.T) {
	site := apptest.New(t)
	organiser := site.Register("organiser")
	visitor := webtest.As(organiser)
	for _, format := range tournament.Formats() {
		event := webtest.NewEvent(organiser, webtest.InRoom(format)).Guests(6).Enter(organiser)
		crawl(t, visitor, event.Path)
		event.Start().PlayRounds(1)
		crawl(t, visitor, event.Path)
		if format == tournament.Arena {
			visitor.Get(event.Path + "/desk/settings").Submit("/finish").Says("Nothing more will be paired")
		}
		event.PlayRounds(8)
		visitor.Get(event.Path).Says("Finished")
		crawl(t, visitor, event.Path)
	}
}

func TestPagesThatDoNotApplySaySo(t *testing.T) {
	site := apptest.New(t)
	organiser, stranger := site.Register("organiser"), webtest.Stranger(site)
	event := webtest.NewEvent(organiser, webtest.InRoom(tournament.RoundRobin))
	for page, text := range map[string]string{
		"/bracket": "no bracket", "/standings": "not been made", "/crosstable": "not been made", "/rounds": "No round",
		"/boards": "No game", "/entrants": "Nobody has entered", "/log": "Nothing has been logged", "/projector": "Starts when",
	} {
		stranger.Get(event.Path + page).Says(text)
	}
	for _, page := range []string{"/rounds/rounds/1", "/rounds/x/y", "/entrants/nobody", "x"} {
		stranger.Get(event.Path + page).Want(http.StatusNotFound)
	}
	for _, path := range []string{event.Path + "/standings?cursor=!", "/tournaments?status=x", "/tournaments?format=x"} {
		stranger.Get(path).Want(http.StatusUnprocessableEntity)
	}
}

func TestListAndHomeShowEventsByStatus(t *testing.T) {
	site := apptest.New(t)
	organiser, other := site.Register("organiser"), site.Register("other")
	webtest.Stranger(site).Get("/tournaments").Says("No tournaments here yet")
	webtest.NewEvent(organiser, events.Plan{Name: "Open <b>arena</b>", Format: tournament.Arena}).Enter(other)
	done := webtest.InRoom(tournament.SingleElimination)
	done.Name = "Last year"
	webtest.NewEvent(organiser, done).Guests(2).Start().PlayRounds(1)

	visitor := webtest.As(other)
	visitor.Get("/tournaments").Says("Open <b>arena</b>", "Last year", "Won by Guest 1")
	visitor.Get("/tournaments?status=finished").Says("Last year").Lacks("Open <b>")
	visitor.Get("/tournaments?format=arena").Says("Open <b>").Lacks("Last year")
	visitor.Get("/tournaments?role=player").Says("Open <b>").Lacks("Last year")
	visitor.Get("/tournaments?role=organiser").Says("No tournaments here yet")
	visitor.Get("/").Says("Open <b>arena</b>").Lacks("Last year")
}

func TestBracketShowsSeedsByesScoresAndTheChampion(t *testing.T) {
	site := apptest.New(t)
	plan := webtest.InRoom(tournament.SingleElimination)
	plan.ThirdPlace, plan.Rules = true, match.Options{Wins: new(2)}
	plan.LongerMatches = []events.LongerMatch{{LastRounds: 1, Wins: 3}}
	event := webtest.NewEvent(site.Register("organiser"), plan).Guests(7).Start()
	visitor := webtest.Stranger(site)
	visitor.Get(event.Path+"/bracket").Says(
		"Quarter-finals first to 2 1 Guest 1 bye 4 Guest 4 5 Guest 5 2 Guest 2 7 Guest 7 3 Guest 3 6 Guest 6",
		"Final first to 3", "Loser of semi-final 2")

	open := event.Open()
	event.Set(open[0], desk.ResultInput{FirstGames: 1, SecondGames: 2})
	event.Set(open[1], desk.ResultInput{Outcome: tournament.FirstWins, Forfeit: true}).PlayRounds(3)
	visitor.Get(event.Path+"/bracket").Says("4 Guest 4 1 5 Guest 5 2 won", "2 Guest 2 + won 7 Guest 7 − forfeit", "Champion ★ Guest 1")
	visitor.Get(event.Path).Says("Guest 1 Test Club 2 1 Guest 2 Test Club 3 2 Guest 5 Test Club 3 3")
}

func TestWhoeverIsKnockedOutIsToldSo(t *testing.T) {
	site := apptest.New(t)
	organiser := site.Register("organiser")
	event, visitor := webtest.NewEvent(organiser, webtest.InRoom(tournament.DoubleElimination)).Guests(7), webtest.As(organiser)
	visitor.Get(event.Path+"/desk/entrants").Submit("/desk/entrants", "username", "organiser", "rating", "1")
	visitor.Get(event.Start().PlayRounds(1).Path).Says("Lower round 1", "Against Guest 5", "Withdraw")
	for _, p := range event.Open() {
		event.Set(p, desk.ResultInput{Outcome: tournament.SecondWins})
	}
	visitor.Get(event.Path).Says("You have no more matches").Lacks("Withdraw")
}

func TestLargeBracketsAreCutIntoSectionsWithoutLosingABox(t *testing.T) {
	site := apptest.New(t)
	organiser := site.Register("organiser")
	for format, want := range map[tournament.Format]struct {
		boxes int
		texts []string
	}{
		tournament.SingleElimination: {127, []string{"Section 8", "Winner of section 8", "Section 1 · yours", "Round of 128"}},
		tournament.DoubleElimination: {254, []string{"Upper section 8", "Lower section 8", "Loser of A64", "Loser of G1"}},
	} {
		// The organiser has no rating, and so meets the top seed.
		event := webtest.NewEvent(organiser, webtest.InRoom(format)).Guests(127)
		webtest.As(organiser).Get(event.Path+"/desk/entrants").Submit("/desk/entrants", "username", "organiser", "rating", "1")
		page := webtest.As(organiser).Get(event.Start().Path + "/bracket").Says(want.texts...)
		if boxes := strings.Count(page.HTML, `class="bracket-box"`); boxes != want.boxes {
			t.Errorf("%s: %d boxes, want %d", format, boxes, want.boxes)
		}
	}
}

func TestStandingsShowHowEachValueWasReached(t *testing.T) {
	site := apptest.New(t)
	event := webtest.NewEvent(site.Register("organiser"), webtest.InRoom(tournament.RoundRobin)).Guests(4).Start()
	// Berger: 1-4 2-3, 4-3 1-2, 2-4 3-1. Only 3-1 is drawn.
	last := event.PlayRounds(2).Open()
	event.Set(last[0], desk.ResultInput{Outcome: tournament.FirstWins}).Set(last[1], desk.ResultInput{Outcome: tournament.Drawn})

	working := []string{
		"Points 5 = 2 (R1, Guest 4) + 2 (R2, Guest 2) + 1 (R3, Guest 3)",
		"Sonneborn-Berger 6.5 = 2 (R1, Guest 4) + 4 (R2, Guest 2) + 0.5 (R3, Guest 3)",
		"It counts matches",
	}
	visitor := webtest.Stranger(site)
	visitor.Get(event.Path+"/standings").Says("Final standings", "1 Guest 1 Test Club 2 5 2 – 1 – 0").Lacks(working[0])
	visitor.Get(event.Path + "/standings?working=1").Says(working...).Says("+ 1 (R2, Guest 3) − 1 (R3, Guest 2)")
	visitor.Get(event.Path + "/entrants/" + last[1].Second.Username).Says(working...)
	visitor.Get(event.Path+"/crosstable").Says("1 Guest 1 5 2 2 1", "4 Guest 3 1 1 0 0")
	visitor.Get(event.Path+"/rounds").Says("Round 3", "Guest 3 ½–½ Guest 1", "Every result is in")
	visitor.Get(event.Path + "/rounds/rounds/1").Says("Guest 1 1–0 Guest 4")
}

func TestLongStandingsArePagedAndTellTheReaderTheirPlace(t *testing.T) {
	site := apptest.New(t)
	organiser := site.Register("organiser")
	event := webtest.NewEvent(organiser, webtest.InRoom(tournament.SingleElimination)).Guests(110)
	visitor := webtest.As(organiser)
	visitor.Get(event.Path+"/desk/entrants").Submit("/desk/entrants", "username", "organiser", "rating", "1")
	visitor.Get(event.Start().Path+"/standings").Says("Your place: 18", "Guest 100 ", "Next page").Lacks("Guest 101 ")
	visitor.Get(event.Path + "/standings?all=1").Says("Guest 110 ").Lacks("Your place")
}
