// Package timer is the clock of one game. It is pure: time is passed in.
package timer

import (
	"time"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/platform/instant"
)

// The lag allowance. A side has one budget for the whole game, which is never
// refilled, so feigning a slow line earns no more than having one.
const (
	maxLagPerMoveMS = 1000
	minLagBudgetMS  = 2000
	maxLagBudgetMS  = 10_000
)

// Timer is stored in the game's row. The zero value is an untimed game.
type Timer struct {
	InitialMS, IncrementMS int64
	// PerMoveMS is set instead for days per move.
	PerMoveMS int64
	// WhiteMS and BlackMS are the time left at RunsFrom.
	WhiteMS, BlackMS int64
	// WhiteLagMS and BlackLagMS are what remains of each lag budget.
	WhiteLagMS, BlackLagMS int64
	// RunsFrom is when the mover's clock started or will start; 0 while stopped.
	RunsFrom instant.Play
}

// Fischer returns a stopped clock with an initial time and an increment.
func Fischer(initial, increment time.Duration) Timer {
	ms := initial.Milliseconds()
	budget := min(minLagBudgetMS+ms/20, maxLagBudgetMS)
	return Timer{
		InitialMS: ms, IncrementMS: increment.Milliseconds(),
		WhiteMS: ms, BlackMS: ms, WhiteLagMS: budget, BlackLagMS: budget,
	}
}

// PerMove returns a stopped clock that allows the same time for every move.
func PerMove(allowed time.Duration) Timer {
	ms := allowed.Milliseconds()
	return Timer{PerMoveMS: ms, WhiteMS: ms, BlackMS: ms}
}

// Timed reports whether the game has a clock.
func (t Timer) Timed() bool { return t.InitialMS > 0 || t.PerMoveMS > 0 }

// Realtime reports whether the players are expected to stay at the board.
func (t Timer) Realtime() bool { return t.InitialMS > 0 }

func (t *Timer) side(c engine.Color) (left, lagBudget *int64) {
	if c == engine.White {
		return &t.WhiteMS, &t.WhiteLagMS
	}
	return &t.BlackMS, &t.BlackLagMS
}

func (t Timer) elapsed(now instant.Play) int64 {
	if t.RunsFrom == 0 {
		return 0
	}
	return max(int64(now-t.RunsFrom), 0)
}

// Left returns the milliseconds on c's clock while turn is to move.
func (t Timer) Left(c, turn engine.Color, now instant.Play) int64 {
	left, _ := t.side(c)
	if c != turn {
		return *left
	}
	return max(*left-t.elapsed(now), 0)
}

// FlagAt is when the mover's time and lag allowance end; 0 while stopped.
func (t Timer) FlagAt(turn engine.Color) instant.Play {
	if t.RunsFrom == 0 {
		return 0
	}
	left, lagBudget := t.side(turn)
	return t.RunsFrom + instant.Play(*left+min(*lagBudget, maxLagPerMoveMS))
}

// StartBy makes the clock run from the given moment, unless it starts sooner.
func (t *Timer) StartBy(at instant.Play) {
	if t.Timed() && (t.RunsFrom == 0 || at < t.RunsFrom) {
		t.RunsFrom = at
	}
}

// Stop charges the mover for the time used, and stops the clock.
func (t *Timer) Stop(turn engine.Color, now instant.Play) {
	left, _ := t.side(turn)
	*left = t.Left(turn, turn, now)
	t.RunsFrom = 0
}

// Interrupt ends a turn without a move. The clock runs on for whoever is next, and a time per move begins anew.
func (t *Timer) Interrupt(turn engine.Color, now instant.Play) {
	if t.RunsFrom == 0 || now < t.RunsFrom {
		return
	}
	left, _ := t.side(turn)
	*left, t.RunsFrom = t.Left(turn, turn, now), now
	if t.PerMoveMS > 0 {
		*left = t.PerMoveMS
	}
}

// RemoveIncrement takes one back from c, as far as that leaves one to move with.
func (t *Timer) RemoveIncrement(c engine.Color) {
	left, _ := t.side(c)
	*left = max(*left-t.IncrementMS, min(*left, t.IncrementMS))
}

// Add changes c's time.
func (t *Timer) Add(c engine.Color, d time.Duration) {
	left, _ := t.side(c)
	*left += d.Milliseconds()
}

// Press ends the turn of a mover whose flag has not fallen, and returns their
// clock reading. The lag is the round trip of their line, as the server measured it.
func (t *Timer) Press(mover engine.Color, now instant.Play, lag time.Duration) int64 {
	left, lagBudget := t.side(mover)
	if t.RunsFrom == 0 || now < t.RunsFrom {
		return *left
	}
	elapsed := t.elapsed(now)
	t.RunsFrom = now
	if t.PerMoveMS > 0 {
		reading := max(*left-elapsed, 0)
		*left = t.PerMoveMS
		return reading
	}
	overrun := elapsed - *left
	forgiven := min(max(lag.Milliseconds(), overrun, 0), elapsed, *lagBudget, maxLagPerMoveMS)
	*lagBudget -= forgiven
	*left = max(*left-elapsed+forgiven, 0) + t.IncrementMS
	return *left
}
