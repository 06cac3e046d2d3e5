package roundpages_test

import (
	"testing"

	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
)

func TestOwnPartsOutliveOthersResults(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	event := webtest.NewEvent(site.Register("organiser"), webtest.InRoom(tournament.Swiss)).Guests(24).Start()
	boards := event.Open()
	row := func(board int) string { return "#pairing-" + boards[board].MatchID }
	player := browsertest.New(t, site.URL).Language("it").Phone().Go(shortPath(event))
	player.Fill("#seat-name", boards[3].Second.Name)
	player.Follow("#find-seat .button")
	player.Go(event.Path + "/rounds")
	for board := range 3 {
		event.Set(boards[board], desk.ResultInput{Outcome: tournament.FirstWins})
		player.WaitText(row(board), "1–0")
		player.WaitText("#seat", "Tavolo 4")
		if player.Wait(row(3) + ".mine"); player.Count(".mine") != 1 {
			t.Errorf("%d lines are marked as the reader's", player.Count(".mine"))
		}
	}
	player.WaitUntil("performance.getEntriesByType('resource').some((entry) => entry.responseStatus === 226)")
	player.Screenshot("own-line")
	for _, p := range boards[3:] {
		event.Set(p, desk.ResultInput{Outcome: tournament.FirstWins})
	}
	player.WaitText("#seat", "Turno 2")
	// The form came with an update, which leaves its token to the script.
	player.Follow("#not-me")
	player.Wait("#seat-name")
}
