package storage

import (
	"encoding/json"

	"gorm.io/gorm/clause"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage/internal/find"
	"github.com/damiera/damiera/tournament"
)

// Schedule makes a tournament for each of its dates. Its row's lock guards the
// dates too, and is taken before that of any tournament.
type Schedule struct {
	ID, OwnerID    string
	Plan           json.RawMessage `gorm:"serializer:json;not null"`
	ClubID         string
	Visibility     Visibility
	Format         tournament.Format
	Variant, Words string

	FirstStart, TimeZone, Repeat, LastDate string
	DaysAhead                              int

	CheckedAt, DueAt, CreatedAt instant.Wall
	Version                     int64
}

// ScheduleDate is a date that differs from the rule, or whose tournament has been made.
type ScheduleDate struct {
	ScheduleID           string `gorm:"primaryKey"`
	Day                  string `gorm:"primaryKey"`
	Skipped              bool
	MovedTo, Name, Place string
	TournamentID         string
	Problem              DateProblem `gorm:"serializer:json;not null"`
}

// DateProblem is the refusal that kept a date's tournament from being made. Its zero value is none.
type DateProblem struct {
	Code string   `json:"code,omitempty"`
	Key  string   `json:"key,omitempty"`
	Args []string `json:"args,omitempty"`
}

// scheduleInsider is the condition that the actor may see a row of schedules, whatever its visibility.
func scheduleInsider(actor auth.Actor) clause.Expr {
	if actor.Admin {
		return clause.Expr{SQL: "TRUE"}
	}
	return scheduleOf(actor.PlayerID, Officer, Member)
}

// scheduleOf is the condition that a player has one of some roles in a schedule's club, or made one that has no club.
func scheduleOf(playerID string, roles ...Role) clause.Expr {
	return clause.Expr{
		SQL: `(owner_id = ? AND club_id NOT IN (SELECT id FROM clubs)
			OR club_id IN (SELECT club_id FROM memberships WHERE player_id = ? AND role IN ?))`,
		Vars: []any{playerID, playerID, roles},
	}
}

// SchedulesManagedBy lists the ids of the schedules that a player may change.
func (r Reader) SchedulesManagedBy(playerID string) ([]string, error) {
	return find.All[string](r.orm.Table("schedules").Select("id").Where(scheduleOf(playerID, Officer)))
}

// Schedule finds a schedule that the actor may open.
func (r Reader) Schedule(actor auth.Actor, id string) (*Schedule, error) {
	return find.One[Schedule](r.orm.Where("id = ?", id).Where("(visibility <> ? OR ?)", Private, scheduleInsider(actor)), "schedule")
}

// LockSchedule finds a schedule for a change, or returns nil.
func (tx *Tx) LockSchedule(id string) (*Schedule, error) {
	return find.Maybe[Schedule](tx.locking().Where("id = ?", id))
}

// Schedules lists a page of the schedules whose coming tournaments would pass a filter, newest first.
func (r Reader) Schedules(filter TournamentFilter, w paging.Window) ([]*Schedule, error) {
	query := filter.EventSearch.narrow(r.orm.Where("(visibility = ? OR ?)", Public, scheduleInsider(filter.Viewer))).
		Where(&Schedule{ClubID: filter.ClubID, Format: filter.Format})
	if filter.OrganiserID != "" {
		query = query.Where(scheduleOf(filter.OrganiserID, Officer))
	}
	return find.All[*Schedule](find.NewestFirst(query, w))
}

// SchedulesOwnedBy lists a page of a player's schedules, newest first.
func (r Reader) SchedulesOwnedBy(playerID string, w paging.Window) ([]Schedule, error) {
	return find.All[Schedule](find.NewestFirst(r.orm.Where("owner_id = ?", playerID), w))
}

// CountSchedules counts a player's schedules.
func (r Reader) CountSchedules(ownerID string) (int, error) {
	return find.Count(r.orm.Model(&Schedule{}).Where("owner_id = ?", ownerID))
}

