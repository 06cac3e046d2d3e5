package teams_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/teams"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
	"github.com/damiera/damiera/tournament/team"
)

var (
	everyField = flag.Bool("every-field", false, "run each format with every number of teams from 2 to 24, and not with a sample")
	seed       = flag.Uint64("seed", 0, "of the random events")
)

// TestRandomEvents has captains and an organiser act at random, in ways that may be refused.
// The test of the same name in tournament/team takes every field, without a database.
func TestRandomEvents(t *testing.T) {
	t.Parallel()
	site := apptest.New(t, apptest.FakeTime)
	accounts := make([]*storage.Player, 1+26*maxSquad)
	for i := range accounts {
		accounts[i] = &storage.Player{ID: ids.New(), Handle: fmt.Sprint("test-", i), Kind: storage.Account}
	}
	if err := site.DB.Write(t.Context(), func(tx *storage.Tx) error { return tx.AddPlayers(accounts...) }); err != nil {
		t.Fatal(err)
	}
	organiser := auth.Actor{PlayerID: accounts[0].ID, Scopes: auth.AllScopes()}
	for i, format := range slices.DeleteFunc(tournament.Formats(), func(f tournament.Format) bool { return !team.Plays(f) }) {
		for field := 2; field <= 24; field++ {
			if !*everyField && !slices.Contains([]int{2, 3, 4 + i, 24}, field) {
				continue
			}
			t.Run(fmt.Sprint(format, "/", field), func(t *testing.T) {
				e := &randomEvent{
					Site: site, t: t, random: rand.New(rand.NewPCG(*seed, uint64(100*i+field))),
					organiser: organiser, free: accounts[1:], teamOf: map[string]string{},
				}
				e.run(format, field)
			})
		}
	}
}

const maxSquad = 6

type randomEvent struct {
	*apptest.Site
	t         *testing.T
	random    *rand.Rand
	organiser auth.Actor
	id        string
	plan      events.Plan
	free      []*storage.Player
	// teamOf has the team of each player, and of each team itself, by id.
	teamOf map[string]string
}

func (e *randomEvent) check(err error) {
	e.t.Helper()
	if err != nil {
		e.t.Fatal(err)
	}
}

func (e *randomEvent) oneIn(n int) bool { return e.random.IntN(n) == 0 }

func pick[T any](e *randomEvent, among []T) T { return among[e.random.IntN(len(among))] }

func (e *randomEvent) read() *reading.Snapshot {
	snap, err := e.Events.Reading.Read(e.t.Context(), e.id)
	e.check(err)
	return snap
}

func (e *randomEvent) run(format tournament.Format, field int) {
	small := field <= 12 // The others are kept cheap.
	e.plan = events.Plan{
		Name: "Test cup", Format: format, Rounds: 4, ThirdPlace: e.oneIn(2), OverTheBoard: !small || e.oneIn(2), ManualRounds: e.oneIn(3),
		TeamPlan: events.TeamPlan{Boards: 2, FixedOrder: e.oneIn(2), LineUpMinutes: e.random.IntN(2)},
	}
	if small {
		e.plan.Boards += e.random.IntN(3)
	}
	if !e.plan.OverTheBoard && e.oneIn(2) {
		e.plan.DaysPerRound = 7
	}
	created, err := e.Events.Plans.Create(e.t.Context(), e.organiser, e.plan)
	e.check(err)
	e.id = created.ID
	for range field {
		e.check(e.addTeam())
	}
	e.check(e.Events.Plans.Start(e.t.Context(), e.organiser, e.id))
	e.playOut(30)
	e.recount()
	e.meddle(4) // Corrections may reopen it.
	e.playOut(0)
	e.recount()
}

// addTeam enters one that may have reserves, or too few players.
func (e *randomEvent) addTeam() error {
	size := e.plan.Boards - 1 + e.random.IntN(4)
	if size > len(e.free) {
		return nil
	}
	in := teams.TeamInput{Name: fmt.Sprint("Test team ", len(e.free))}
	for _, account := range e.free[:size] {
		in.Players = append(in.Players, teams.TeamPlayer{Username: account.Handle})
	}
	added, err := e.Events.Teams.Add(e.t.Context(), e.organiser, e.id, in)
	for _, account := range e.free[:size] {
		e.teamOf[account.ID] = added.Participant.ID
	}
	e.free, e.teamOf[added.Participant.ID] = e.free[size:], added.Participant.ID
	return err
}

// playOut does only what the event asks for, besides so many random acts, until it is over.
func (e *randomEvent) playOut(acts int) {
	ctx := e.t.Context()
	for range 300 {
		now := min(acts, 5)
		acts -= now
		e.check(e.App.Settle(ctx))
		e.meddle(now)
		snap := e.read()
		waiting := slices.DeleteFunc(snap.Encounters(), func(enc events.TeamEncounter) bool { return enc.LineUpBy == nil })
		switch attention := events.Attention(snap.Row.Attention); {
		case snap.Row.Status == storage.Finished:
			return
		case snap.Row.Status == storage.Paused:
			e.check(e.Events.Desk.Resume(ctx, e.organiser, e.id, ""))
		case attention == events.NeedsRelease:
			e.check(e.Events.Desk.Release(ctx, e.organiser, e.id))
		case attention == events.DeadEnd:
			e.check(e.Events.Desk.Finish(ctx, e.organiser, e.id, ""))
		case len(snap.Boards()) == 0 && len(waiting) > 0:
			e.check(e.giveLineUp(pick(e, pick(e, waiting).Teams)))
			e.Leap(max(0, waiting[0].LineUpBy.Sub(snap.Now.Wall.Time())))
		case acts > 0:
			e.endBoards(snap, 1+len(snap.Boards())*2/3)
		default:
			e.endBoards(snap, len(snap.Boards()))
		}
	}
	e.t.Fatalf("the event is stuck: %+v", e.plan)
}

