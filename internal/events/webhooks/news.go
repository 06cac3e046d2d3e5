package webhooks

import (
	"cmp"
	"encoding/json"
	"iter"

	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/webhookdb"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
)

// The types of message, besides "result." and "encounter." with a play.ResultKind, and "tournament." with a status that is over.
const (
	roundPublished = "round.published"
	roundChanged   = "round.changed"
	testMessage    = "webhook.test"
)

// facts are what a message stores. Names are added as it is sent, so an erased one is kept nowhere.
type facts struct {
	Version int64            `json:"version"`
	Stage   tournament.Stage `json:"stage,omitempty"`
	Group   int              `json:"group,omitempty"`
	Round   int              `json:"round,omitempty"`
	Board   int              `json:"board,omitempty"`
	MatchID string           `json:"match_id,omitempty"`
	Result  *result          `json:"result,omitempty"`

	EncounterID string    `json:"encounter_id,omitempty"`
	TeamBoard   int       `json:"team_board,omitempty"`
	BoardPoints []float64 `json:"board_points,omitempty"`
}

type result struct {
	Outcome     match.Outcome `json:"outcome"`
	FirstGames  int           `json:"first_games"`
	SecondGames int           `json:"second_games"`
	DrawnGames  int           `json:"drawn_games"`
	Forfeit     bool          `json:"forfeit"`
}

type news struct {
	kind string
	facts
}

// announce stores a change's news for each webhook of its tournament.
func (s *Service) announce(tx *storage.Tx, c *running.Change) error {
	all := newsOf(c)
	if len(all) == 0 {
		return nil
	}
	hooks, err := webhookdb.LockOf(tx, c.Row.ID)
	for _, hook := range hooks {
		if hook.Stopped != "" {
			continue
		}
		deliveries := make([]*webhookdb.Delivery, len(all))
		for i, n := range all {
			n.Version = c.Row.Version
			deliveries[i] = n.deliveryTo(tx, hook)
		}
		if err := tx.Insert(deliveries); err != nil {
			return err
		}
		if err := cmp.Or(s.Jobs.Drop(tx, hook.ID), s.Jobs.Schedule(tx, deliverJob, hook.ID, tx.Now.Wall)); err != nil {
			return err
		}
	}
	return err
}

func (n news) deliveryTo(tx *storage.Tx, hook *webhookdb.Webhook) *webhookdb.Delivery {
	encoded, _ := json.Marshal(n.facts) // Strings and numbers always encode.
	return &webhookdb.Delivery{
		ID: "msg_" + ids.New(), WebhookID: hook.ID, Type: n.kind, Facts: string(encoded), DueAt: tx.Now.Wall, CreatedAt: tx.Now.Wall,
	}
}

// newsOf tells a change in the order of its causes: results, the rounds that
// follow from them, the results with which those begin, and the end.
func newsOf(c *running.Change) []news {
	var all, ofNewMatches []news
	var rounds []state.RoundKey
	touched := map[state.RoundKey]bool{}
	for before, p := range changedPairings(c) {
		if key := state.RoundOf(state.SlotOf(p)); counts(p) != counts(before) && !touched[key] {
			touched[key], rounds = true, append(rounds, key)
		}
		if before == nil || state.AwaitsLineUps(before) {
			ofNewMatches = append(ofNewMatches, resultNews(c, before, p)...)
		} else {
			all = append(all, resultNews(c, before, p)...)
		}
	}
	all = append(append(all, roundNews(c.Before, rounds)...), ofNewMatches...)
	if c.Row.Status.Over() && (c.Row.Status != c.Before.Row.Status || len(all) > 0 && c.Row.ChampionID != c.Before.Row.ChampionID) {
		all = append(all, news{kind: "tournament." + string(c.Row.Status)})
	}
	return all
}

// changedPairings yields each as it was, or nil, and as it is. Boards come before their encounters.
func changedPairings(c *running.Change) iter.Seq2[*storage.Pairing, *storage.Pairing] {
	return func(yield func(before, p *storage.Pairing) bool) {
		for _, rows := range [][2][]*storage.Pairing{{c.Before.TeamBoards, c.TeamBoards}, {c.Before.Pairings, c.Pairings}} {
			for i, p := range rows[1] {
				var before *storage.Pairing
				if i < len(rows[0]) {
					before = rows[0][i]
				}
				if p != before && !yield(before, p) {
					return
				}
			}
		}
	}
}

// counts reports whether a pairing is a match of two that stands.
func counts(p *storage.Pairing) bool { return p != nil && !p.Voided && p.SecondID != "" }

func resultOf(p *storage.Pairing) result {
	if !counts(p) || p.Outcome == "" {
		return result{}
	}
	return result{state.MatchOutcome(p.Outcome), p.FirstGames, p.SecondGames, p.DrawnGames, p.Forfeit}
}

func resultNews(c *running.Change, before, p *storage.Pairing) []news {
	was, is := resultOf(before), resultOf(p)
	subject, f := "result.", facts{
		Stage: p.Stage, Group: p.GroupNumber, Round: p.Round, Board: p.Board, MatchID: p.MatchID, Result: &is,
		EncounterID: p.EncounterID, TeamBoard: p.TeamBoard,
	}
	same := was == is
	if c.IsEncounter(p) {
		subject, f.EncounterID = "encounter.", p.MatchID
		if points := c.ScoreOf(p).Points; is.Outcome != "" {
			f.BoardPoints, same = points[:], same && points == c.Before.ScoreOf(p).Points
		}
	}
	if same {
		return nil
	}
	kind := play.Corrected
	if was.Outcome == "" {
		kind = play.Recorded
	} else if is.Outcome == "" {
		kind, f.Result = play.Retracted, nil
	}
	return []news{{subject + string(kind), f}}
}

func roundNews(before *state.State, rounds []state.RoundKey) (all []news) {
	if len(rounds) == 0 {
		return nil
	}
	known := map[state.RoundKey]bool{}
	for _, p := range before.Pairings {
		if counts(p) {
			known[state.RoundOf(state.SlotOf(p))] = true
		}
	}
	for _, key := range rounds {
		n := news{roundPublished, facts{Stage: key.Stage, Round: key.Round}}
		if known[key] {
			n.kind = roundChanged
		}
		all = append(all, n)
	}
	return all
}
