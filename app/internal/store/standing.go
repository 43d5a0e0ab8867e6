package store

import (
	"context"
	"slices"
	"time"

	"obadi.com.br/obadi/crawler/policy"
	"obadi.com.br/obadi/measurement"
)

// Standing is a town with its current state.
type Standing struct {
	Town Town
	// Summary is the first that applies of: an open block, a suspension, this
	// quarter's result, the previous quarter's while this one is pending, and waiting.
	Summary measurement.Summary
}

// Standings lists every town's current state, by code.
func (s *Store) Standings(ctx context.Context, now time.Time) ([]Standing, error) {
	return s.standings(ctx, "", now)
}

// Current is one town's current state, with the pages of the result it shows, or ErrNotFound.
func (s *Store) Current(ctx context.Context, ibge string, now time.Time) (Town, measurement.Measurement, error) {
	if ibge == "" {
		return Town{}, measurement.Measurement{}, ErrNotFound
	}
	standing, err := first(s.standings(ctx, ibge, now))
	var m measurement.Measurement
	if err == nil && standing.Summary.MeasuredAt != nil && standing.Summary.Block == nil {
		m, err = s.Result(ctx, ibge, standing.Summary.Period, measurement.DateOf(now))
	}
	m.Summary = standing.Summary
	return standing.Town, m, err
}

// facts is what decides one town's current state.
type facts struct {
	latest    *measurement.Summary
	block     *Refusal
	suspended bool
}

func (s *Store) standings(ctx context.Context, ibge string, now time.Time) ([]Standing, error) {
	period := measurement.PeriodOf(now)
	towns, err := s.towns(ctx, ibge)
	if err != nil {
		return nil, err
	}
	low, high := townRange(ibge)
	results, err := collect(scanSummary)(s.db.QueryContext(ctx, `
		SELECT r.summary FROM municipalities m JOIN results r ON r.id = (
			SELECT id FROM results WHERE ibge = m.ibge AND period BETWEEN ? AND ? AND retracted_at IS NULL
			ORDER BY period DESC LIMIT 1)
		WHERE m.ibge BETWEEN ? AND ?`, string(period.Add(-1)), string(period), low, high))
	if err != nil {
		return nil, err
	}
	refusals, err := s.Refusals(ctx, ibge, measurement.DateOf(now))
	if err != nil {
		return nil, err
	}
	restrictions, err := s.Restrictions(ctx, now)
	if err != nil {
		return nil, err
	}

	latest := make(map[string]*measurement.Summary, len(results))
	for i := range results {
		latest[string(results[i].IBGE)] = &results[i]
	}
	open := map[string]*Refusal{}
	for i, r := range refusals {
		if r.Until == "" {
			open[r.IBGE] = &refusals[i]
		}
	}
	standings := make([]Standing, len(towns))
	for i, town := range towns {
		suspended := slices.ContainsFunc(restrictions, func(r Restriction) bool {
			return r.Kind == policy.Suspension && r.Target.Covers(town.IBGE, town.Host(), town.Addresses)
		})
		known := facts{latest: latest[town.IBGE], block: open[town.IBGE], suspended: suspended}
		standings[i] = Standing{Town: town, Summary: known.current(town, period)}
	}
	return standings, nil
}

func (f facts) current(town Town, period measurement.Period) measurement.Summary {
	refused := f.latest != nil && f.latest.State == measurement.NotAuthorised
	switch {
	case f.block != nil:
		summary := town.Blank(period, measurement.NotAuthorised, measurement.RobotsForbids)
		if refused && f.latest.Period == period {
			summary = *f.latest
		}
		summary.Block, summary.RobotsRule = &f.block.Block, &f.block.Rule
		return summary
	case f.suspended:
		return town.Blank(period, measurement.Suspended, measurement.OnRequest)
	// A refusal whose block has ended no longer describes the site.
	case f.latest != nil && !refused && (town.URL != "" || f.latest.Period == period):
		summary := *f.latest
		summary.Name, summary.UF = measurement.Text(town.Name), measurement.Text(town.UF)
		return summary
	case town.URL == "":
		return town.Blank(period, measurement.NoSite, measurement.NoAddress)
	}
	return town.Blank(period, measurement.Waiting, measurement.NotYetVisited)
}
