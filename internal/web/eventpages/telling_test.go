package eventpages_test

import (
	"strings"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
)

func TestScoresSayWhatTheyCount(t *testing.T) {
	site := apptest.New(t)
	plan := webtest.InRoom(tournament.RoundRobin)
	plan.CountGames = true
	event := webtest.NewEvent(site.Register("organiser"), plan).Guests(4).Start()
	open := event.Open()
	event.Set(open[0], desk.ResultInput{FirstGames: 1, DrawnGames: 1}).Set(open[1], desk.ResultInput{DrawnGames: 2})

	visitor := webtest.Stranger(site)
	const games, points = "Scores count games won", "Each cell holds the points"
	visitor.Get(event.Path+"/rounds/rounds/1").Says("Guest 1 1–0 Guest 4 1 game drawn", "Guest 2 0–0 Guest 3 2 games drawn", games)
	visitor.Get(event.Path + "/entrants/" + open[0].First.Username).Says(games)
	visitor.Get(event.Path + "/projector").Says(games)
	if page := visitor.Get(event.Path + "/crosstable").Says(points); !strings.Contains(page.HTML, `title="Games won: 1–0, 1 game drawn"`) {
		t.Error("a cell of the crosstable does not tell its games")
	}
	groups := webtest.NewEvent(event.Organiser, webtest.InRoom(tournament.GroupsKnockout)).Guests(4).Start()
	visitor.Get(groups.Path).Says(points, "qualifying")
	visitor.Get(groups.Path + "/projector").Says(points)

	plan = webtest.InRoom(tournament.SingleElimination)
	plan.Rules = match.Options{Wins: new(2)}
	knockout := webtest.NewEvent(event.Organiser, plan).Guests(2).Start()
	knockout.Set(knockout.Open()[0], desk.ResultInput{FirstGames: 2, DrawnGames: 3})
	visitor.Get(knockout.Path+"/bracket").Says("3 games drawn", games)
}

func TestTermsOfAnEventInARoom(t *testing.T) {
	site := apptest.New(t)
	plan := webtest.InRoom(tournament.RoundRobin)
	plan.CountGames = true
	event := webtest.NewEvent(site.Register("organiser"), plan)
	webtest.Stranger(site).Get(event.Path).Says("2 games").Lacks("irst to 1").Lacks("no clock").Lacks("unrated")
}

func TestWithdrawingSaysWhatItCosts(t *testing.T) {
	site := apptest.New(t)
	people := site.RegisterAll("organiser", "home", "away")
	home := webtest.As(people["home"])
	for format, effect := range map[tournament.Format]string{
		tournament.Swiss:             "You forfeit your match against away at once",
		tournament.SingleElimination: "You forfeit your match against away at once",
		tournament.RoundRobin:        "your results will count for nobody",
	} {
		event := webtest.NewEvent(people["organiser"], webtest.InRoom(format)).Enter(people["home"], people["away"]).Start()
		home.Get(event.Path).Says(effect).Submit("/leave").Says("You have left")
	}
}

func TestOverdueFixturesAreMarked(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	people := site.RegisterAll("organiser", "home", "away")
	event := webtest.NewEvent(people["organiser"], events.Plan{Format: tournament.RoundRobin, DaysPerRound: 1})
	fixture := "/matches/" + event.Enter(people["home"], people["away"]).Start().Open()[0].MatchID
	home, pages := webtest.As(people["home"]), []string{event.Path, event.Path + "/rounds", event.Path + "/projector", fixture}
	home.Get(fixture).Submit("/propose-time", "time", "2030-03-02T10:00")
	webtest.As(people["away"]).Get(event.Path).Says("Proposed by home 2 Mar 2030, 10:00")
	for _, page := range pages {
		home.Get(page).Lacks("overdue")
	}
	site.Advance(25 * time.Hour)
	for _, page := range pages {
		home.Get(page).Says("overdue").Lacks("Propose")
	}
}

func TestTheNextToStartIsListedFirst(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	organiser := site.Register("organiser")
	for days := range 12 {
		start := time.Date(2030, time.March, 2+days, 20, 0, 0, 0, time.UTC)
		webtest.NewEvent(organiser, events.Plan{Name: start.Format("Cup of Jan 02"), Format: tournament.Arena, StartsAt: &start})
	}
	for _, page := range []string{"/", "/tournaments"} {
		webtest.Stranger(site).Get(page).Says("Cup of Mar 02").Lacks("Cup of Mar 13")
	}
}

func TestTheDescriptionComesFirstAndItsLinksWork(t *testing.T) {
	site := apptest.New(t)
	plan := webtest.InRoom(tournament.RoundRobin)
	plan.Description = `Map (https://example.org/a_(b)?x=1&y=2), or www.example.org. <b>Bold</b> javascript:alert(1) ` +
		`https://example.org/"onclick="x https://. ` + strings.Repeat("More. ", 80) + "Last: https://example.org/end"
	page := webtest.Stranger(site).Get(webtest.NewEvent(site.Register("organiser"), plan).Guests(2).Start().Path)
	page.Says("<b>Bold</b> javascript:alert(1)", "Read on")
	for _, address := range []string{"example.org/a_%28b%29?x=1&amp;y=2", "www.example.org", "example.org/", "example.org/end"} {
		if !strings.Contains(page.HTML, `<a href="https://`+address+`" rel="nofollow ugc noopener">`) {
			t.Errorf("no link to %s", address)
		}
	}
	if links := strings.Count(page.HTML, "nofollow ugc"); links != 4 {
		t.Errorf("%d links, want 4", links)
	}
	if strings.Index(page.Text, "Map (") > strings.Index(page.Text, "Guest 1") {
		t.Error("the description comes after the standings")
	}
}

func TestABracketThatEndsEarlySaysThatNobodyWon(t *testing.T) {
	site := apptest.New(t)
	event := webtest.NewEvent(site.Register("organiser"), webtest.InRoom(tournament.SingleElimination)).Guests(4).Start()
	open := event.Open()
	webtest.As(event.Organiser).Get(event.Path + "/desk/settings").Submit("/finish").Says()
	event.Set(open[0], desk.ResultInput{Outcome: tournament.FirstWins})
	event.Set(open[1], desk.ResultInput{Outcome: tournament.BothLose, Forfeit: true})
	webtest.Stranger(site).Get(event.Path).Says("ended without a champion").Lacks("★ Guest")
}
