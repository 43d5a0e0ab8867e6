// Package jobs decides what the robot does next and stores what comes of it:
// the quarterly round, the monthly check and the housekeeping. What is due is
// read from SQLite each time, so a restart or a long stop loses nothing.
package jobs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"obadi.com.br/obadi/app/internal/disk"
	"obadi.com.br/obadi/app/internal/store"
	"obadi.com.br/obadi/crawler"
	"obadi.com.br/obadi/measurement"
)

// afterError is how long a town is left alone after our own storage failed on it.
const afterError = 5 * time.Minute

// Config is what a Runner works with.
type Config struct {
	Store   *store.Store
	Crawler *crawler.Crawler
	// Now is the calendar clock, the same as the Crawler's.
	Now func() time.Time
	Log *slog.Logger
	// EvidenceQuarters is how many quarters' evidence is kept; policy.EvidenceQuarters when 0.
	EvidenceQuarters int
	// LedgerDays is how long single requests are kept; policy.LedgerDays when 0.
	LedgerDays int
	// Disk, if set, holds every visit back while there is no room.
	Disk *disk.Watch
}

// Runner makes the visits that are due in one data folder.
type Runner struct {
	Config
	visits sync.WaitGroup

	mu sync.Mutex
	// active holds the towns that are queued or being visited.
	active map[string]bool
	// faulty holds when each town whose visit ended in an error may be tried again.
	faulty map[string]time.Time
	// scheduled holds the jobs while a Scheduler runs them.
	scheduled []*scheduledJob
}

// New makes a Runner. Take the data folder's Lock first.
func New(cfg Config) *Runner {
	cfg.Log = cmp.Or(cfg.Log, slog.New(slog.DiscardHandler))
	return &Runner{Config: cfg, active: map[string]bool{}, faulty: map[string]time.Time{}}
}

// ErrLocked says that the data folder already has a crawler.
var ErrLocked = errors.New("another crawler is already running")

// Lock makes this process the data folder's only crawler, until it calls
// unlock or ends in any way.
func Lock(dir string) (unlock func(), err error) {
	lock := flock.New(filepath.Join(dir, "crawler.lock"))
	got, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("lock the data folder %s: %w", dir, err)
	}
	if !got {
		return nil, fmt.Errorf("%w on the data folder %s: stop it first, or let it do the work", ErrLocked, dir)
	}
	return func() { _ = lock.Unlock() }, nil
}

// Event is the end of one town's visit.
type Event struct {
	Town    store.Town
	Outcome crawler.Outcome
	// Err is a failure of our own, such as a full disk.
	Err error
}

// start runs a town's visit in the background, unless it has one under way.
func (r *Runner) start(ctx context.Context, town store.Town, visit func() (crawler.Outcome, error), ended func(Event)) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.active[town.IBGE] || time.Now().Before(r.faulty[town.IBGE]) || r.Disk.Check() != nil {
		return false
	}
	r.active[town.IBGE] = true
	r.visits.Go(func() {
		outcome, err := visit()
		if errors.Is(err, errStale) {
			outcome, err = crawler.Outcome{Postponed: true, Seen: crawler.Sighting{State: measurement.Waiting, Reason: measurement.NotYetVisited}}, nil
		}
		failed := err != nil && ctx.Err() == nil
		r.mu.Lock()
		delete(r.active, town.IBGE)
		if failed && r.Disk.Check() == nil {
			r.faulty[town.IBGE] = time.Now().Add(afterError)
		}
		r.mu.Unlock()
		if err == nil || failed {
			ended(Event{Town: town, Outcome: outcome, Err: err})
		}
	})
	return true
}

// Active counts the towns that are queued or being visited.
func (r *Runner) Active() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.active)
}

// Wait returns when every visit started so far has ended.
func (r *Runner) Wait() { r.visits.Wait() }

func (r *Runner) logEvent(what string) func(Event) {
	return func(e Event) {
		if e.Err != nil {
			r.Log.Error(what+" failed", "ibge", e.Town.IBGE, "error", e.Err)
			return
		}
		seen := e.Outcome.Seen
		r.Log.Info(what, "ibge", e.Town.IBGE, "town", e.Town.Name, "state", seen.State, "reason", seen.Reason, "postponed", e.Outcome.Postponed)
	}
}

func (r *Runner) busyTowns() map[string]bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return maps.Clone(r.active)
}
