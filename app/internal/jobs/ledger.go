package jobs

import (
	"cmp"
	"context"

	"obadi.com.br/obadi/crawler/policy"
)

// expireLedger removes the single requests that are no longer kept.
func (r *Runner) expireLedger(ctx context.Context) error {
	days := cmp.Or(r.LedgerDays, policy.LedgerDays)
	removed, err := r.Store.PruneLedger(ctx, r.Now(), days)
	if removed > 0 {
		r.Log.Info("removed expired requests from the ledger", "requests", removed, "days", days)
	}
	return err
}
