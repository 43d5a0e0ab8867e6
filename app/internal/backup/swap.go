package backup

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"obadi.com.br/obadi/app/internal/store"
)

type move struct{ from, to string }

// swap moves work's entries into dir, and whatever is in their way into a new folder, which it returns.
func swap(work, dir string, replace bool) (kept string, err error) {
	entries, err := os.ReadDir(work)
	if err != nil {
		return "", err
	}
	var inTheWay []string
	var arriving, leaving []move
	for _, entry := range entries {
		arriving = append(arriving, move{filepath.Join(work, entry.Name()), filepath.Join(dir, entry.Name())})
		// An old database's log would be played over the new one.
		for _, ending := range append([]string{""}, sideFiles...) {
			if _, err := os.Lstat(filepath.Join(dir, entry.Name()+ending)); err == nil {
				inTheWay = append(inTheWay, entry.Name()+ending)
			}
		}
	}
	if len(inTheWay) > 0 {
		if !replace {
			return "", fmt.Errorf("%s %w", filepath.Join(dir, inTheWay[0]), ErrExists)
		}
		backups := filepath.Join(dir, store.BackupsFolder)
		if err = os.MkdirAll(backups, 0o700); err == nil {
			kept, err = os.MkdirTemp(backups, "replaced-"+time.Now().Format(time.DateOnly)+"-")
		}
		if err != nil {
			return "", err
		}
	}
	for _, name := range inTheWay {
		leaving = append(leaving, move{filepath.Join(dir, name), filepath.Join(kept, name)})
	}
	defer syncFolder(dir)
	return kept, moveAll(append(leaving, arriving...))
}

// moveAll makes every move, or takes back those that it made.
func moveAll(moves []move) error {
	for i, m := range moves {
		if err := os.Rename(m.from, m.to); err != nil {
			for _, made := range slices.Backward(moves[:i]) {
				err = errors.Join(err, os.Rename(made.to, made.from))
			}
			return err
		}
	}
	return nil
}
