package snapshot

import (
	"context"
	"strconv"
	"sync"
	"time"

	"obadi.com.br/obadi/app/internal/store"
)

// After asking the database, a Source rests for restFactor times as long as the
// answer took, and never past maxRest. A small registry is thus fresh at once,
// and a large one under a busy crawler is not rebuilt for every request.
const (
	restFactor = 10
	maxRest    = time.Second
)

// Source hands out the current Snapshot. It is safe for concurrent use.
type Source struct {
	store *store.Store
	now   func() time.Time

	mu        sync.Mutex
	current   *Snapshot
	built     int
	restUntil time.Time
}

// NewSource follows a store, by the clock now.
func NewSource(db *store.Store, now func() time.Time) *Source {
	return &Source{store: db, now: now}
}

// Get is the standings as they were at most a second ago.
func (s *Source) Get(ctx context.Context) (*Snapshot, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	began := time.Now()
	if began.Before(s.restUntil) {
		return s.current, nil
	}
	// Others wait for this answer, so one visitor's leaving must not cancel it.
	if err := s.refresh(context.WithoutCancel(ctx)); err != nil {
		return nil, err
	}
	s.restUntil = time.Now().Add(min(maxRest, restFactor*time.Since(began)))
	return s.current, nil
}

func (s *Source) refresh(ctx context.Context) error {
	// Read first: a write during the build then causes another build.
	revision, err := s.store.Revision(ctx)
	if err != nil {
		return err
	}
	now := s.now()
	if s.current != nil && s.current.revision == revision && s.current.holdsAt(now) {
		return nil
	}
	next, err := build(ctx, s.store, now)
	if err != nil {
		return err
	}
	s.built++
	next.revision, next.Version = revision, strconv.Itoa(s.built)
	s.current = next
	return nil
}
