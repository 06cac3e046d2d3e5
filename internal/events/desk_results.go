package events

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/damiera/damiera/auth"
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

// counted returns the pairing of a match that counts, and is not a bye.
func (s *state) counted(matchID string) (*storage.Pairing, error) {
	p := s.matches()[matchID]
	switch {
	case p == nil:
		return nil, fault.NotFound("match")
	case p.Voided:
		return nil, fault.Conflict("match_reset")
	case p.SecondID == "":
		return nil, fault.Conflict("match_is_bye")
	}
	return p, nil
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
}

// repeats reports whether the match has the result already. A forfeit without
// a score has kept that of the games played.
func (r ruling) repeats() bool {
	return r.result == r.before || r.before.Forfeit && r.result == tournament.Result{Outcome: r.before.Outcome, Forfeit: true}
}

// ruledOn returns the pairing of a match that may be given a result.
func (s *state) ruledOn(matchID string) (*storage.Pairing, error) {
	p, err := s.counted(matchID)
	return p, cmp.Or(s.require(storage.Active, storage.Paused, storage.Finished), err)
}

func (s *state) rule(p *storage.Pairing, m *storage.Match, in ResultInput) (r ruling, err error) {
	r.pairing, r.before = p, pairingOf(p).Result
	if r.result, err = resultFor(m, in); err != nil || r.repeats() {
		return r, err
	}
	if in.Seen != nil && !in.Seen.is(r.before) {
		return r, fault.Conflict("result_changed").With("result", SeenResult(r.before))
	}
	var event tournament.Event
	if in.Outcome == NotPlayed {
		event, err = s.event().WithoutResult(slotOf(p))
	} else {
		event, err = s.event().WithResult(slotOf(p), r.result)
	}
	if errors.Is(err, tournament.ErrEntrantLeft) {
		return r, fault.Conflict("player_has_left")
	} else if err != nil {
		return r, fault.Invalid("outcome", "bad_result")
	}
	r.resets = event.Resets()
	slots := s.slots()
	for _, reset := range r.resets {
		if !reset.IsBye() {
			r.undone = append(r.undone, slots[reset.Slot])
		}
	}
	r.waits = in.Outcome == NotPlayed && s.mustWait(p, r.undone)
	return r, nil
}

// ResultPreview is what SetResult would do.
type ResultPreview struct {
	Before, After Pairing
	Resets        []Pairing
	// Waits is whether a match that is set back is paused, since a player of it is at another board.
	Waits bool
}

// PreviewResult returns it.
func (s *Service) PreviewResult(ctx context.Context, actor auth.Actor, id, matchID string, in ResultInput) (ResultPreview, error) {
	if err := requireOrganiser(s.DB.Read(ctx), actor, id); err != nil {
		return ResultPreview{}, err
	}
	var p *storage.Pairing
	var m *storage.Match
	sc, err := s.show(ctx, id, func(r storage.Reader, sc *scene) (err error) {
		if p, err = sc.ruledOn(matchID); err == nil {
			m, err = r.Match(matchID)
		}
		return err
	})
	if err != nil {
		return ResultPreview{}, err
	}
	r, err := sc.rule(p, m, in)
	after := *p
	setResult(&after, r.result)
	return ResultPreview{sc.pairingView(p), sc.pairingView(&after), sc.pairingViews(r.undone), r.waits}, err
}

func (s *Service) showToOrganiser(ctx context.Context, actor auth.Actor, id string) (*scene, error) {
	if err := requireOrganiser(s.DB.Read(ctx), actor, id); err != nil {
		return nil, err
	}
	return s.show(ctx, id, nil)
}

