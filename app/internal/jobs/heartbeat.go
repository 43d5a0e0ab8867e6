package jobs

import (
	"context"
	"time"

	"obadi.com.br/obadi/app/internal/store"
)

const heartbeatEvery = 15 * time.Second

func (r *Runner) beat(ctx context.Context) error {
	return r.Store.Set(ctx, store.Heartbeat, time.Now().Format(time.RFC3339))
}

// Running reports whether a scheduled crawler, in any process, is working on the data folder.
func Running(ctx context.Context, s *store.Store) bool {
	value, err := s.Setting(ctx, store.Heartbeat)
	if err != nil {
		return false
	}
	beat, err := time.Parse(time.RFC3339, value)
	return err == nil && time.Since(beat) < 4*heartbeatEvery
}
