package schedules

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
)

// keptFor is how long a date is remembered, and a schedule that has no more.
const keptFor = 30 * events.Day

func (s *Service) advanceDue(ctx context.Context) error {
	due, err := s.DB.Read(ctx).DueSchedules(s.DB.Estimate().Wall)
	for _, id := range due {
		err = errors.Join(err, s.advance(ctx, id))
	}
	return err
}

// dateRefused undoes the transaction in which a date's tournament was refused.
type dateRefused struct {
	day     string
	version int64
	refusal *fault.Error
}

func (e *dateRefused) Error() string { return e.day + ": " + e.refusal.Error() }

// advance makes the tournaments that are due. A date that is refused is marked, and the others go on.
func (s *Service) advance(ctx context.Context, id string) error {
	for {
		err := s.whileDue(ctx, id, s.makeDue)
		refused, isRefusal := errors.AsType[*dateRefused](err)
		if !isRefusal {
			return err
		}
		if err := s.whileDue(ctx, id, func(tx *storage.Tx, sch *schedule) error { return s.noteProblem(tx, sch, refused) }); err != nil {
			return err
		}
	}
}

// whileDue acts on a locked schedule, unless another server has been first.
func (s *Service) whileDue(ctx context.Context, id string, act func(*storage.Tx, *schedule) error) error {
	return s.DB.Write(ctx, func(tx *storage.Tx) error {
		row, err := tx.LockSchedule(id)
		if err != nil || row == nil || row.DueAt > tx.Now.Wall {
			return err
		}
		sch, err := loadOne(tx.Reader, row)
		if err != nil {
			return err
		}
		return act(tx, sch)
	})
}

func (s *Service) makeDue(tx *storage.Tx, sch *schedule) error {
	author, err := s.settleAuthor(tx, sch)
	if err != nil {
		return err
	}
	if author.Kind != storage.Account {
		return s.end(tx, auth.Actor{}, sch)
	}
	if err := s.closePast(tx, sch); err != nil {
		return err
	}
	now := tx.Now.Wall.Time()
	coming := sch.after(now)
	if len(coming) == 0 && len(sch.between(now.Add(-keptFor), now)) == 0 {
		return tx.DeleteSchedule(sch.row.ID)
	}
	sch.row.DueAt = tx.Now.Wall.Add(keptFor)
	for _, d := range slices.DeleteFunc(coming, func(d date) bool { return !d.awaited() }) {
		if opens := sch.opens(d.start); opens.After(now) {
			sch.row.DueAt = min(sch.row.DueAt, instant.WallOf(opens))
			break
		}
		if err := s.makeEvent(tx, sch, author, d); err != nil {
			return err
		}
	}
	return tx.Update(sch.row)
}

func (s *Service) makeEvent(tx *storage.Tx, sch *schedule, author *storage.Player, d date) (err error) {
	if author.Suspended {
		err = fault.Forbidden("author_suspended")
	} else {
		actor := auth.Actor{PlayerID: author.ID, Username: author.Handle, Admin: author.Admin, Scopes: auth.AllScopes()}
		d.TournamentID, err = s.plans.CreateScheduled(tx, actor, sch.row.ID, sch.planFor(d))
	}
	if err == nil {
		return sch.put(tx, d)
	}
	if refusal := fault.From(err); refusal.Kind != fault.KindInternal && refusal.Kind != fault.KindUnavailable {
		return &dateRefused{d.Day, sch.row.Version, refusal}
	}
	return err
}

func (s *Service) noteProblem(tx *storage.Tx, sch *schedule, refused *dateRefused) error {
	d, exists := sch.dateOn(refused.day)
	if !exists || !d.awaited() || sch.row.Version != refused.version {
		return nil
	}
	if refused.refusal.Field == "series_id" {
		return s.leaveSeries(tx, sch)
	}
	d.Problem = storage.DateProblem{Code: refused.refusal.Code, Key: refused.refusal.Key}
	for _, arg := range refused.refusal.Args {
		d.Problem.Args = append(d.Problem.Args, fmt.Sprint(arg))
	}
	if err := sch.put(tx, d); err != nil {
		return err
	}
	return s.tellManagers(tx, sch, "schedule_failed")
}

// leaveSeries lets the events go on when their series is full, gone or out of the author's hands.
func (s *Service) leaveSeries(tx *storage.Tx, sch *schedule) error {
	sch.plan.SeriesID = ""
	sch.row.Version++
	if err := sch.set(sch.plan, sch.rule); err != nil {
		return err
	}
	if err := tx.Update(sch.row); err != nil {
		return err
	}
	return s.tellManagers(tx, sch, "schedule_left_series")
}

// closePast tells of the dates that went by while no server ran, and forgets old ones.
func (s *Service) closePast(tx *storage.Tx, sch *schedule) error {
	now := tx.Now.Wall.Time()
	missed := slices.ContainsFunc(sch.between(sch.row.CheckedAt.Time(), now), date.awaited)
	sch.row.CheckedAt = max(sch.row.CheckedAt, tx.Now.Wall)
	old := now.Add(-keptFor)
	for _, d := range sch.storedDates() {
		// A date that was brought forward is remembered until its usual day has passed too.
		if d.start.Before(old) && d.Day < old.Format(time.DateOnly) {
			if err := sch.drop(tx, d); err != nil {
				return err
			}
		}
	}
	if !missed {
		return nil
	}
	return s.tellManagers(tx, sch, "schedule_missed")
}

// settleAuthor returns the schedule's author. If they can no longer act for its
// club, another officer takes their place.
func (s *Service) settleAuthor(tx *storage.Tx, sch *schedule) (*storage.Player, error) {
	author, err := tx.Player(sch.row.OwnerID)
	if err != nil || author.Admin && author.Kind == storage.Account && !author.Suspended {
		return author, err
	}
	officers, err := tx.ActiveOfficers(sch.row.ClubID)
	if err != nil || len(officers) == 0 || slices.Contains(officers, author.ID) {
		return author, err
	}
	sch.row.OwnerID = officers[0]
	if err := s.tell(tx, sch, "schedule_inherited", officers[0]); err != nil {
		return nil, err
	}
	return tx.Player(officers[0])
}

func (s *Service) tellManagers(tx *storage.Tx, sch *schedule, code string) error {
	managers, err := tx.ActiveOfficers(sch.row.ClubID)
	if err != nil {
		return err
	}
	if len(managers) == 0 {
		managers = []string{sch.row.OwnerID}
	}
	return s.tell(tx, sch, code, managers...)
}

func (s *Service) tell(tx *storage.Tx, sch *schedule, code string, playerIDs ...string) error {
	return s.Notify(tx, storage.Notice{Code: code, Args: map[string]string{"Name": sch.plan.Name}, Link: events.SchedulePath(sch.row.ID)}, playerIDs...)
}
