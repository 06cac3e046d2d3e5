package swissdesk

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/entries"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/swiss"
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
	Points float64 `json:"points" doc:"In a Swiss, by default only the first bye scores, and none in the last round. In a ladder, as the entrant's value stands."`
}

// requireTrait refuses an act for which the event's format lacks a trait.
func requireTrait(has bool) error {
	if !has {
		return fault.Conflict("swiss_only")
	}
	return nil
}

// EntrantByes returns an entrant's requested byes, with what each will score.
func EntrantByes(snap *reading.Snapshot, handle string) (Byes, error) {
	entry, err := snap.EntryByHandle(handle)
	if err = cmp.Or(requireTrait(snap.Traits().Byes), err); err != nil {
		return Byes{}, err
	}
	return byesOf(snap.State, entry), nil
}

func byesOf(s *state.State, entry *storage.Entry) Byes {
	byes := Byes{FirstRound: s.LastRound() + 1, Rounds: []Bye{}}
	if !state.TakesPart(entry) {
		return byes
	}
	if s.Traits().PlaceValues {
		byes.Rounds = excusedRounds(s, entry, byes.FirstRound)
		return byes
	}
	// The entrant's own byes are all that decide what the next one scores.
	alone := tournament.Event{Settings: s.Row.Settings, Entrants: []tournament.Entrant{state.EntrantOf(entry)}}
	alone.Entrants[0].ByeRounds = slices.DeleteFunc(slices.Clone(entry.ByeRounds), func(r int) bool { return r < byes.FirstRound })
	for _, p := range s.Pairings {
		if !p.Voided && p.FirstID == entry.PlayerID && p.Requested {
			alone.Pairings = append(alone.Pairings, state.PairingOf(p))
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

// excusedRounds scores the absences to come at the entrant's present value.
func excusedRounds(s *state.State, entry *storage.Entry, first int) []Bye {
	byes, points := []Bye{}, 0.0
	for _, row := range s.Ranking() {
		if row.Entrant.ID == entry.PlayerID {
			points = float64(row.Value*s.Settings.ExcusedPercent()) / 100
		}
	}
	for _, round := range slices.Sorted(slices.Values(entry.ByeRounds)) {
		if round >= first && round <= s.Settings.Rounds {
			byes = append(byes, Bye{round, points})
		}
	}
	return byes
}

// SetByes replaces the rounds to come that an entrant will miss. The entrant may
// do it, or a team's captain, or an organiser.
func (s *Service) SetByes(ctx context.Context, actor auth.Actor, id, handle string, rounds []int) error {
	if actor.Require(auth.ScopeOrganise) != nil {
		if err := actor.Require(auth.ScopePlay); err != nil {
			return err
		}
	}
	return s.Act(ctx, actor, id, func(c *running.Change) error {
		entry, err := c.EntryOf(handle)
		if err != nil {
			return err
		}
		own := entry.PlayerID == actor.PlayerID || entry.CaptainID == actor.PlayerID
		if !own || actor.Require(auth.ScopePlay) != nil {
			err = state.RequireOrganiser(c.Tx.Reader, actor, id)
		}
		if err = cmp.Or(err, requireTrait(c.Traits().Byes), c.RequireUnfinished(), state.RefuseMember(entry)); err != nil {
			return err
		}
		if own {
			// Each change is a line of the log, and may pair a held round again.
			if err := s.Limits.Take(c.Tx, entries.EnteringRate, actor.PlayerID); err != nil {
				return err
			}
		}
		return setByes(c, entry, slices.Compact(slices.Sorted(slices.Values(rounds))))
	})
}

func setByes(c *running.Change, entry *storage.Entry, rounds []int) error {
	if !state.TakesPart(entry) {
		return fault.Conflict("already_out")
	}
	byes := byesOf(c.State, entry)
	var earlier []int
	for _, bye := range byes.Rounds {
		earlier = append(earlier, bye.Round)
	}
	texts := make([]string, len(rounds))
	for i, round := range rounds {
		if round < 1 || round > c.Settings.Rounds {
			return fault.CheckRange("rounds", round, 1, c.Settings.Rounds)
		}
		if round < byes.FirstRound {
			return fault.Invalid("rounds", "round_already_paired", "Round", round)
		}
		texts[i] = strconv.Itoa(round)
	}
	switch next := byes.FirstRound; {
	case slices.Equal(rounds, earlier):
		return running.ErrUnchanged
	case (c.Row.DraftEdited || state.Ticked(entry, next)) && slices.Contains(rounds, next) != slices.Contains(earlier, next):
		return fault.Invalid("rounds", "round_already_paired", "Round", next)
	}
	limits := c.Settings.SwissLimits
	limits.Absences = slices.DeleteFunc(slices.Clone(limits.Absences), func(a tournament.Absence) bool {
		return a.Entrant == entry.PlayerID && a.Round >= byes.FirstRound && !slices.Contains(rounds, a.Round)
	})
	setSwissLimits(c, limits)
	// Those of the round being played stay, in case it is amended.
	kept := slices.DeleteFunc(slices.Clone(entry.ByeRounds), func(round int) bool { return round >= byes.FirstRound })
	for _, round := range rounds {
		if !slices.Contains(limits.Absences, tournament.Absence{Entrant: entry.PlayerID, Round: round}) {
			kept = append(kept, round)
		}
	}
	entry.ByeRounds = kept
	line := events.LogLine(events.ActByesChanged, "", "", "rounds", strings.Join(texts, ", "))
	line.PlayerID = entry.PlayerID
	return c.Log(line)
}

func setSwissLimits(c *running.Change, limits tournament.SwissLimits) {
	c.Settings.SwissLimits, c.Row.Settings.SwissLimits = limits, limits
}
