package store

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// enter lets one process at a time look at the database and decide what to do
// with it: two commands may start together on a new or outdated folder.
func enter(ctx context.Context, dir string) (leave func(), err error) {
	lock := flock.New(filepath.Join(dir, "migrate.lock"), flock.SetPermissions(0o644))
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return nil, err
	}
	return func() { _ = lock.Unlock() }, nil
}

// presence is a lock on the folder itself, which every process that has the database open shares.
func presence(dir string) *flock.Flock { return flock.New(dir, flock.SetFlag(os.O_RDONLY)) }

// alone takes the folder's presence for this process only.
func alone(dir string) (*flock.Flock, error) {
	lock := presence(dir)
	got, err := lock.TryLock()
	if err == nil && !got {
		err = fmt.Errorf("the data folder %s is open in another process: stop every obadi that uses it first", dir)
	}
	return lock, err
}

// Reserve keeps every other process out of the data folder until release is
// called. It fails if one has the folder open.
func Reserve(ctx context.Context, dir string) (release func(), err error) {
	leave, err := enter(ctx, dir)
	if err != nil {
		return nil, err
	}
	lock, err := alone(dir)
	if err != nil {
		leave()
		return nil, err
	}
	return func() { _ = lock.Unlock(); leave() }, nil
}
