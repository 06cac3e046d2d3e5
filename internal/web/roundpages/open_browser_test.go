package roundpages_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
)

// favouriteWins gives a board to the entrant with the lower number, by two games or by one and a draw.
func favouriteWins(event *webtest.Event, p events.Pairing, games int) {
	result := desk.ResultInput{FirstGames: games, DrawnGames: 2 - games}
	if p.Second.Name < p.First.Name {
		result.FirstGames, result.SecondGames = 0, games
	}
	event.Set(p, result)
}

func TestAnOpenFromPreRegistrationToTheFinalReport(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	organiser := site.Register("organiser")
	event := webtest.NewEvent(organiser, events.Plan{
		Format: tournament.Swiss, Rounds: 2, CountGames: true, OverTheBoard: true, Applications: new(true),
		Hall: events.Hall{Venue: "Sala di prova", Arbiters: []string{"Arbitro di prova"}},
	})
	for number := 1; number < 20; number++ {
		details := JSON{"name": fmt.Sprintf("Prova %02d", number), "rating": 2000 - number}
		id := site.Stranger().Post(event.Path+"/applications", details).Want(201).String("id")
		organiser.Post(event.Path+"/applications/"+id+"/accept", nil).OK()
	}

	phone := browsertest.New(t, site.URL).Language("it").Phone().Go(shortPath(event))
	phone.Follow(`a[href$="/apply"]`)
	phone.Fill(`#apply [name="name"]`, "Prova 20")
	phone.Fill(`#apply [name="category"]`, "Juniores")
	phone.Follow("#apply .button")

	arbiter := webtest.Browser(organiser).Language("it").Desktop().Go(event.Path + "/desk/applications")
	arbiter.WaitText("#applications", "Prova 20")
	arbiter.Follow("#applications .accept")
	arbiter.Go(event.Path + "/desk/prizes")
	for i, prize := range [][3]string{{"Primo premio", "100", ""}, {"Premio giovani", "30,50", "juniores"}} {
		for j, field := range []string{"name", "amount", "category"} {
			arbiter.Fill(fmt.Sprintf("#prize-%s-%d", field, i), prize[j])
		}
	}
	arbiter.Follow("#save-prizes")
	arbiter.Go(event.Path + "/desk").Follow(`form[action$="/start"] .button`)

	boards := event.Open()
	if len(boards) != 10 {
		t.Fatalf("%d boards", len(boards))
	}
	phone.Go(cards(event)[9].Path).Click(`[value="draw 1 1 0"]`)
	phone.Follow("#report .button")
	arbiter.WaitText("#reports", "Prova 20")
	arbiter.WaitUntil("getComputedStyle(document.querySelector('.desk-report .button')).pointerEvents !== 'none'")
	arbiter.Click(".desk-report .button")
	arbiter.WaitText("#missing-count", "9")

	arbiter.Keys("1", "f") // A slip: board 1 was not drawn.
	arbiter.WaitText("#missing-count", "8")
	top := map[bool]string{true: "first 2 0 0", false: "second 0 2 0"}[boards[0].First.Name == "Prova 01"]
	arbiter.Go(event.Path + "/desk/matches/" + boards[0].MatchID).Click(fmt.Sprintf("#result [value=%q]", top))
	arbiter.Follow("#result .button")
	arbiter.Follow(`[name="confirm"]`)

	for _, p := range event.Open() {
		favouriteWins(event, p, 1)
	}
	for _, p := range event.Open() {
		favouriteWins(event, p, 2)
	}
	leader := site.Stranger().Get(event.Path + "/standings").OK()
	if name, points := leader.String("items.0.participant.name"), leader.Int("items.0.points"); name != "Prova 01" || points != 8 {
		t.Errorf("%s leads with %d points", name, points)
	}

	phone.Go(event.Path + "/prizes")
	phone.WaitText("#prize-list tbody tr:nth-child(1)", "Prova 01")
	phone.WaitText("#prize-list tbody tr:nth-child(2)", "Prova 20")
	phone.Screenshot("open-prizes")
	report := strings.Join(arbiter.Go(event.Path+"/print/report").Printed("open-report"), "")
	for _, want := range []string{"Sala di prova", "Arbitro di prova", "Primo premio", "30,5", "Prova 01", "Prova 20"} {
		if !strings.Contains(report, want) {
			t.Errorf("the final report lacks %q", want)
		}
	}
}
