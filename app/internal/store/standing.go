package store

import (
	"context"
	"maps"
	"slices"
	"time"

	"obadi.com.br/obadi/measurement"
)

// Standing is a town with its state, today or in one quarter.
type Standing struct {
	Town    Town
	Summary measurement.Summary
	// Recorded says that the summary is a quarter's result, with a permanent page,
	// and not just a state that the town is in for now.
	Recorded bool
	// hasPages says that the summary is a stored result's, unamended.
	hasPages bool
}

// Fault is an incident that left towns unmeasured in a period.
type Fault struct {
	measurement.IncidentLink
	Period measurement.Period
	IBGEs  []string
}

// Reading is the results as the public is told them at one moment: with blocks,
// suspensions, retractions and incidents taken into account.
type Reading struct {
	Store  *Store
	Now    time.Time
	Faults []Fault
	// Fictional marks every result as a demo's.
	Fictional bool
}

// Standings lists every town's current state, by code, with no regard to incidents.
func (s *Store) Standings(ctx context.Context, now time.Time) ([]Standing, error) {
	return Reading{Store: s, Now: now}.Standings(ctx, "", "")
}

// Current is one town's current state, with no regard to incidents, or ErrNotFound.
func (s *Store) Current(ctx context.Context, ibge string, now time.Time) (Town, measurement.Measurement, error) {
	standing, m, err := Reading{Store: s, Now: now}.Town(ctx, ibge, "")
	return standing.Town, m, err
}

// Standings lists a town's state, or every town's for "", by code.
//
// With no period it is the current state, the first that applies of: an open
// block, a suspension, this quarter's result, the previous quarter's while this
// one is pending, and waiting. A past period lists the towns that have a result
// in it. The running one lists the others too.
func (r Reading) Standings(ctx context.Context, ibge string, period measurement.Period) ([]Standing, error) {
	from, to := r.Span(period)
	known, err := r.gather(ctx, ibge, from, to)
	if err != nil {
		return nil, err
	}
	running := measurement.PeriodOf(r.Now)
	standings := make([]Standing, 0, len(known))
	for _, f := range known {
		standing := f.result(to)
		switch {
		case period == "":
			standing = f.current(running)
		case !standing.Recorded && period == running:
			standing = f.pending(running)
		case !standing.Recorded:
			continue
		}
		standing.Summary.Fictional = r.Fictional
		standings = append(standings, standing)
	}
	return standings, nil
}

// Span is the first and last quarter whose results decide the standings of a period, or the current ones.
func (r Reading) Span(period measurement.Period) (from, to measurement.Period) {
	if period != "" {
		return period, period
	}
	running := measurement.PeriodOf(r.Now)
	return running.Add(-1), running
}

// Town is one of Standings, with the pages of the result it shows, or ErrNotFound.
func (r Reading) Town(ctx context.Context, ibge string, period measurement.Period) (Standing, measurement.Measurement, error) {
	if ibge == "" {
		return Standing{}, measurement.Measurement{}, ErrNotFound
	}
	standing, err := first(r.Standings(ctx, ibge, period))
	if err != nil {
		return standing, measurement.Measurement{}, err
	}
	m, err := r.Store.WithPages(ctx, standing)
	return standing, m, err
}

// History lists a town's results, oldest first.
func (r Reading) History(ctx context.Context, ibge string) ([]measurement.Summary, error) {
	f, err := first(r.gather(ctx, ibge, "", "~"))
	if err != nil {
		return nil, err
	}
	periods := slices.Collect(maps.Keys(f.stored))
	periods = slices.AppendSeq(slices.AppendSeq(periods, maps.Keys(f.retracted)), maps.Keys(f.faults))
	slices.Sort(periods)
	var history []measurement.Summary
	for _, period := range slices.Compact(periods) {
		if standing := f.result(period); standing.Recorded {
			standing.Summary.Fictional = r.Fictional
			history = append(history, standing.Summary)
		}
	}
	return history, nil
}

// WithPages completes a standing with the pages of the result that it shows.
func (s *Store) WithPages(ctx context.Context, standing Standing) (measurement.Measurement, error) {
	var m measurement.Measurement
	if standing.hasPages {
		found, err := collect(scanMeasurement)(s.db.QueryContext(ctx,
			`SELECT '{}', details FROM results WHERE ibge = ? AND period = ? AND retracted_at IS NULL`,
			standing.Town.IBGE, string(standing.Summary.Period)))
		if err != nil {
			return m, err
		}
		if len(found) > 0 { // Unless it was retracted this instant.
			m = found[0]
		}
	}
	m.Summary = standing.Summary
	return m, nil
}

// Summary is a town's result for a period as it was stored, or ErrNotFound.
func (s *Store) Summary(ctx context.Context, ibge string, period measurement.Period) (measurement.Summary, error) {
	return first(collect(scanSummary)(s.db.QueryContext(ctx,
		`SELECT summary FROM results WHERE ibge = ? AND period = ? AND retracted_at IS NULL`, ibge, string(period))))
}
