package desk

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
)

// ResultInput is a match's result as an organiser gives it.
type ResultInput struct {
	Outcome     tournament.Outcome `json:"outcome,omitempty" enum:"first,second,draw,both_lose,not_played" doc:"If absent, the games decide. not_played takes a result back."`
	FirstGames  int                `json:"first_games,omitempty" doc:"Without any games, the plainest score that fits the outcome."`
	SecondGames int                `json:"second_games,omitempty"`
	DrawnGames  int                `json:"drawn_games,omitempty"`
	Forfeit     bool               `json:"forfeit,omitempty" doc:"The match is awarded, and the games played keep their score."`
	Confirm     bool               `json:"confirm,omitempty" doc:"Needed if the result resets later matches."`
	Resets      []string           `json:"resets,omitempty" maxItems:"2000" doc:"With confirm, the ids of the matches that you were shown: 409 if any other would be reset."`
	Seen        *SeenResult        `json:"seen,omitempty" doc:"The result that you saw, or {} for none: 409 if the match has another."`
	Reason      string             `json:"reason,omitempty"`
}

// SeenResult is a result as its pairing showed it.
type SeenResult struct {
	Outcome     tournament.Outcome `json:"outcome,omitempty" enum:"first,second,draw,both_lose"`
	FirstGames  int                `json:"first_games,omitempty"`
	SecondGames int                `json:"second_games,omitempty"`
	DrawnGames  int                `json:"drawn_games,omitempty"`
	Forfeit     bool               `json:"forfeit,omitempty"`
}

// is ignores the score of a match that is still being played.
func (seen SeenResult) is(result tournament.Result) bool {
	return tournament.Result(seen) == result || seen.Outcome == "" && result.Outcome == ""
}

// ruling is a checked result, with what it would reset.
type ruling struct {
	pairing *storage.Pairing
	// result is empty for a match that is set back to not played.
	before, result tournament.Result
	resets         []tournament.Pairing
	// undone are the resets that are real matches.
	undone []*storage.Pairing
	// waits is whether a match that is set back must wait for its players.
	waits bool

	// boards are the rulings under that of an encounter. decider is a deciding match that is no longer needed.
	boards  []ruling
	decider *storage.Pairing
}

// repeats reports whether the match has the result already. A forfeit without
// a score has kept that of the games played.
func (r ruling) repeats() bool {
	return r.result == r.before || r.before.Forfeit && r.result == tournament.Result{Outcome: r.before.Outcome, Forfeit: true}
}

// ruledOn returns the pairing of a match that may be given a result.
func ruledOn(s *state.State, matchID string) (*storage.Pairing, error) {
	p, err := s.Contested(matchID)
	return p, cmp.Or(s.RequireStatus(storage.Active, storage.Paused, storage.Finished), err)
}

func rule(s *state.State, p *storage.Pairing, m *storage.Match, in ResultInput) (r ruling, err error) {
	r.pairing, r.before = p, state.PairingOf(p).Result
	if s.IsEncounter(p) {
		r.result, r.boards, err = absence(s, p, in)
	} else {
		r.result, err = resultFor(m, in)
	}
	if err != nil || r.repeats() {
		return r, err
	}
	if in.Seen != nil && !in.Seen.is(r.before) {
		return r, fault.Conflict("result_changed").With("result", SeenResult(r.before))
	}
	if s.HasTeams() {
		return r.amongTeams(s)
	}
	var event tournament.Event
	if in.Outcome == events.NotPlayed {
		event, err = s.Event().WithoutResult(state.SlotOf(p))
	} else {
		event, err = s.Event().WithResult(state.SlotOf(p), r.result)
	}
	if errors.Is(err, tournament.ErrEntrantLeft) {
		return r, fault.Conflict("player_has_left")
	} else if err != nil {
		return r, fault.Invalid("outcome", "bad_result")
	}
	r.noteResets(s, event)
	r.waits = in.Outcome == events.NotPlayed && mustWait(s, p, r.undone)
	return r, nil
}

// noteResets takes them from the event as the ruling leaves it.
func (r *ruling) noteResets(s *state.State, after tournament.Event) {
	r.resets = after.Resets()
	slots := s.BySlot()
	for _, reset := range r.resets {
		if !reset.IsBye() {
			r.undone = append(r.undone, slots[reset.Slot])
		}
	}
}

// ResultPreview is what SetResult would do.
type ResultPreview struct {
	Before, After events.Pairing
	Resets        []events.Pairing
	// Waits is whether a match that is set back is paused, since a player of it is at another board.
	Waits bool
}

// PreviewResult returns it.
func (s *Service) PreviewResult(ctx context.Context, actor auth.Actor, id, matchID string, in ResultInput) (ResultPreview, error) {
	if err := state.RequireOrganiser(s.DB.Read(ctx), actor, id); err != nil {
		return ResultPreview{}, err
	}
	var p *storage.Pairing
	var m *storage.Match
	snap, err := s.reading.ReadWith(ctx, id, func(r storage.Reader, snap *reading.Snapshot) (err error) {
		if p, err = ruledOn(snap.State, matchID); err == nil {
			m, err = r.Match(matchID)
		}
		return err
	})
	if err != nil {
		return ResultPreview{}, err
	}
	r, err := rule(snap.State, p, m, in)
	after := *p
	state.SetResult(&after, r.result)
	return ResultPreview{snap.PairingView(p), snap.PairingView(&after), snap.PairingViews(r.undone), r.waits}, err
}

