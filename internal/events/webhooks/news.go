package webhooks

import (
	"encoding/json"

	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/webhookdb"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
)

// The types of message, besides "result." with a play.ResultKind and "tournament." with a status that is over.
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
		if err := s.plan(tx, hook); err != nil {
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
	for i, p := range c.Pairings {
		var before *storage.Pairing
		if i < len(c.Before.Pairings) {
			before = c.Before.Pairings[i]
		}
		if p == before {
			continue
		}
		if key := state.RoundOf(state.SlotOf(p)); counts(p) != counts(before) && !touched[key] {
			touched[key], rounds = true, append(rounds, key)
		}
		if before == nil {
			ofNewMatches = append(ofNewMatches, resultNews(nil, p)...)
		} else {
			all = append(all, resultNews(before, p)...)
		}
	}
	all = append(append(all, roundNews(c.Before, rounds)...), ofNewMatches...)
	if c.Row.Status.Over() && (c.Row.Status != c.Before.Row.Status || len(all) > 0 && c.Row.ChampionID != c.Before.Row.ChampionID) {
		all = append(all, news{kind: "tournament." + string(c.Row.Status)})
	}
	return all
}

// counts reports whether a pairing is a match of two that stands.
func counts(p *storage.Pairing) bool { return p != nil && !p.Voided && p.SecondID != "" }

func resultOf(p *storage.Pairing) result {
	if !counts(p) || p.Outcome == "" {
		return result{}
	}
	return result{state.MatchOutcome(p.Outcome), p.FirstGames, p.SecondGames, p.DrawnGames, p.Forfeit}
}

func resultNews(before, p *storage.Pairing) []news {
	was, is := resultOf(before), resultOf(p)
	if was == is {
		return nil
	}
	kind, f := play.Corrected, facts{Stage: p.Stage, Group: p.GroupNumber, Round: p.Round, Board: p.Board, MatchID: p.MatchID, Result: &is}
	if was.Outcome == "" {
		kind = play.Recorded
	} else if is.Outcome == "" {
		kind, f.Result = play.Retracted, nil
	}
	return []news{{"result." + string(kind), f}}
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
