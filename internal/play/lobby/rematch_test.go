package lobby_test

import (
	"sync"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
)

func TestOnlyItsPlayersAskForARematchAndTwoAtOnceGetOne(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		one, two := site.Register("test-one"), site.Register("test-two")
		path := "/matches/" + one.Challenge(two, JSON{}).MatchID
		one.Post(path+"/resign", nil).OK()
		site.Register("test-other").Post(path+"/rematch", nil).Refused(403, "not_a_player")

		var racing sync.WaitGroup
		var answers [2]*apptest.Response
		for i, player := range []*apptest.Client{one, two} {
			racing.Go(func() { answers[i] = player.Post(path+"/rematch", nil) })
		}
		racing.Wait()
		id := answers[0].OK().String("id")
		if other := answers[1].OK().String("id"); other != id {
			t.Errorf("there are two challenges, %s and %s", id, other)
		}
		wantStatus(t, site, "finished", "/challenges/"+id)
	})
}
