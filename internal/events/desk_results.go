package events

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/fault"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
)

const maxTypedGames = 200

// ResultInput is a match's result as an organiser gives it.
type ResultInput struct {
	Outcome     tournament.Outcome `json:"outcome,omitempty" enum:"first,second,draw,both_lose" doc:"If absent, the games decide."`
	FirstGames  int                `json:"first_games,omitempty" doc:"Without any games, the plainest score that fits the outcome."`
	SecondGames int                `json:"second_games,omitempty"`
	DrawnGames  int                `json:"drawn_games,omitempty"`
	Forfeit     bool               `json:"forfeit,omitempty" doc:"The match is awarded, and the games played keep their score."`
	Confirm     bool               `json:"confirm,omitempty" doc:"Needed if the result resets later matches."`
	Reason      string             `json:"reason,omitempty"`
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

// resultFor completes what an organiser typed.
func (s *state) resultFor(p *storage.Pairing, in ResultInput) (tournament.Result, error) {
	r := tournament.Result{
		Outcome: in.Outcome, FirstGames: in.FirstGames, SecondGames: in.SecondGames, DrawnGames: in.DrawnGames,
		Forfeit: in.Forfeit || in.Outcome == tournament.BothLose,
	}
	scored := r.FirstGames != 0 || r.SecondGames != 0 || r.DrawnGames != 0
	if r.Outcome == "" && scored {
		byLead := []tournament.Outcome{tournament.SecondWins, tournament.Drawn, tournament.FirstWins}
		r.Outcome = byLead[1+cmp.Compare(r.FirstGames, r.SecondGames)]
	}
	err := cmp.Or(
		fault.CheckChoice("outcome", r.Outcome, tournament.FirstWins, tournament.SecondWins, tournament.Drawn, tournament.BothLose),
		fault.CheckRange("first_games", r.FirstGames, 0, maxTypedGames),
		fault.CheckRange("second_games", r.SecondGames, 0, maxTypedGames),
		fault.CheckRange("drawn_games", r.DrawnGames, 0, maxTypedGames))
	if r.Forfeit && r.Outcome == tournament.Drawn {
		err = cmp.Or(err, error(fault.Invalid("outcome", "bad_result")))
	}
	if scored || r.Forfeit {
		return r, err
	}
	rules := s.rulesFor(p.Stage, p.ToFinal)
	won, drawn := min(rules.Wins, cmp.Or(rules.MaxGames, rules.Wins)), max(1, rules.MaxGames)
	if s.plan.CountGames && !p.Stage.NeedsWinner() {
		won = rules.MaxGames
	}
	switch r.Outcome {
	case tournament.FirstWins:
		r.FirstGames = won
	case tournament.SecondWins:
		r.SecondGames = won
	default:
		r.DrawnGames = drawn
	}
	return r, err
}

// ruling is a checked result, with what it would reset.
type ruling struct {
	pairing *storage.Pairing
	result  tournament.Result
	resets  []tournament.Pairing
	// undone are the resets that are real matches.
	undone []*storage.Pairing
}

func (s *state) rule(matchID string, in ResultInput) (r ruling, err error) {
	if err := s.require(storage.Active, storage.Paused, storage.Finished); err != nil {
		return r, err
	}
	if r.pairing, err = s.counted(matchID); err != nil {
		return r, err
	}
	if r.result, err = s.resultFor(r.pairing, in); err != nil {
		return r, err
	}
	event, err := s.event().WithResult(slotOf(r.pairing), r.result)
	if errors.Is(err, tournament.ErrNeedsWinner) {
		return r, fault.Invalid("outcome", "needs_winner")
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
	return r, nil
}

// PreviewResult returns the matches that SetResult would reset.
func (s *Service) PreviewResult(ctx context.Context, actor auth.Actor, id, matchID string, in ResultInput) ([]Pairing, error) {
	sc, err := s.showToOrganiser(ctx, actor, id)
	if err != nil {
		return nil, err
	}
	r, err := sc.rule(matchID, in)
	return sc.pairingViews(r.undone), err
}

func (s *Service) showToOrganiser(ctx context.Context, actor auth.Actor, id string) (*scene, error) {
	if err := requireOrganiser(s.DB.Read(ctx), actor, id); err != nil {
		return nil, err
	}
	return s.show(ctx, id, nil)
}

// SetResult types in a result, forfeits one side or both, or corrects a result.
// Bracket matches that depended on the old one are reset; ratings never change.
func (s *Service) SetResult(ctx context.Context, actor auth.Actor, id, matchID string, in ResultInput) error {
	return s.organise(ctx, actor, id, func(c *change) error {
		r, err := c.rule(matchID, in)
		if err != nil {
			return err
		}
		if len(r.undone) > 0 && !in.Confirm {
			matchIDs := make([]string, len(r.undone))
			for i, p := range r.undone {
				matchIDs[i] = p.MatchID
			}
			return fault.Conflict("confirm_reset", "Count", len(matchIDs)).With("resets", matchIDs)
		}
		before := pairingOf(r.pairing).Result
		p := c.editPairing(r.pairing)
		err = c.withMatch(p, func(_ *storage.Tx, m *storage.Match) error { return c.record(p, m, r.result) })
		if err = cmp.Or(err, c.logResult(p, before, in.Reason)); err != nil {
			return err
		}
		if err := c.reset(r.resets); err != nil || c.row.Status != storage.Finished {
			return err
		}
		return c.reconsider(len(r.resets) > 0)
	})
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

func (c *change) logResult(p *storage.Pairing, before tournament.Result, reason string) error {
	act := storage.DeskAct{Act: actResultSet, MatchID: p.MatchID, Text: reason}
	act.Details = map[string]string{"outcome": string(p.Outcome), "score": scoreText(pairingOf(p).Result)}
	if before.Outcome != "" {
		act.Act = actResultCorrected
		act.Details["previous_outcome"], act.Details["previous_score"] = string(before.Outcome), scoreText(before)
	} else if p.Forfeit {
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
// it if a bracket match must now be played.
func (c *change) reconsider(somethingReset bool) error {
	c.row.Closed = c.row.Closed && !somethingReset
	if c.isBracket() || c.row.Format == tournament.GroupsKnockout {
		step, err := c.event().Next()
		if err != nil {
			return err
		}
		if len(step.Due) > 0 {
			c.row.Status, c.row.FinishedAt, c.row.ChampionID = storage.Active, 0, ""
			return nil
		}
	}
	c.crown()
	return nil
}
