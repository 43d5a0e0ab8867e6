package cli

import (
	"context"

	"obadi.com.br/obadi/app/internal/alerts"
	"obadi.com.br/obadi/app/internal/jobs"
)

// watchAlerts drafts incidents and tells the maintainer, until stop is called
// and once more then. round is the foreground round that this process makes, if any.
func (p *program) watchAlerts(ctx context.Context, round *jobs.Filter) (stop func()) {
	return alerts.Watch(ctx, alerts.Config{Store: p.store, Now: p.now, Log: p.log, Webhook: p.webhook, Round: round})
}
