package api_test

import (
	"net/http"
	"testing"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
)

// totals lists each entrant's points and tie-breaks by name, without the lot.
func (e *swissEvent) totals() map[string][]float64 {
	all := map[string][]float64{}
	for _, row := range e.standings() {
		values := []float64{row.Points}
		for _, value := range row.TieBreaks[:len(row.TieBreaks)-1] {
			values = append(values, value.Value)
		}
		all[row.Participant.Name] = values
	}
	return all
}

func (e *swissEvent) exported() string {
	return string(e.organiser.Get(e.path + "/export.trf").OK().Body)
}

func TestOnlineSwissOfEncounters(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		e := newSwissEvent(site, 5, 3, JSON{"count_games": true, "rules": JSON{"openings": []string{"a"}}})
		e.act("start", nil).OK()
		e.want("round 1", seating(e.round(1)), "p01-p03 p04-p02 p05-")
		resign := func(username, matchID string, number int) *apptest.Response {
			game := "/games/" + site.Match(matchID).Games[number-1]
			e.players[username].Post(game+"/resign", nil).OK()
			return e.organiser.Get(game).OK()
		}
		top, other := e.round(1)[0].MatchID, e.round(1)[1].MatchID
		one, two := resign("p03", top, 1), resign("p03", top, 2)
		e.want("colours", []string{one.String("white"), two.String("white")}, "[p01 p03]")
		e.want("second opening", two.Int("opening"), max(1, one.Int("opening")))

		resign("p02", other, 1)
		e.players["p04"].Post(e.path+"/leave", nil).OK()
		site.Settle()
		e.want("points", []float64{e.pointsOf("p01"), e.pointsOf("p02"), e.pointsOf("p03"), e.pointsOf("p04"), e.pointsOf("p05")}, "[4 2 0 2 4]")

		copied := e.imported("?online=true", e.exported())
		e.want("imported standings", copied.totals(), e.totals())
		e.play(2)
		copied.play(2)
		e.want("standings after round 2", copied.totals(), e.totals())
		e.want("round 3", seating(copied.draft()), seating(e.round(3)))
	})
}

func TestSwissOfEncountersInARoom(t *testing.T) {
	site := apptest.New(t)
	plan := webtest.InRoom(tournament.Swiss)
	plan.CountGames, plan.ManualRounds, plan.Swiss.TopSeedMoves = true, true, "first"
	event := webtest.NewEvent(site.Register("organiser"), plan).Guests(5).Start()
	e := &swissEvent{t: t, site: site, organiser: event.Organiser, path: event.Path}
	if len(event.Open()) == 0 {
		e.act("release", nil).OK()
	}
	open := event.Open()
	event.Set(open[0], desk.ResultInput{FirstGames: 2}).Set(open[1], desk.ResultInput{SecondGames: 1, DrawnGames: 1})
	e.want("round 2", seating(e.draft()), "Guest 2-Guest 5 Guest 4-Guest 1 Guest 3-")
	event.Set(open[0], desk.ResultInput{DrawnGames: 2})
	e.want("after a correction", seating(e.draft()), "Guest 3-Guest 5 Guest 2-Guest 1 Guest 4-")
	e.act("release", nil).OK()

	visitor := webtest.Stranger(site)
	visitor.Get(e.path+"/standings").Says("For each game: 2 for a win", "The bye is worth 4.", "It counts single games.")
	visitor.Get(e.path + "/rounds/rounds/2").Says("Guest 5 floats down from score group 4 to 2")

	long := JSON{"name": "Long", "format": "swiss", "rounds": 50, "count_games": true, "over_the_board": true, "swiss": JSON{"allocated_bye": 2.5}}
	e.organiser.Post("/tournaments", long).Refused(http.StatusUnprocessableEntity, "bad_setting")
	plan.Rounds = 50
	e.organiser.Get(webtest.NewEvent(e.organiser, plan).Guests(2).Start().Path+"/export.trf").Refused(http.StatusConflict, "trf_unwritable")
}

func TestBakuKeepsItsGroup(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		e := newSwissEvent(site, 8, 5, JSON{"swiss": JSON{"acceleration": "baku", "top_seed_moves": "first"}})
		plan := JSON{"name": "Renamed", "format": "swiss", "rounds": 5, "swiss": JSON{"top_seed_moves": "first"}}
		e.organiser.Do(http.MethodPut, e.path, plan).OK()
		e.act("start", nil).OK()
		e.want("round 1", seating(e.round(1)), "p01-p03 p04-p02 p05-p07 p08-p06")
		e.organiser.Do(http.MethodPut, e.path, plan).OK()

		// Ten in round 1 would have made a group of six.
		e.enter("p09")
		e.enter("p10")
		e.act("amend", seat("p09-p10")).OK()
		e.play(1)
		virtual := func(pairings []events.Pairing) map[string]string {
			all := map[string]string{}
			for _, p := range pairings {
				for name, key := range map[string]string{p.First.Name: tournament.NoteFirstVirtual, p.Second.Name: tournament.NoteSecondVirtual} {
					if points := p.Notes[key]; points != "" {
						all[name] = points
					}
				}
			}
			return all
		}
		e.want("round 2", virtual(e.round(2)), "map[p01:2 p02:2 p03:2 p04:2]")
		e.want("a winner's points", e.pointsOf("p01"), 2)
		visitor := webtest.Stranger(site)
		visitor.Get(e.path).Says("Baku method")
		visitor.Get(e.path+"/rounds/rounds/2").Says("Score group 4 · virtual points: +2 each", "virtual points: +2 for p03")

		copied := e.imported("?online=true", e.exported())
		e.play(2)
		copied.play(2)
		e.want("imported round 3", seating(copied.draft()), seating(e.round(3)))
		e.want("its virtual points", virtual(copied.draft()), "map[p01:1 p02:1 p03:1 p04:1]")

		plan["swiss"], plan["points"] = JSON{"acceleration": "baku"}, JSON{"win": 3, "draw": 1, "loss": 0}
		e.organiser.Post("/tournaments", plan).Refused(http.StatusUnprocessableEntity, "bad_setting")
	})
}

func TestAnEncounterTakesALatecomerAndBoardsByHand(t *testing.T) {
	e := newSwissEvent(apptest.New(t), 4, 3, JSON{"count_games": true, "manual_rounds": true})
	e.act("start", nil).OK()
	e.enter("p05")
	e.act("draft/edits", seat("p01-p05 p02-p03 p04-")).OK()
	e.act("release", nil).OK()
	for _, p := range e.round(1)[:2] {
		e.act("matches/"+p.MatchID+"/result", JSON{"second_games": 1, "drawn_games": 1}).OK()
	}
	e.want("points", []float64{e.pointsOf("p01"), e.pointsOf("p05"), e.pointsOf("p04")}, "[1 3 4]")
}
