// Package snapshot keeps every town's current state in memory, and searches,
// filters and sorts it for the portal's pages and its API.
package snapshot

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"obadi.com.br/obadi/app/internal/store"
	"obadi.com.br/obadi/data/text"
	"obadi.com.br/obadi/measurement"
)

// Snapshot is the standings at one moment. It never changes once built.
type Snapshot struct {
	// Version differs between any two snapshots of one Source.
	Version string
	Period  measurement.Period
	// Rows are in alphabetical order.
	Rows []*Row
	// States counts the towns in each state.
	States map[measurement.State]int

	revision int64
	day      measurement.Date
	// lapses is when the first restriction runs out, which changes a town's state with no write.
	lapses time.Time

	sorting sync.Mutex
	sorted  map[string][]*Row
}

// Row is a town's standing, with the forms of its name that a search compares.
type Row struct {
	store.Standing
	folded, squeezed, host string
}

func build(ctx context.Context, db *store.Store, now time.Time) (*Snapshot, error) {
	standings, err := db.Standings(ctx, now)
	if err != nil {
		return nil, err
	}
	restrictions, err := db.Restrictions(ctx, now)
	if err != nil {
		return nil, err
	}
	s := &Snapshot{
		Period: measurement.PeriodOf(now), day: measurement.DateOf(now),
		States: map[measurement.State]int{}, sorted: map[string][]*Row{},
	}
	for _, r := range restrictions {
		if r.Until.After(now) && (s.lapses.IsZero() || r.Until.Before(s.lapses)) {
			s.lapses = r.Until
		}
	}
	for _, standing := range standings {
		s.States[standing.Summary.State]++
		s.Rows = append(s.Rows, &Row{
			Standing: standing,
			folded:   text.Fold(standing.Town.Name),
			squeezed: text.Squeeze(standing.Town.Name),
			host:     strings.TrimPrefix(standing.Town.Host(), "www."),
		})
	}
	slices.SortStableFunc(s.Rows, func(a, b *Row) int {
		return cmp.Or(cmp.Compare(a.folded, b.folded), cmp.Compare(a.Town.UF, b.Town.UF))
	})
	return s, nil
}

// holdsAt reports whether the passing of time alone has left the snapshot true.
func (s *Snapshot) holdsAt(now time.Time) bool {
	return s.day == measurement.DateOf(now) && (s.lapses.IsZero() || now.Before(s.lapses))
}

// Latest lists up to n results of visits, newest first.
func (s *Snapshot) Latest(n int) []measurement.Summary {
	visited := slices.DeleteFunc(slices.Clone(s.Rows), func(r *Row) bool { return r.Summary.MeasuredAt == nil })
	slices.SortStableFunc(visited, func(a, b *Row) int { return b.Summary.MeasuredAt.Compare(*a.Summary.MeasuredAt) })
	return Summaries(visited[:min(n, len(visited))])
}

// Summaries lists the rows' results.
func Summaries(rows []*Row) []measurement.Summary {
	summaries := make([]measurement.Summary, len(rows))
	for i, row := range rows {
		summaries[i] = row.Summary
	}
	return summaries
}
