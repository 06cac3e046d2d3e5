package storage

import (
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage/internal/find"
)

// Job is work that must happen at or after RunAt, whichever process is alive.
type Job struct {
	ID       string
	Kind     string
	Subject  string
	RunAt    instant.Wall
	Attempts int
}

// DueJobs lists up to limit jobs whose time has come, oldest first.
func (r Reader) DueJobs(now instant.Wall, limit int) ([]Job, error) {
	return find.All[Job](r.orm.Where("run_at <= ?", now).Order("run_at").Limit(limit))
}

// DueJobsOf is DueJobs for one kind, without some subjects.
func (r Reader) DueJobsOf(kind string, except []string, now instant.Wall, limit int) ([]Job, error) {
	query := r.orm.Where("kind = ? AND run_at <= ?", kind, now)
	if len(except) > 0 {
		query = query.Where("subject NOT IN ?", except)
	}
	return find.All[Job](query.Order("run_at").Limit(limit))
}

// ClaimJobs takes every due job of a kind and subject until the given time,
// when they are due again unless they have been finished.
func (tx *Tx) ClaimJobs(kind, subject string, until instant.Wall) ([]Job, error) {
	return find.All[Job](tx.orm.Raw(`UPDATE jobs SET run_at = ?, attempts = attempts + 1
		WHERE kind = ? AND subject = ? AND run_at <= ? RETURNING *`, until, kind, subject, tx.Now.Wall))
}

// PostponeJobs changes when jobs are next due.
func (tx *Tx) PostponeJobs(ids []string, until instant.Wall) error {
	return tx.orm.Exec("UPDATE jobs SET run_at = ? WHERE id IN ?", until, ids).Error
}

// FinishJobs removes jobs.
func (tx *Tx) FinishJobs(ids []string) error {
	return tx.orm.Exec("DELETE FROM jobs WHERE id IN ?", ids).Error
}

// DropJobs removes every job of a subject.
func (tx *Tx) DropJobs(subject string) error {
	return tx.orm.Exec("DELETE FROM jobs WHERE subject = ?", subject).Error
}
