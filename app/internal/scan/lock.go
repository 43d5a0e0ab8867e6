package scan

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// ErrRunning refuses a second scan of one site.
var ErrRunning = errors.New("a scan of this site is already running")

func lockOf(folder string) *flock.Flock { return flock.New(filepath.Join(folder, "scan.lock")) }

// Lock makes the caller the only one that scans into folder, until it calls
// unlock or its process ends in any way. It waits for patience at most.
func Lock(ctx context.Context, folder string, patience time.Duration) (unlock func(), err error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	short, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	lock := lockOf(folder)
	if _, err := lock.TryLockContext(short, 20*time.Millisecond); err != nil {
		if ctx.Err() == nil && short.Err() != nil {
			err = ErrRunning
		}
		return nil, err
	}
	return func() { _ = lock.Unlock() }, nil
}

// Running reports whether any process is scanning into folder.
func Running(folder string) bool {
	lock := lockOf(folder)
	free, err := lock.TryRLock()
	_ = lock.Unlock()
	return err == nil && !free
}
