package events

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/storage"
)

const (
	maxUnfinished    = 20
	maxYearsAhead    = 2
	invitationLength = 10
)

var creations = limits.Rate{Name: "tournament", Burst: 20, Every: 5 * time.Minute}

// Create makes a tournament, of which the actor is the organiser.
func (s *Service) Create(ctx context.Context, actor auth.Actor, plan Plan) (Tournament, error) {
	return s.create(ctx, actor, plan, func(*change) error { return nil })
}

// create is Create with more to do in the same transaction.
func (s *Service) create(ctx context.Context, actor auth.Actor, plan Plan, more func(*change) error) (Tournament, error) {
	if err := actor.Require(auth.ScopeOrganise); err != nil {
		return Tournament{}, err
	}
	t, err := plan.resolve()
	if err != nil {
		return Tournament{}, err
	}
	id := ids.New()
	err = s.DB.Write(ctx, func(tx *storage.Tx) error {
		if err := s.limitCreation(tx, actor); err != nil {
			return err
		}
		c := s.newChange(tx, actor, &state{row: &storage.Tournament{
			ID: id, OwnerID: actor.PlayerID, Status: storage.Pending, CreatedAt: tx.Now.Wall,
			InvitationCode: ids.Random(invitationLength),
		}})
		if err := c.setTerms(t); err != nil {
			return err
		}
		if err := tx.Insert(c.row); err != nil {
			return err
		}
		if err := tx.Insert(&storage.Organiser{TournamentID: id, PlayerID: actor.PlayerID}); err != nil {
			return err
		}
		if err := more(c); err != nil {
			return err
		}
		return c.save()
	})
	if err != nil {
		return Tournament{}, err
	}
	return s.Get(ctx, actor, id)
}

func (s *Service) limitCreation(tx *storage.Tx, actor auth.Actor) error {
	unfinished, err := tx.CountUnfinishedTournaments(actor.PlayerID)
	if err = cmp.Or(err, s.Limits.Quota("tournaments", unfinished, maxUnfinished)); err != nil {
		return err
	}
	return s.Limits.Take(tx, creations, actor.PlayerID)
}

// setTerms stores a plan, and sets the alarms for its start.
func (c *change) setTerms(t terms) (err error) {
	var startsAt instant.Wall
	if t.plan.StartsAt != nil {
		startsAt = instant.WallOf(*t.plan.StartsAt)
		now := c.tx.Now.Wall
		moved := startsAt != c.row.StartsAt || startsAt == 0
		if moved && (startsAt <= now || t.plan.StartsAt.After(now.Time().AddDate(maxYearsAhead, 0, 0))) {
			return fault.Invalid("starts_at", "bad_start_time", "Max", maxYearsAhead)
		}
	}
	if startsAt != c.row.StartsAt {
		c.row.Attention = ""
	}
	c.terms = t
	c.row.Name, c.row.Format, c.row.Settings, c.row.Rules = t.plan.Name, t.plan.Format, t.settings, t.rules
	c.row.StartsAt, c.row.RemindedAt = startsAt, c.tx.Now.Wall
	if c.row.Plan, err = json.Marshal(t.plan); err != nil || c.started() {
		return err
	}
	return c.scheduleAt(startJob, c.reminderAt(), c.row.StartsAt)
}

// scheduleAt runs a job of the tournament at each of some times that is still to come.
func (c *change) scheduleAt(kind string, times ...instant.Wall) error {
	done := map[instant.Wall]bool{}
	for _, at := range times {
		if at > c.tx.Now.Wall && !done[at] {
			done[at] = true
			if err := c.service.Jobs.Schedule(c.tx, kind, c.row.ID, at); err != nil {
				return err
			}
		}
	}
	return nil
}

// Update replaces a tournament's plan. After the draw, only what cannot alter
// a result may differ.
func (s *Service) Update(ctx context.Context, actor auth.Actor, id string, plan Plan, guards ...Guard) error {
	return s.organise(ctx, actor, id, func(c *change) error {
		t, err := plan.resolve()
		if err = cmp.Or(c.pass(guards), err); err != nil {
			return err
		}
		if t, err = c.checkUpdate(t); err != nil {
			return err
		}
		if err := c.noteName(t.plan.Name); err != nil {
			return err
		}
		if err := c.setTerms(t); err != nil {
			return err
		}
		return cmp.Or(c.fillPlaces(), c.log(storage.DeskAct{Act: actChanged}))
	})
}

func (c *change) checkUpdate(t terms) (terms, error) {
	t.settings.SwissLimits = c.settings.SwissLimits // They name entrants, and have acts of their own.
	switch taken := c.placesTaken(); {
	case c.row.Status == storage.Cancelled:
		return t, c.requireUnfinished()
	case t.capacity() < taken:
		return t, fault.Invalid("max_entrants", "below_entrants", "Count", taken)
	case c.row.Status != storage.Pending && t.fixed() != c.fixed():
		return t, fault.Conflict("plan_fixed")
	case c.plan.OverTheBoard != t.plan.OverTheBoard && len(c.entriesIn(storage.EntryEntered)) > 0:
		// Guests could not play online, nor computers in a room.
		return t, fault.Invalid("over_the_board", "venue_fixed")
	}
	if c.started() {
		t.plan.StartsAt = c.plan.StartsAt
	}
	return t, nil
}

// fixed is the part of the terms that the draw settles, with its defaults
// filled in, so that saying a default aloud is no change.
func (t terms) fixed() string {
	encoded, _ := json.Marshal([]any{ // Plain values always encode.
		t.settings, t.rules, t.openingRules(), append([]LongerMatch{}, t.plan.LongerMatches...),
		t.plan.SharedOpening, t.plan.ArenaMinutes, t.plan.OverTheBoard, t.plan.DaysPerRound,
	})
	return string(encoded)
}

// Copy makes a new tournament with the plan of another, and no start time.
func (s *Service) Copy(ctx context.Context, actor auth.Actor, id string) (Tournament, error) {
	if err := actor.Require(auth.ScopeOrganise); err != nil {
		return Tournament{}, err
	}
	row, err := s.DB.Read(ctx).Tournament(id)
	if err != nil {
		return Tournament{}, err
	}
	t, err := termsOf(row)
	if err != nil {
		return Tournament{}, err
	}
	t.plan.StartsAt = nil
	return s.Create(ctx, actor, t.plan)
}
