package registry

import (
	"errors"
	"fmt"
)

const maxFaultsShown = 10

// faults gathers what is wrong with a file, so that its author can mend several rows at a time.
type faults struct {
	shown []error
	more  int
}

func (f *faults) add(where string, cause error) {
	if len(f.shown) == maxFaultsShown {
		f.more++
		return
	}
	f.shown = append(f.shown, fmt.Errorf("%s: %w", where, cause))
}

func (f *faults) err() error {
	if f.more > 0 {
		return fmt.Errorf("%w\nand %d more rows", errors.Join(f.shown...), f.more)
	}
	return errors.Join(f.shown...)
}
