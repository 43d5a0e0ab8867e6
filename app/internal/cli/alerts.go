package cli

import (
	"context"

	"obadi.com.br/obadi/app/internal/alerts"
	"obadi.com.br/obadi/app/internal/jobs"
)

// watchAlerts drafts incidents and tells the maintainer, until stop is called
// and once more then. crawls says that this process visits the chosen towns.
func (p *program) watchAlerts(ctx context.Context, crawls bool, chosen jobs.Filter) (stop func()) {
	return alerts.Watch(ctx, alerts.Config{Store: p.store, Now: p.now, Log: p.log, Webhook: p.webhook, Disk: p.disk, Crawls: crawls, Round: chosen})
}
