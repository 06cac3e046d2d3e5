package printpages_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/openings"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
)

// award gives an event two prizes.
func award(e *webtest.Event) {
	prizes := []apptest.JSON{{"name": "Test Trophy", "amount": 150}, {"name": "Test Medal", "amount": 80}}
	e.Organiser.Do(http.MethodPut, e.Path+"/prizes", apptest.JSON{"prizes": prizes}).OK()
}

func TestTheSheetsOfAnOpenSayWhatWasPairedAndPlayed(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		e := withRoster(site.Register("organiser"), twoGames(tournament.Swiss), "Zeta Guest;;", "de Guest;;", "Èva <b>Guest</b>;;").Start()
		desk, paper, p := webtest.As(e.Organiser), e.Path+"/print", e.Open()[0]
		opening, _ := openings.ByNumber(engine.Italian, site.Event(e.ID).Rounds()[0].Opening)
		game := func(number int, white, black string) string {
			return fmt.Sprintf("Round 1 · Board 1 · Game %d White %s Black %s Opening No. %d: %s", number, white, black, opening.Number, opening)
		}
		desk.Get(paper+"/score-sheets").Want(200, game(1, p.First.Name, p.Second.Name), game(2, p.Second.Name, p.First.Name)).Lacks("Game 3")
		desk.Get(paper+"/cards").Want(200, "White "+p.First.Name, "Black "+p.Second.Name, opening.String(), "Scan to send")
		rows := map[string]string{p.First.Name: " 1 White " + p.Second.Name, p.Second.Name: " 1 Black " + p.First.Name}
		webtest.Stranger(site).Get(paper+"/pairings").Want(200, "de Guest"+rows["de Guest"]+" Èva <b>Guest</b> – – bye Zeta Guest"+rows["Zeta Guest"])
		desk.Get(paper+"/diplomas").Want(200, "nothing to print")
		desk.Get(paper+"/report").Want(200, "Provisional: the event has not finished")
		for query, cause := range map[string]string{"score-sheets?games=11": "1 to 10", "diplomas?places=x": "1 to 5000", "diplomas?for=some": "prizes"} {
			desk.Get(paper+"/"+query).Want(422, cause)
		}
		desk.Get(paper+"/cards?round=rounds-2").Want(404, "no such round")

		award(e.PlayRounds(3))
		desk.Get(paper+"/cards?round=rounds-1").Want(200, "White "+p.First.Name).Lacks("Scan to send")
		standings, numbers := site.Event(e.ID).Standings(false), map[string]int{}
		for i, row := range standings {
			numbers[row.Participant.Name] = i + 1
		}
		desk.Get(paper+"/crosstable").Want(200,
			fmt.Sprintf("%s %dw 2", p.First.Name, numbers[p.Second.Name]), fmt.Sprintf("%s %db 0", p.Second.Name, numbers[p.First.Name]))
		winner := standings[0].Participant.Name
		desk.Get(paper+"/diplomas?places=1").Want(200, winner+" 1st place Test Trophy", "Test Chief").Lacks("2nd place")
		desk.Get(paper+"/diplomas?for=prizes").Want(200, "Test Medal").Lacks("3rd place")
		desk.Get(paper+"/report").Want(200, "Test Hall, 1 Test Street", "Test Chief, Test Deputy", "25 moves in an hour",
			"Final standings", "Test Trophy 150 "+winner, "Round 3").Lacks("Provisional")
		webtest.Stranger(site).Get(paper).Want(200, "Pairings by name").Lacks("Board cards").Lacks("Final report")
	})
}

func TestEveryFormatPrintsAtEveryStage(t *testing.T) {
	site := apptest.New(t)
	organiser := site.Register("organiser")
	desk := webtest.As(organiser)
	for _, format := range tournament.Formats() {
		plan, traits := webtest.InRoom(format), format.Traits()
		plan.OverTheBoard = !traits.Continuous
		e := webtest.NewEvent(organiser, plan)
		if plan.OverTheBoard {
			e.Guests(7)
		}
		desk.Get(e.Path+"/print").Want(200, "Entrants (Excel)").Lacks("Final report")
		for _, sheet := range strings.Fields("standings crosstable diplomas report") {
			desk.Get(e.Path+"/print/"+sheet).Want(200, "nothing to print")
		}
		if e.Start(); traits.Continuous {
			desk.Get(e.Path+"/print/report").Want(200, "Provisional")
			desk.Get(e.Path+"/print/pairings").Want(404, "no such round")
			continue
		}
		e.PlayRounds(2)
		for _, round := range site.Event(e.ID).Rounds() {
			for _, sheet := range strings.Fields("pairings results cards score-sheets") {
				desk.Get(fmt.Sprintf("%s/print/%s?round=%s-%d", e.Path, sheet, round.Stage, round.Number)).Want(200, "Guest")
			}
		}
		for _, sheet := range strings.Fields("entrants standings report") {
			desk.Get(e.Path+"/print/"+sheet).Want(200, "Guest 1", "Guest 7")
		}
		if !traits.Eliminates() {
			desk.Get(e.Path+"/print/crosstable").Want(200, "Guest 1", "Guest 7")
		}
	}
}

func TestInABracketOfCheckersTheLotGivesBlackAndTheFirstMove(t *testing.T) {
	plan := webtest.InRoom(tournament.SingleElimination)
	plan.Rules.Variant = engine.English.String()
	e := webtest.NewEvent(apptest.New(t).Register("organiser"), plan).Guests(16).Start()
	sheets := webtest.As(e.Organiser).Get(e.Path + "/print/score-sheets")
	for _, p := range e.Open() {
		starter := p.First.Name
		if p.Starter == match.Second {
			starter = p.Second.Name
		}
		sheets.Says(fmt.Sprintf("Board %d Black %s ·", p.Board, starter))
	}
}

func TestAWideCrosstableGoesOnInParts(t *testing.T) {
	e := webtest.NewEvent(apptest.New(t).Register("organiser"), webtest.InRoom(tournament.RoundRobin)).Guests(16).Start()
	webtest.As(e.Organiser).Get(e.Path+"/print/crosstable").Want(200, "Player 1 2 3 4 5 6 7 8 Points", "Player 9 10 11 12 13 14 15 16 Points")
}