// SetResult types in a result, forfeits one side or both, corrects a result or
// takes it back. Bracket matches that depended on the old one are reset;
// ratings never change. Giving a match the result that it has does nothing.
func (s *Service) SetResult(ctx context.Context, actor auth.Actor, id, matchID string, in ResultInput) error {
	// An author who does not say what they saw cannot have seen what is stored after this.
	onArrival, readErr := s.DB.Read(ctx).Match(matchID)
	return s.Organise(ctx, actor, id, func(c *running.Change) error {
		p, err := ruledOn(c.State, matchID)
		if err = cmp.Or(err, readErr); err != nil {
			return err
		}
		if state.AwaitsLineUps(p) { // An absent team forfeits boards, so there must be some.
			if err := c.Seat(p); err != nil {
				return err
			}
			p = c.Pairings[p.Position]
		}
		return c.WithMatch(p, func(_ *storage.Tx, m *storage.Match) error {
			if in.Seen == nil && finalResult(onArrival) != finalResult(m) {
				in.Seen = new(SeenResult(finalResult(onArrival)))
			}
			if state.IsOpen(p) && m.Status.Over() { // Its players were quicker than the lock.
				p = c.EditPairing(p)
				state.SetResult(p, finalResult(m))
			}
			r, err := rule(c.State, p, m, in)
			if err = cmp.Or(err, r.confirmedBy(in)); err != nil {
				return err
			}
			if r.repeats() {
				return running.ErrUnchanged
			}
			return enforce(c, r, m, in.Reason)
		})
	})
}

// finalResult is a match's result, which is empty until it is over.
func finalResult(m *storage.Match) tournament.Result {
	if !m.Status.Over() {
		return tournament.Result{}
	}
	return state.ResultOf(storage.MatchProgress{
		Status: m.Status, FirstWins: m.FirstWins, SecondWins: m.SecondWins, Draws: m.Draws, Outcome: m.Outcome, Reason: m.Reason,
	})
}

func (r ruling) confirmedBy(in ResultInput) error {
	matchIDs, confirmed := make([]string, len(r.undone)), true
	for i, p := range r.undone {
		matchIDs[i] = p.MatchID
		confirmed = confirmed && in.Confirm && (in.Resets == nil || slices.Contains(in.Resets, p.MatchID))
	}
	if confirmed {
		return nil
	}
	return fault.Conflict("confirm_reset", "Count", len(matchIDs)).With("resets", matchIDs)
}

// enforce applies a ruling to its locked match, and to whatever followed from the old result.
func enforce(c *running.Change, r ruling, m *storage.Match, reason string) (err error) {
	if c.IsEncounter(r.pairing) {
		err = applyToBoards(c, r.boards)
	} else {
		r.result, err = apply(c, r, m)
	}
	if err == nil && r.decider != nil {
		err = c.Void(r.decider)
	}
	if err != nil {
		return err
	}
	c.Recount()
	if err := logRuling(c, r, reason); err != nil {
		return err
	}
	if err := c.Reset(r.resets); err != nil || c.Row.Status != storage.Finished {
		return err
	}
	return reconsider(c, len(r.resets) > 0)
}

// apply returns the result that the match then has: a forfeit takes the score of the games played.
func apply(c *running.Change, r ruling, m *storage.Match) (tournament.Result, error) {
	if r.result.Outcome == "" {
		return r.result, reopen(c, r, m)
	}
	p := c.EditPairing(r.pairing)
	err := record(c, p, m, r.result)
	return state.PairingOf(p).Result, err
}

// record gives a locked match and its pairing a result.
func record(c *running.Change, p *storage.Pairing, m *storage.Match, result tournament.Result) error {
	score := match.Score{First: result.FirstGames, Second: result.SecondGames, Draws: result.DrawnGames}
	reason := play.ByArbiter
	switch {
	case result.Forfeit && !m.Status.Over() && score == match.Score{}:
		return c.Forfeit(p, m, state.MatchOutcome(result.Outcome))
	case result.Forfeit:
		reason = play.ByForfeit
	case c.Plan.OverTheBoard:
		reason = ""
	}
	state.SetResult(p, result)
	return c.Runner.Play.SetResult(c.Tx, m, state.MatchOutcome(result.Outcome), score, reason)
}

func logRuling(c *running.Change, r ruling, reason string) error {
	act := events.LogLine(events.ActResultSet, r.pairing.MatchID, reason)
	describe := func(prefix string, result tournament.Result) {
		act.Details[prefix+"outcome"] = string(cmp.Or(result.Outcome, events.NotPlayed))
		act.Details[prefix+"score"], act.Details[prefix+"drawn_games"] = events.ScoreText(result), strconv.Itoa(result.DrawnGames)
	}
	if describe("", r.result); r.before.Outcome != "" {
		describe("previous_", r.before)
	}
	switch {
	case r.result.Outcome == "":
		act.Act = events.ActResultCleared
	case r.before.Outcome != "":
		act.Act = events.ActResultCorrected
	case r.result.Forfeit:
		act.Act = events.ActForfeited
	}
	return c.Log(act)
}

// reconsider looks again at a finished event after a correction, and reopens
// it if a match must be played.
func reconsider(c *running.Change, somethingReset bool) error {
	c.Row.Closed = c.Row.Closed && !somethingReset
	toPlay := len(c.OpenPairings()) > 0
	if !toPlay && c.Traits().Bracket {
		step, err := c.Event().Next()
		if err != nil {
			return err
		}
		toPlay = len(step.Due) > 0
	}
	if toPlay {
		c.Row.Status, c.Row.FinishedAt, c.Row.ChampionID = storage.Active, 0, ""
		return nil
	}
	return c.Crown()
}
