package jobs

import (
	"cmp"
	"context"
	"time"
)

// Progress follows a foreground run. Its functions, which may be nil, are called one at a time.
type Progress struct {
	// Queued is told of each batch of towns.
	Queued func(towns int)
	Ended  func(Event)
}

// Round makes the measurements that are due, and those that fall due meanwhile.
// It returns when none is under way and none is due, or at our first own failure.
func (r *Runner) Round(ctx context.Context, f Filter, progress Progress) error {
	if err := r.expireEvidence(ctx); err != nil {
		return err
	}
	if err := r.expireLedger(ctx); err != nil {
		return cmp.Or(r.Disk.Check(), err)
	}
	return r.foreground(ctx, progress, true, func(ctx context.Context, ended func(Event)) (int, error) { return r.StartRound(ctx, f, ended) })
}

// Pulse makes this month's checks, and returns when they have ended.
func (r *Runner) Pulse(ctx context.Context, f Filter, progress Progress) error {
	return r.foreground(ctx, progress, false, func(ctx context.Context, ended func(Event)) (int, error) { return r.StartPulse(ctx, f, ended) })
}

func (r *Runner) foreground(ctx context.Context, progress Progress, repeat bool, start func(context.Context, func(Event)) (int, error)) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer r.Wait()
	defer stop(nil)
	events := make(chan Event)
	ended := func(e Event) {
		select {
		case events <- e:
		case <-ctx.Done():
		}
	}
	ticker := time.NewTicker(roundEvery)
	defer ticker.Stop()
	for pending, look := 0, true; ; {
		if look {
			queued, err := start(ctx, ended)
			if err != nil {
				return cmp.Or(r.Disk.Check(), err)
			}
			if pending += queued; queued > 0 && progress.Queued != nil {
				progress.Queued(queued)
			}
		}
		if err := r.Disk.Check(); err != nil {
			return err
		}
		if pending == 0 {
			return nil
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-ticker.C:
			look = repeat
		case e := <-events:
			if e.Err != nil {
				return cmp.Or(r.Disk.Check(), e.Err)
			}
			pending--
			look = repeat && pending == 0
			if progress.Ended != nil {
				progress.Ended(e)
			}
		}
	}
}
