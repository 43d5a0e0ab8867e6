// Package turns lets every Obadi process on a machine take turns at a host or
// an address block. A turn is an exclusive lock on a small file, and the file
// holds a note on the last request made. The kernel frees the lock when a
// process dies, and the note outlives it, so the pace holds across a kill.
package turns

import (
	"context"
	"crypto/rand"
	"sync"
	"time"
)

// Options says where a Board keeps its turns and how it reads their notes.
type Options struct {
	// Dir is the folder shared by the machine's processes. Empty keeps turns in
	// memory, for a simulated network that no other process can reach.
	Dir string
	// Rehearsal names the data folder of a run against made-up hosts; see Board.Owed.
	Rehearsal string
	// Now is the calendar clock, which a rehearsal may shift.
	Now func() time.Time
}

// Board hands out turns, one holder a key.
type Board struct {
	opts  Options
	mu    sync.Mutex
	slots map[string]*slot
}

type slot struct {
	held chan struct{}
	// users counts holders and waiters, so that idle slots can be dropped.
	users int
	// note is the state of a Board with no folder.
	note Note
}

// Open prepares a board, creating its folder if need be.
func Open(opts Options) (*Board, error) {
	if opts.Now == nil {
		opts.Now = time.Now
	}
	if opts.Dir != "" {
		if err := prepare(opts.Dir); err != nil {
			return nil, err
		}
	}
	return &Board{opts: opts, slots: map[string]*slot{}}, nil
}

// NewOwner makes a name for Note.Owner that no other holder has.
func NewOwner() string { return rand.Text() }

// Take waits for the turn at key.
func (b *Board) Take(ctx context.Context, key string) (*Turn, error) {
	s := b.use(key)
	select {
	case s.held <- struct{}{}:
	case <-ctx.Done():
		b.drop(key, s)
		return nil, context.Cause(ctx)
	}
	turn := &Turn{board: b, key: key, slot: s}
	for {
		got, err := turn.lock()
		if got {
			return turn, nil
		}
		if err == nil {
			err = Sleep(ctx, 5*time.Millisecond)
		}
		if err != nil {
			turn.Release()
			return nil, err
		}
	}
}

// TryTake is Take without the wait: it returns nil while another holds the turn.
func (b *Board) TryTake(key string) (*Turn, error) {
	s := b.use(key)
	select {
	case s.held <- struct{}{}:
	default:
		b.drop(key, s)
		return nil, nil
	}
	turn := &Turn{board: b, key: key, slot: s}
	got, err := turn.lock()
	if !got {
		turn.Release()
		return nil, err
	}
	return turn, nil
}

func (b *Board) use(key string) *slot {
	b.mu.Lock()
	defer b.mu.Unlock()
	s := b.slots[key]
	if s == nil {
		s = &slot{held: make(chan struct{}, 1)}
		b.slots[key] = s
	}
	s.users++
	return s
}

func (b *Board) drop(key string, s *slot) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if s.users--; s.users == 0 && b.opts.Dir != "" {
		delete(b.slots, key)
	}
}

// Sleep waits for d, or returns why ctx ended first.
func Sleep(ctx context.Context, d time.Duration) error {
	timer := time.NewTimer(d)
	defer timer.Stop()
	select {
	case <-timer.C:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
