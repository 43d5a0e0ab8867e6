package jobs

import (
	"context"
	"errors"
	"time"

	"obadi.com.br/obadi/app/internal/scan"
	"obadi.com.br/obadi/app/internal/store"
	"obadi.com.br/obadi/app/internal/store/sitedb"
	"obadi.com.br/obadi/crawler/policy"
	"obadi.com.br/obadi/measurement"
)

// startScans starts each agreed site's run that is due: the night's, however
// late, one that was cut short, or one that the panel asked for.
func (r *Runner) startScans(ctx context.Context) error {
	agreements, err := r.Store.ScanAgreements(ctx, false)
	if err != nil {
		return err
	}
	for _, a := range agreements {
		// Asked first, or a run that ends in between would look cut short.
		if scan.Running(sitedb.Folder(r.Store.Dir(), a.IBGE)) {
			continue
		}
		runs, err := r.Store.ScanRuns(ctx, a.IBGE, 1)
		if err != nil {
			return err
		}
		if a.Asked != nil || scanIsDue(a, runs, r.Now()) {
			r.startScan(ctx, a)
		}
	}
	return nil
}

// scanIsDue takes the latest run, if there is one.
func scanIsDue(a store.ScanAgreement, runs []store.ScanRun, now time.Time) bool {
	night := measurement.DateOf(now.Add(-policy.ScanHour * time.Hour)).Start().Add(policy.ScanHour * time.Hour)
	if len(runs) == 0 {
		return a.Since.Before(night)
	}
	last := runs[0]
	back := last.Summary.ComeBack
	return last.At.Before(night) || last.End.IsZero() || (back != nil && !now.Before(*back))
}

func (r *Runner) startScan(ctx context.Context, a store.ScanAgreement) {
	// A scan may take days, and must not keep its town from being measured.
	key := "scan " + a.IBGE
	r.mu.Lock()
	defer r.mu.Unlock()
	if time.Now().Before(r.faulty[key]) {
		return
	}
	call := ScanCall{IBGE: a.IBGE}
	if a.Asked != nil {
		call.ScanOptions = *a.Asked
	}
	r.visits.Go(func() {
		var summary store.ScanSummary
		var err error
		if a.Asked != nil {
			err = r.Store.AskScan(ctx, a.IBGE, nil)
		}
		if err == nil {
			summary, err = r.Scan(ctx, call)
		}
		switch {
		case ctx.Err() != nil, errors.Is(err, scan.ErrRunning), errors.Is(err, errTermsChanged):
		case err != nil:
			r.Log.Error("scan failed", "ibge", a.IBGE, "error", err)
			r.mu.Lock()
			defer r.mu.Unlock()
			r.faulty[key] = time.Now().Add(afterError)
		default:
			r.Log.Info("scan", "ibge", a.IBGE, "visited", summary.Visited, "new", summary.New, "changed", summary.Changed,
				"removed", summary.Removed, "failed", summary.Failed, "halted", summary.Halted)
		}
	})
}
