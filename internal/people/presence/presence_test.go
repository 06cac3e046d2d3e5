package presence

import (
	"slices"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/testkit/coretest"
)

// server is a process with its tracker, and the players of whom it has sent news.
type server struct {
	*coretest.Process
	t         *testing.T
	tracker   *Tracker
	announced []string
}

func serve(t *testing.T, p *coretest.Process) *server {
	s := &server{Process: p, t: t, tracker: New(p.Core)}
	p.Hub.Watch(core.PresenceTopic, func(playerID string) { s.announced = append(s.announced, playerID) })
	return s
}

// flush writes so many times, and checks whose news that sent and whether "one" is then online.
func (s *server) flush(times int, online bool, announced ...string) {
	s.t.Helper()
	s.announced = nil
	for range times {
		s.Tick()
	}
	snapshot, err := s.tracker.snapshot(s.t.Context(), "one")
	if err != nil || snapshot.Data != (Status{Online: online}) || !slices.Equal(s.announced, announced) {
		s.t.Fatalf("%+v with news of %v, %v; want online %v with news of %v", snapshot.Data, s.announced, err, online, announced)
	}
}

func (s *server) wantSeenAt(want instant.Play) {
	s.t.Helper()
	if _, seenAt, err := s.DB.Read(s.t.Context()).Whereabouts("one"); err != nil || seenAt != want {
		s.t.Fatalf("seen %v after the time wanted, %v", seenAt.Sub(want), err)
	}
}

func TestAPlayerIsOnlineUntilShortlyAfterTheirLastSocketCloses(t *testing.T) {
	coretest.Each(t, func(t *testing.T, p *coretest.Process) {
		s := serve(t, p)
		s.flush(1, false)
		closeFirst, closeSecond := s.tracker.Connect("one"), s.tracker.Connect("one")
		s.flush(1, true, "one")
		closeFirst()
		s.flush(4, true)

		// From one page to the next.
		closeSecond()
		s.flush(2, true)
		closeThird := s.tracker.Connect("one")
		s.flush(4, true)

		closeThird()
		s.flush(2, true)
		p.Leap(time.Second)
		s.flush(1, false, "one")
		s.wantSeenAt(p.DB.Estimate().Play)
	})
}

func TestAPlayerOnTwoProcessesStaysOnlineWhileEitherHasThem(t *testing.T) {
	coretest.Each(t, func(t *testing.T, p *coretest.Process) {
		here, there := serve(t, p), serve(t, p.Twin())
		closeHere, closeThere := here.tracker.Connect("one"), there.tracker.Connect("one")
		here.flush(1, true, "one")
		there.flush(1, true, "one")
		closeHere()
		here.flush(3, true, "one")
		closeThere()
		there.flush(3, false, "one")
	})
}

func TestASilentProcessLosesItsPlayersUntilItIsBack(t *testing.T) {
	coretest.Each(t, func(t *testing.T, p *coretest.Process) {
		awake, asleep := serve(t, p), serve(t, p.Twin())
		asleep.tracker.Connect("one")
		asleep.flush(1, true, "one")
		p.Leap(10 * time.Second)
		awake.flush(1, true)
		p.Leap(time.Millisecond)
		awake.flush(1, false, "one")
		awake.wantSeenAt(p.DB.Estimate().Play)
		asleep.flush(1, true, "one")
	})
}

func TestRequestsAreWrittenAsASightingTwiceAMinute(t *testing.T) {
	coretest.Each(t, func(t *testing.T, p *coretest.Process) {
		s := serve(t, p)
		s.flush(1, false)
		requestAfter := func(wait time.Duration) instant.Play {
			p.Leap(wait)
			s.flush(1, false)
			s.tracker.Seen("one")
			s.flush(1, false)
			return p.DB.Estimate().Play
		}
		first := requestAfter(0)
		s.wantSeenAt(first)
		requestAfter(30 * time.Second)
		s.wantSeenAt(first)
		s.wantSeenAt(requestAfter(time.Second))
	})
}