// DueSchedules lists the ids of the schedules that have something to do.
func (r Reader) DueSchedules(now instant.Wall) ([]string, error) {
	return find.All[string](r.orm.Table("schedules").Select("id").Where("due_at <= ?", now).Order("due_at"))
}

// WakeSchedulesOf makes a player's schedules due.
func (tx *Tx) WakeSchedulesOf(ownerID string) error {
	return tx.orm.Exec("UPDATE schedules SET due_at = 0 WHERE owner_id = ?", ownerID).Error
}

// DeleteSchedule removes a schedule with its dates.
func (tx *Tx) DeleteSchedule(id string) error {
	if err := tx.orm.Exec("DELETE FROM schedule_dates WHERE schedule_id = ?", id).Error; err != nil {
		return err
	}
	return tx.Delete(&Schedule{ID: id})
}

// ScheduleDates lists the stored dates of some schedules.
func (r Reader) ScheduleDates(scheduleIDs []string) ([]*ScheduleDate, error) {
	return find.AllIn[*ScheduleDate](r.orm, "schedule_id", scheduleIDs)
}

// SkipDateOf marks a tournament's date as skipped, so that it is not made again.
func (tx *Tx) SkipDateOf(tournamentID string) error {
	return tx.orm.Exec("UPDATE schedule_dates SET skipped = TRUE, tournament_id = '' WHERE tournament_id = ?", tournamentID).Error
}

// ScheduledTournaments finds the tournaments of some dates, without their plans.
func (r Reader) ScheduledTournaments(ids []string) ([]*Tournament, error) {
	return find.AllIn[*Tournament](r.orm.Select("id, name, place, status, visibility, entrants, starts_at, started_at"), "id", ids)
}

// UnenteredTournaments lists those made by a schedule whose start has come, and that nobody has entered.
func (r Reader) UnenteredTournaments(now instant.Wall) ([]*Tournament, error) {
	return find.All[*Tournament](r.orm.Where("schedule_id <> '' AND entrants = 0 AND starts_at BETWEEN 1 AND ?", now).
		Where("NOT EXISTS (SELECT 1 FROM entries e WHERE e.tournament_id = tournaments.id AND e.state <> ?)", EntryLeft).
		Where("NOT EXISTS (SELECT 1 FROM pairings p WHERE p.tournament_id = tournaments.id)"))
}

// ScheduledStillWaiting lists the ids of the tournaments of schedules that were due by some time, and have not begun.
func (r Reader) ScheduledStillWaiting(due instant.Wall) ([]string, error) {
	return find.All[string](r.orm.Table("tournaments").Select("id").
		Where("status = ? AND schedule_id <> '' AND attention = '' AND starts_at BETWEEN 1 AND ?", Pending, due))
}

// ActiveOfficers lists the ids of a club's officers who can log in, the longest serving first.
func (r Reader) ActiveOfficers(clubID string) ([]string, error) {
	return find.All[string](r.orm.Raw(`SELECT p.id FROM memberships m JOIN players p ON p.id = m.player_id
		WHERE m.club_id = ? AND m.role = ? AND p.kind = ? AND NOT p.suspended ORDER BY m.since, p.id`, clubID, Officer, Account))
}

// ClubsOfSchedules returns the names and places of the clubs of some schedules, by the clubs' ids.
func (r Reader) ClubsOfSchedules(schedules []*Schedule) (map[string]Club, error) {
	var clubIDs []string
	for _, schedule := range schedules {
		clubIDs = append(clubIDs, schedule.ClubID)
	}
	clubs, err := find.AllIn[Club](r.orm.Select("id, name, place"), "id", clubIDs)
	byID := make(map[string]Club, len(clubs))
	for _, club := range clubs {
		byID[club.ID] = club
	}
	return byID, err
}