// endBoards ends some open boards as their players would, all at once.
func (e *randomEvent) endBoards(snap *reading.Snapshot, count int) {
	boards := snap.Boards()
	e.random.Shuffle(len(boards), func(i, j int) { boards[i], boards[j] = boards[j], boards[i] })
	e.check(e.DB.Write(e.t.Context(), func(tx *storage.Tx) error {
		for _, board := range boards[:min(count, len(boards))] {
			m, err := tx.LockMatch(board.MatchID)
			if err != nil {
				return err
			}
			switch {
			case m.Status.Over():
			case e.oneIn(10):
				err = e.Play.Forfeit(tx, m, pick(e, []match.Outcome{match.First, match.Second, match.Neither}))
			case !board.Decider && e.oneIn(2):
				err = e.Play.SetResult(tx, m, match.Draw, match.Score{Draws: 1}, play.ByArbiter)
			default:
				score := pick(e, []match.Score{{First: 1}, {Second: 1}})
				err = e.Play.SetResult(tx, m, score.Leader(), score, play.ByArbiter)
			}
			if err != nil {
				return err
			}
		}
		return nil
	}))
}

func (e *randomEvent) meddle(acts int) {
	for range acts {
		if err := e.act(); err != nil && fault.From(err).Status() >= 500 {
			e.t.Fatal(err)
		}
	}
}

func (e *randomEvent) act() error {
	ctx, services, snap := e.t.Context(), e.Events, e.read()
	someTeam := pick(e, snap.Teams())
	someone := pick(e, append(someTeam.Players, someTeam.Entry)).Player
	switch e.random.IntN(20) {
	case 0:
		return services.Entries.Withdraw(ctx, e.organiser, e.id, someTeam.Player, "")
	case 1:
		return services.Entries.Withdraw(ctx, e.organiser, e.id, someone, "")
	case 2:
		return services.Entries.Disqualify(ctx, e.organiser, e.id, someone, "")
	case 3:
		return services.Entries.Reinstate(ctx, e.organiser, e.id, someone, "")
	case 4:
		return e.addTeam()
	case 5:
		return services.Desk.Pause(ctx, e.organiser, e.id, "")
	case 6, 7, 8:
		e.check(e.giveLineUp(someTeam.Player))
		return nil
	}
	if encounters := snap.Encounters(); len(encounters) > 0 {
		// The latest are the likeliest to be open.
		return e.actOn(pick(e, encounters[pick(e, []int{0, len(encounters) * 3 / 4}):]))
	}
	return nil
}

func (e *randomEvent) actOn(enc events.TeamEncounter) error {
	ctx, services := e.t.Context(), e.Events
	outcomes := []tournament.Outcome{tournament.FirstWins, tournament.SecondWins, tournament.Drawn, tournament.BothLose, events.NotPlayed}
	result := desk.ResultInput{Outcome: pick(e, outcomes), Confirm: true}
	switch handle := pick(e, enc.Teams); {
	case e.oneIn(6):
		result.Forfeit = result.Outcome != events.NotPlayed
		return services.Desk.SetResult(ctx, e.organiser, e.id, enc.ID, result)
	case len(enc.Matches) == 0:
		return services.Teams.Seat(ctx, e.organiser, e.id, enc.ID)
	case e.oneIn(4):
		return services.Teams.Reseat(ctx, e.organiser, e.id, enc.ID, teams.Reseating{Team: handle, Players: e.someLineUp(handle)})
	}
	result.Forfeit = result.Outcome != events.NotPlayed && e.oneIn(4)
	return services.Desk.SetResult(ctx, e.organiser, e.id, pick(e, enc.Matches), result)
}

// someLineUp keeps the rules, and may leave boards empty.
func (e *randomEvent) someLineUp(handle string) (handles []string) {
	own, err := e.read().Team(handle)
	e.check(err)
	for _, player := range own.Players {
		if player.Status == events.Playing && !e.oneIn(4) {
			handles = append(handles, player.Player)
		}
	}
	if !e.plan.FixedOrder {
		handles = append(handles, "")
		e.random.Shuffle(len(handles), func(i, j int) { handles[i], handles[j] = handles[j], handles[i] })
	}
	return handles[:min(len(handles), e.plan.Boards)]
}

// giveLineUp gives one that must be accepted, if the team has a round to come.
func (e *randomEvent) giveLineUp(handle string) error {
	toCome, err := e.Events.Teams.LineUps(e.t.Context(), e.organiser, e.id, handle)
	for _, next := range toCome {
		if next.Deadline == nil || next.Deadline.After(e.DB.Estimate().Wall.Time()) {
			return e.Events.Teams.SetLineUp(e.t.Context(), e.organiser, e.id, handle, next.Round, teams.LineUpInput{Players: e.someLineUp(handle)})
		}
	}
	return err
}
