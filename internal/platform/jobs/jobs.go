// Package jobs runs durable work. A job is stored in the transaction that
// makes it necessary, and is retried by any process until its handler succeeds.
package jobs

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
)

const (
	pollEvery = 250 * time.Millisecond
	// lease is how long the job of a killed process waits for another.
	lease          = 5 * time.Second
	maxBackoff     = time.Minute
	workersPerKind = 4
	// maxDue is how many jobs one query reads.
	maxDue = 200
)

// Handler does whatever is due for a subject. It may be called again, or by
// two processes at once, so it decides from what is stored.
type Handler func(ctx context.Context, subject string) error

type work struct{ kind, subject string }

// Queue is one process's share of the jobs.
type Queue struct {
	db       *storage.DB
	log      *slog.Logger
	handlers map[string]Handler
	// widths are the most jobs of each kind that run at once.
	widths map[string]int
	wake   chan struct{}

	mu      sync.Mutex
	idle    *sync.Cond
	running map[work]bool
	workers map[string]int
}

// New returns a queue without handlers.
func New(db *storage.DB, log *slog.Logger) *Queue {
	q := &Queue{
		db: db, log: log, handlers: map[string]Handler{}, widths: map[string]int{}, wake: make(chan struct{}, 1),
		running: map[work]bool{}, workers: map[string]int{},
	}
	q.idle = sync.NewCond(&q.mu)
	return q
}

// Handle sets the handler of a kind, before the queue runs. Kinds are stored, so they keep their names.
func (q *Queue) Handle(kind string, handler Handler) { q.HandleWide(kind, workersPerKind, handler) }

// HandleWide is Handle with more workers, for a kind that mostly waits for other servers.
func (q *Queue) HandleWide(kind string, workers int, handler Handler) {
	q.handlers[kind], q.widths[kind] = handler, workers
}

// Schedule stores a job that is due at the given time, or at once for 0. Due
// jobs of one kind and subject are served by a single call.
func (q *Queue) Schedule(tx *storage.Tx, kind, subject string, at instant.Wall) error {
	return q.ScheduleEach(tx, kind, []string{subject}, at)
}

// ScheduleEach is Schedule for one or more subjects.
func (q *Queue) ScheduleEach(tx *storage.Tx, kind string, subjects []string, at instant.Wall) error {
	if at <= tx.Now.Wall {
		tx.AfterCommit(q.nudge)
	}
	jobs := make([]storage.Job, len(subjects))
	for i, subject := range subjects {
		jobs[i] = storage.Job{ID: ids.New(), Kind: kind, Subject: subject, RunAt: at}
	}
	return tx.Insert(jobs)
}

// Drop removes the jobs of a subject that is being deleted.
func (q *Queue) Drop(tx *storage.Tx, subject string) error { return tx.DropJobs(subject) }

func (q *Queue) nudge() {
	select {
	case q.wake <- struct{}{}:
	default:
	}
}

// Run serves jobs until ctx ends, and then waits for those in hand.
func (q *Queue) Run(ctx context.Context) {
	defer q.waitIdle()
	poll := time.NewTicker(pollEvery)
	defer poll.Stop()
	for {
		if _, err := q.dispatch(ctx); err != nil {
			q.report(ctx, work{}, err)
		}
		select {
		case <-ctx.Done():
			return
		case <-poll.C:
		case <-q.wake:
		}
	}
}

// Drain returns once no job is due or in hand.
func (q *Queue) Drain(ctx context.Context) error {
	for {
		due, err := q.dispatch(ctx)
		if busy := q.waitIdle(); err != nil || due == 0 && !busy {
			return err
		}
	}
}

func (q *Queue) waitIdle() (wasBusy bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(q.running) > 0 {
		wasBusy = true
		q.idle.Wait()
	}
	return wasBusy
}

// dispatch starts what it has room for, and returns how many jobs were due.
func (q *Queue) dispatch(ctx context.Context) (due int, err error) {
	// The lock keeps Drain from missing a job that ends, and adds another, during the query.
	q.mu.Lock()
	defer q.mu.Unlock()
	jobs, err := q.due(q.db.Read(ctx))
	for _, job := range jobs {
		// A kind without a handler belongs to a later version running beside this one.
		if q.handlers[job.Kind] == nil {
			continue
		}
		due++
		if w := (work{job.Kind, job.Subject}); !q.running[w] && q.workers[w.kind] < q.widths[w.kind] {
			q.running[w] = true
			q.workers[w.kind]++
			go q.serve(ctx, w)
		}
	}
	return due + len(q.running), err
}

// due lists jobs to start. Behind a backlog it asks for each kind apart, so that no kind waits for another.
func (q *Queue) due(r storage.Reader) ([]storage.Job, error) {
	now := q.db.Estimate().Wall
	jobs, err := r.DueJobs(now, maxDue)
	if len(jobs) < maxDue {
		return jobs, err
	}
	inHand := map[string][]string{}
	for w := range q.running {
		inHand[w.kind] = append(inHand[w.kind], w.subject)
	}
	jobs = nil
	for kind, width := range q.widths {
		if q.workers[kind] < width {
			its, err := r.DueJobsOf(kind, inHand[kind], now, maxDue)
			if err != nil {
				return jobs, err
			}
			jobs = append(jobs, its...)
		}
	}
	return jobs, nil
}

func (q *Queue) serve(ctx context.Context, w work) {
	err := q.claimAndRun(ctx, w)
	q.mu.Lock()
	delete(q.running, w)
	q.workers[w.kind]--
	q.idle.Broadcast()
	q.mu.Unlock()
	if err != nil {
		q.report(ctx, w, err)
	} else {
		q.nudge()
	}
}

func (q *Queue) claimAndRun(ctx context.Context, w work) error {
	var claimed []storage.Job
	var era storage.Era
	err := q.db.Write(ctx, func(tx *storage.Tx) (err error) {
		era = tx.Era()
		claimed, err = tx.ClaimJobs(w.kind, w.subject, tx.Now.Wall.Add(lease))
		return err
	})
	if err != nil || len(claimed) == 0 {
		return err
	}
	jobIDs := make([]string, len(claimed))
	for i, job := range claimed {
		jobIDs[i] = job.ID
	}
	postpone := func(wait time.Duration) error {
		return q.db.Write(context.WithoutCancel(ctx), func(tx *storage.Tx) error {
			return tx.PostponeJobs(jobIDs, tx.Now.Wall.Add(wait))
		})
	}
	done := make(chan error, 1)
	go func() { done <- Safely(func() error { return q.handlers[w.kind](ctx, w.subject) }) }()
	for {
		select {
		case <-time.After(lease / 3):
			_ = postpone(lease) // If the lease is lost, the job is at worst run twice.
		case err := <-done:
			if err != nil {
				_ = postpone(min(pollEvery<<min(claimed[0].Attempts, 10), maxBackoff)) // Else the lease ends.
				return err
			}
			return q.db.Write(context.WithoutCancel(ctx), func(tx *storage.Tx) error {
				if tx.Era() != era {
					return nil // Its work may have been undone, so it is left for its lease to end.
				}
				return tx.FinishJobs(jobIDs)
			})
		}
	}
}

func (q *Queue) report(ctx context.Context, w work, err error) {
	// Stopping interrupts jobs, and the heartbeat reports outages.
	if ctx.Err() == nil && fault.From(err).Kind != fault.KindUnavailable {
		q.log.Error("a job failed and will be tried again", "kind", w.kind, "subject", w.subject, "error", err)
	}
}

// Safely runs background work, and turns a panic into an error.
func Safely(run func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return run()
}