// SetResult types in a result, forfeits one side or both, corrects a result or
// takes it back. Bracket matches that depended on the old one are reset;
// ratings never change. Giving a match the result that it has does nothing.
func (s *Service) SetResult(ctx context.Context, actor auth.Actor, id, matchID string, in ResultInput) error {
	// An author who does not say what they saw cannot have seen what is stored after this.
	onArrival, readErr := s.DB.Read(ctx).Match(matchID)
	return s.organise(ctx, actor, id, func(c *change) error {
		p, err := c.ruledOn(matchID)
		if err = cmp.Or(err, readErr); err != nil {
			return err
		}
		return c.withMatch(p, func(_ *storage.Tx, m *storage.Match) error {
			if in.Seen == nil && finalResult(onArrival) != finalResult(m) {
				in.Seen = new(SeenResult(finalResult(onArrival)))
			}
			if isOpen(p) && m.Status.Over() { // Its players were quicker than the lock.
				p = c.editPairing(p)
				setResult(p, finalResult(m))
			}
			r, err := c.rule(p, m, in)
			if err = cmp.Or(err, r.confirmedBy(in)); err != nil {
				return err
			}
			if r.repeats() {
				return errUnchanged
			}
			return c.enforce(r, m, in.Reason)
		})
	})
}

// finalResult is a match's result, which is empty until it is over.
func finalResult(m *storage.Match) tournament.Result {
	if !m.Status.Over() {
		return tournament.Result{}
	}
	return resultOf(storage.MatchProgress{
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
func (c *change) enforce(r ruling, m *storage.Match, reason string) (err error) {
	if r.result.Outcome == "" {
		err = c.reopen(r, m)
	} else {
		p := c.editPairing(r.pairing)
		err = c.record(p, m, r.result)
		r.result = pairingOf(p).Result // A forfeit has taken the score of the games played.
	}
	if err = cmp.Or(err, c.logRuling(r, reason)); err != nil {
		return err
	}
	if err := c.reset(r.resets); err != nil || c.row.Status != storage.Finished {
		return err
	}
	return c.reconsider(len(r.resets) > 0)
}

// record gives a locked match and its pairing a result.
func (c *change) record(p *storage.Pairing, m *storage.Match, result tournament.Result) error {
	score := match.Score{First: result.FirstGames, Second: result.SecondGames, Draws: result.DrawnGames}
	reason := play.ByArbiter
	switch {
	case result.Forfeit && !m.Status.Over() && score == match.Score{}:
		return c.forfeit(p, m, matchOutcome(result.Outcome))
	case result.Forfeit:
		reason = play.ByForfeit
	case c.plan.OverTheBoard:
		reason = ""
	}
	setResult(p, result)
	return c.service.play.SetResult(c.tx, m, matchOutcome(result.Outcome), score, reason)
}

func (c *change) logRuling(r ruling, reason string) error {
	act := boardAct(actResultSet, r.pairing.MatchID, reason)
	describe := func(prefix string, result tournament.Result) {
		act.Details[prefix+"outcome"] = string(cmp.Or(result.Outcome, NotPlayed))
		act.Details[prefix+"score"], act.Details[prefix+"drawn_games"] = scoreText(result), strconv.Itoa(result.DrawnGames)
	}
	if describe("", r.result); r.before.Outcome != "" {
		describe("previous_", r.before)
	}
	switch {
	case r.result.Outcome == "":
		act.Act = actResultCleared
	case r.before.Outcome != "":
		act.Act = actResultCorrected
	case r.result.Forfeit:
		act.Act = actForfeited
	}
	return c.log(act)
}

// scoreText writes a result without words: games won, or + and - for a forfeit.
func scoreText(r tournament.Result) string {
	if r.Forfeit {
		return map[tournament.Outcome]string{tournament.FirstWins: "+/-", tournament.SecondWins: "-/+", tournament.BothLose: "-/-"}[r.Outcome]
	}
	return fmt.Sprintf("%d–%d", r.FirstGames, r.SecondGames)
}

// reconsider looks again at a finished event after a correction, and reopens
// it if a match must be played.
func (c *change) reconsider(somethingReset bool) error {
	c.row.Closed = c.row.Closed && !somethingReset
	toPlay := len(c.openPairings()) > 0
	if !toPlay && (c.isBracket() || c.row.Format == tournament.GroupsKnockout) {
		step, err := c.event().Next()
		if err != nil {
			return err
		}
		toPlay = len(step.Due) > 0
	}
	if toPlay {
		c.row.Status, c.row.FinishedAt, c.row.ChampionID = storage.Active, 0, ""
		return nil
	}
	c.crown()
	return nil
}
