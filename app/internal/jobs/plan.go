package jobs

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"obadi.com.br/obadi/app/internal/store"
	"obadi.com.br/obadi/crawler"
	"obadi.com.br/obadi/crawler/policy"
	"obadi.com.br/obadi/measurement"
)

// Filter narrows a round or a monthly check. The zero Filter takes every town.
type Filter struct {
	UFs, IBGEs []string
	// Period is the current quarter when empty.
	Period measurement.Period
}

func (f Filter) takes(town store.Town) bool {
	return town.URL != "" && (len(f.UFs) == 0 || slices.Contains(f.UFs, town.UF)) && (len(f.IBGEs) == 0 || slices.Contains(f.IBGEs, town.IBGE))
}

// plan is the registry and what holds the robot back, at one moment.
type plan struct {
	now          time.Time
	period       measurement.Period
	towns        []store.Town
	work         map[string]store.Work
	restrictions []store.Restriction
	neighbours   Neighbours
}

func (r *Runner) plan(ctx context.Context, f Filter) (plan, error) {
	p := plan{now: r.Now(), period: f.Period, work: map[string]store.Work{}}
	if p.period == "" {
		p.period = measurement.PeriodOf(p.now)
	}
	towns, err := r.Store.Towns(ctx)
	if err != nil {
		return p, err
	}
	p.neighbours = NewNeighbours(towns)
	p.towns = slices.DeleteFunc(towns, func(t store.Town) bool { return !f.takes(t) })
	works, err := r.Store.Works(ctx, p.period)
	if err != nil {
		return p, err
	}
	// The crawler may be another process, so its setting is read from the data folder.
	missing, err := r.Store.Setting(ctx, store.MissingRobots)
	if err != nil {
		return p, err
	}
	for _, w := range works {
		if w.SeenReason == measurement.RobotsMissing && missing == "enter" {
			// It was left out under the other setting, with no page asked for.
			w.Done, w.Tries, w.DueAt = false, 0, time.Time{}
		}
		p.work[w.IBGE] = w
	}
	p.restrictions, err = r.Store.Restrictions(ctx, p.now)
	return p, err
}

// heldBack reports whether a town is known to be closed to the robot for now.
// It only spares the queue: the gateway is what enforces restrictions.
func (p plan) heldBack(town store.Town) bool {
	return slices.ContainsFunc(p.restrictions, func(r store.Restriction) bool {
		return (r.Kind != policy.Agreement || r.Window.Wait(p.now) > 0) && r.Target.Covers(town.IBGE, town.Host(), town.Addresses)
	})
}

func (p plan) order(town store.Town) crawler.Order {
	return crawler.Order{Town: town.Municipality, Period: p.period, Neighbours: p.neighbours.Of(town), Scheduled: true}
}

// errStale ends a visit whose reason has gone while it was queued. The next plan makes a new one if need be.
var errStale = errors.New("the visit is no longer wanted")

// stillWanted checks, when a town's turn comes, that the registry still has the address that was queued.
func (r *Runner) stillWanted(ctx context.Context, town store.Town) error {
	current, err := r.Store.Town(ctx, town.IBGE)
	if err == nil && (current.URL != town.URL || current.Confirmed != town.Confirmed) {
		return errStale
	}
	return err
}

// Neighbours finds the towns that live on a host or under it (P13).
type Neighbours map[string][]store.Town

// NewNeighbours indexes each town under its host and every domain above it.
func NewNeighbours(towns []store.Town) Neighbours {
	n := Neighbours{}
	for _, town := range towns {
		for domain := policy.Domain(town.Host()); domain != ""; _, domain, _ = strings.Cut(domain, ".") {
			n[domain] = append(n[domain], town)
		}
	}
	return n
}

// Of lists the other towns' addresses on a town's host and its subdomains.
func (n Neighbours) Of(town store.Town) []string {
	var addresses []string
	for _, other := range n[policy.Domain(town.Host())] {
		if other.IBGE != town.IBGE && other.URL != town.URL {
			addresses = append(addresses, other.URL)
		}
	}
	return addresses
}
