package plans

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/series"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/clubs"
	"github.com/damiera/damiera/internal/people/pupils"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/rounddb"
)

const (
	maxUnfinished    = 20
	maxYearsAhead    = 2
	invitationLength = 10
	shortCodeLength  = 6
	cardKeyLength    = 26
)

// Creations is how fast one organiser may make tournaments.
var Creations = limits.Rate{Name: "tournament", Burst: 20, Every: 5 * time.Minute}

// Create makes a tournament, of which the actor is the organiser.
func (s *Service) Create(ctx context.Context, actor auth.Actor, plan events.Plan) (events.Tournament, error) {
	return s.CreateWith(ctx, actor, plan, func(*running.Change) error { return nil })
}

// CreateWith is Create with more to do in the same transaction.
func (s *Service) CreateWith(ctx context.Context, actor auth.Actor, plan events.Plan, more func(*running.Change) error) (events.Tournament, error) {
	if err := actor.Require(auth.ScopeOrganise); err != nil {
		return events.Tournament{}, err
	}
	t, err := plan.Resolve()
	if err != nil {
		return events.Tournament{}, err
	}
	id := ids.New()
	err = s.DB.WriteLarge(ctx, func(tx *storage.Tx) error {
		if err := s.limitCreation(tx, actor); err != nil {
			return err
		}
		return s.insert(tx, actor, id, t, more)
	})
	if err != nil {
		return events.Tournament{}, err
	}
	return s.reading.Get(ctx, actor, id)
}

// CreateScheduled makes a schedule's tournament, which no quota counts, and returns its id.
func (s *Service) CreateScheduled(tx *storage.Tx, actor auth.Actor, scheduleID string, plan events.Plan) (string, error) {
	t, err := plan.Resolve()
	if err != nil {
		return "", err
	}
	id := ids.New()
	return id, s.insert(tx, actor, id, t, func(c *running.Change) error {
		c.Row.ScheduleID = scheduleID
		return nil
	})
}

func (s *Service) insert(tx *storage.Tx, actor auth.Actor, id string, t events.Terms, more func(*running.Change) error) error {
	code, err := unusedShortCode(tx)
	if err != nil {
		return err
	}
	c := s.NewChange(tx, actor, &state.State{Row: &storage.Tournament{
		ID: id, OwnerID: actor.PlayerID, Status: storage.Pending, CreatedAt: tx.Now.Wall,
		InvitationCode: ids.Random(invitationLength), ShortCode: code, CardKey: ids.Random(cardKeyLength),
	}})
	if err := setTerms(c, t); err != nil {
		return err
	}
	if err := tx.Insert(c.Row); err != nil {
		return err
	}
	if err := tx.Insert(&storage.Organiser{TournamentID: id, PlayerID: actor.PlayerID}); err != nil {
		return err
	}
	if err := more(c); err != nil {
		return err
	}
	return c.Save()
}

func unusedShortCode(tx *storage.Tx) (string, error) {
	for {
		code := ids.Random(shortCodeLength)
		if holder, err := rounddb.TournamentWithCode(tx, code); holder == "" {
			return code, err
		}
	}
}

func (s *Service) limitCreation(tx *storage.Tx, actor auth.Actor) error {
	unfinished, err := tx.CountUnfinishedTournaments(actor.PlayerID)
	if err = cmp.Or(err, s.Limits.Quota("tournaments", unfinished, maxUnfinished)); err != nil {
		return err
	}
	return s.Limits.Take(tx, Creations, actor.PlayerID)
}

// setTerms stores a plan, and sets the alarms for its start.
func setTerms(c *running.Change, t events.Terms) (err error) {
	var startsAt instant.Wall
	if t.Plan.StartsAt != nil {
		startsAt = instant.WallOf(*t.Plan.StartsAt)
		now := c.Tx.Now.Wall
		moved := startsAt != c.Row.StartsAt || startsAt == 0
		if moved && (startsAt <= now || t.Plan.StartsAt.After(now.Time().AddDate(maxYearsAhead, 0, 0))) {
			return fault.Invalid("starts_at", "bad_start_time", "Max", maxYearsAhead)
		}
	}
	if startsAt != c.Row.StartsAt {
		c.Row.Attention = ""
	}
	if t.Plan.ClubID != "" && t.Plan.ClubID != c.Row.ClubID {
		if err := clubs.RequireOfficer(c.Tx.Reader, c.Actor, t.Plan.ClubID); err != nil {
			return err
		}
	}
	if err := pupils.CheckHost(c.Tx.Reader, c.Row, t.Plan.ClubID); err != nil {
		return err
	}
	if err := setPlace(c, t.Plan); err != nil {
		return err
	}
	c.Terms = t
	c.Row.ClubID, c.Row.Visibility = t.Plan.ClubID, cmp.Or(t.Plan.Visibility, storage.Public)
	c.Row.Name, c.Row.Format, c.Row.Settings, c.Row.Rules = t.Plan.Name, t.Plan.Format, t.Settings, t.Rules
	c.Row.StartsAt, c.Row.RemindedAt = startsAt, c.Tx.Now.Wall
	if c.Row.Plan, err = json.Marshal(t.Plan); err != nil || c.Started() {
		return err
	}
	return c.ScheduleAt(running.StartJob, c.ReminderAt(), c.Row.StartsAt)
}

// setPlace comes before the plan is stored. An event that has begun stays where it was, though its club may move.
func setPlace(c *running.Change, plan events.Plan) error {
	if c.Started() && plan.Place == c.Plan.Place && plan.ClubID == c.Row.ClubID {
		return nil
	}
	if c.Row.Place = plan.Place; plan.Place != "" || plan.ClubID == "" {
		return nil
	}
	club, err := c.Tx.Club(plan.ClubID)
	if err == nil {
		c.Row.Place = club.Place
	}
	return err
}

// Copy makes a new tournament with the plan of another, and no start time or timetable.
func (s *Service) Copy(ctx context.Context, actor auth.Actor, id string) (events.Tournament, error) {
	if err := actor.Require(auth.ScopeOrganise); err != nil {
		return events.Tournament{}, err
	}
	row, err := s.DB.Read(ctx).Tournament(id)
	if err != nil {
		return events.Tournament{}, err
	}
	t, err := state.TermsOf(row)
	if err != nil {
		return events.Tournament{}, err
	}
	t.Plan.StartsAt, t.Plan.Hall.Timetable = nil, nil
	if t.Plan.ClubID != "" && clubs.RequireOfficer(s.DB.Read(ctx), actor, t.Plan.ClubID) != nil {
		t.Plan.ClubID, t.Plan.MembersOnly, t.Plan.SeedByClubRating = "", nil, false
	}
	if t.Plan.SeriesID != "" && series.RequireKeeper(s.DB.Read(ctx), actor, t.Plan.SeriesID) != nil {
		t.Plan.SeriesID = ""
	}
	return s.Create(ctx, actor, t.Plan)
}
