package events

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/swiss"
)

// The acts of a Swiss in the public log.
const (
	actByesChanged   = "byes_changed"
	actPairForbidden = "pair_forbidden"
	actPairAllowed   = "pair_allowed"
	actEditsDropped  = "edits_dropped"
	actImported      = "imported"
)

// Byes are the rounds to come of a Swiss that an entrant has asked to miss.
type Byes struct {
	// FirstRound is past the event's last when every round has been paired.
	FirstRound int   `json:"first_round" doc:"The first round for which a bye can still be asked."`
	Rounds     []Bye `json:"rounds"`
}

// Bye is a round that an entrant will miss.
type Bye struct {
	Round  int     `json:"round"`
	Points float64 `json:"points" doc:"By default only the first bye scores, and none in the last round."`
}

func (s *state) requireSwiss() error {
	if s.row.Format != tournament.Swiss {
		return fault.Conflict("swiss_only")
	}
	return nil
}

// lastRound is the latest round of a Swiss that has been published.
func (s *state) lastRound() (last int) {
	for _, p := range s.pairings {
		if !p.Voided {
			last = max(last, p.Round)
		}
	}
	return last
}

// Byes returns an entrant's requested byes, with what each will score.
func (s *Service) Byes(ctx context.Context, id, handle string) (Byes, error) {
	sc, err := s.show(ctx, id, nil)
	if err != nil {
		return Byes{}, err
	}
	entry, err := sc.entryByHandle(handle)
	if err = cmp.Or(sc.requireSwiss(), err); err != nil {
		return Byes{}, err
	}
	return sc.byesOf(entry), nil
}

func (s *state) byesOf(entry *storage.Entry) Byes {
	byes := Byes{FirstRound: s.lastRound() + 1, Rounds: []Bye{}}
	if !takesPart(entry) {
		return byes
	}
	// The entrant's own byes are all that decide what the next one scores.
	alone := tournament.Event{Settings: s.row.Settings, Entrants: []tournament.Entrant{entrantOf(entry)}}
	alone.Entrants[0].ByeRounds = slices.DeleteFunc(slices.Clone(entry.ByeRounds), func(r int) bool { return r < byes.FirstRound })
	for _, p := range s.pairings {
		if !p.Voided && p.FirstID == entry.PlayerID && p.Requested {
			alone.Pairings = append(alone.Pairings, pairingOf(p))
		}
	}
	record := alone.SwissRecord()
	for round := byes.FirstRound; round <= record.Rounds; round++ {
		if outcome := record.Players[0].Result(round).Outcome; outcome != swiss.Available {
			byes.Rounds = append(byes.Rounds, Bye{round, record.Scoring.Of(outcome).Float()})
		}
	}
	return byes
}

// SetByes replaces the rounds to come that an entrant will miss. The entrant may
// do it, or an organiser.
func (s *Service) SetByes(ctx context.Context, actor auth.Actor, id, handle string, rounds []int) error {
	if actor.Require(auth.ScopeOrganise) != nil {
		if err := actor.Require(auth.ScopePlay); err != nil {
			return err
		}
	}
	return s.act(ctx, actor, id, func(c *change) error {
		entry, err := c.entryOf(handle)
		if err != nil {
			return err
		}
		if entry.PlayerID != actor.PlayerID || actor.Require(auth.ScopePlay) != nil {
			err = requireOrganiser(c.tx.Reader, actor, id)
		}
		if err = cmp.Or(err, c.requireSwiss(), c.requireUnfinished()); err != nil {
			return err
		}
		if entry.PlayerID == actor.PlayerID {
			// Each change is a line of the log, and may pair a held round again.
			if err := s.Limits.Take(c.tx, entering, actor.PlayerID); err != nil {
				return err
			}
		}
		return c.setByes(entry, slices.Compact(slices.Sorted(slices.Values(rounds))))
	})
}

func (c *change) setByes(entry *storage.Entry, rounds []int) error {
	if !takesPart(entry) {
		return fault.Conflict("already_out")
	}
	byes := c.byesOf(entry)
	var earlier []int
	for _, bye := range byes.Rounds {
		earlier = append(earlier, bye.Round)
	}
	texts := make([]string, len(rounds))
	for i, round := range rounds {
		if round < 1 || round > c.settings.Rounds {
			return fault.CheckRange("rounds", round, 1, c.settings.Rounds)
		}
		if round < byes.FirstRound {
			return fault.Invalid("rounds", "round_already_paired", "Round", round)
		}
		texts[i] = strconv.Itoa(round)
	}
	switch next := byes.FirstRound; {
	case slices.Equal(rounds, earlier):
		return errUnchanged
	case c.row.DraftEdited && slices.Contains(rounds, next) != slices.Contains(earlier, next):
		return fault.Invalid("rounds", "round_already_paired", "Round", next)
	}
	limits := c.settings.SwissLimits
	limits.Absences = slices.DeleteFunc(slices.Clone(limits.Absences), func(a tournament.Absence) bool {
		return a.Entrant == entry.PlayerID && a.Round >= byes.FirstRound && !slices.Contains(rounds, a.Round)
	})
	c.setSwissLimits(limits)
	// Those of the round being played stay, in case it is amended.
	kept := slices.DeleteFunc(slices.Clone(entry.ByeRounds), func(round int) bool { return round >= byes.FirstRound })
	for _, round := range rounds {
		if !slices.Contains(limits.Absences, tournament.Absence{Entrant: entry.PlayerID, Round: round}) {
			kept = append(kept, round)
		}
	}
	entry.ByeRounds = kept
	line := boardAct(actByesChanged, "", "", "rounds", strings.Join(texts, ", "))
	line.PlayerID = entry.PlayerID
	return c.log(line)
}

func (c *change) setSwissLimits(limits tournament.SwissLimits) {
	c.settings.SwissLimits, c.row.Settings.SwissLimits = limits, limits
}

// seedByRating moves a latecomer to a Swiss up to the pairing number that their
// rating earns, as FIDE's rules ask (C.04.2, Article 2.4).
func (c *change) seedByRating(latecomer *storage.Entry) {
	if c.row.Format != tournament.Swiss || c.plan.Seeding != tournament.ByRating {
		return
	}
	field := c.entriesIn(storage.EntryDrawn)
	for _, entry := range field {
		if entry.Rating < latecomer.Rating {
			latecomer.Seed = min(latecomer.Seed, entry.Seed)
		}
	}
	for _, entry := range field {
		if entry.PlayerID != latecomer.PlayerID && entry.Seed >= latecomer.Seed {
			c.editEntry(entry).Seed++
		}
	}
}
