package jobs

import (
	"context"
	"errors"

	"obadi.com.br/obadi/app/internal/store"
	"obadi.com.br/obadi/crawler"
	"obadi.com.br/obadi/crawler/ledger"
	"obadi.com.br/obadi/measurement"
)

// StartPulse queues the monthly check (P6) of every town that has not had this
// month's, and says how many it queued.
func (r *Runner) StartPulse(ctx context.Context, f Filter, ended func(Event)) (int, error) {
	return r.startPulse(ctx, f, false, ended)
}

// startPulse, with spareVisited, leaves out the towns that the round has
// reached this month or is about to: their home page is being read anyway.
func (r *Runner) startPulse(ctx context.Context, f Filter, spareVisited bool, ended func(Event)) (int, error) {
	skip := r.busyTowns()
	p, err := r.plan(ctx, f)
	if err != nil {
		return 0, err
	}
	today := measurement.DateOf(p.now)
	month := today[:len("2026-10-")] + "01"
	pulses, err := r.Store.Pulses(ctx, "", month)
	if err != nil {
		return 0, err
	}
	for _, pulse := range pulses {
		skip[pulse.IBGE] = skip[pulse.IBGE] || pulse.Day[:len("2026-10")] == month[:len("2026-10")]
	}
	if spareVisited {
		visited, err := r.Store.VisitedSince(ctx, month)
		if err != nil {
			return 0, err
		}
		for _, ibge := range visited {
			skip[ibge] = true
		}
	}
	refusals, err := r.Store.Refusals(ctx, "", today)
	if err != nil {
		return 0, err
	}
	refused := map[string]string{}
	for _, refusal := range refusals {
		if refusal.Until == "" {
			refused[refusal.IBGE] = refusal.Rule.URL
		}
	}
	started := 0
	for _, town := range p.towns {
		if skip[town.IBGE] || p.heldBack(town) || (spareVisited && p.work[town.IBGE].Due(p.now)) {
			continue
		}
		order := p.order(town)
		order.RefusedURL = refused[town.IBGE]
		if r.start(ctx, town, func() (crawler.Outcome, error) { return r.pulse(ctx, town, order) }, ended) {
			started++
		}
	}
	return started, nil
}

func (r *Runner) pulse(ctx context.Context, town store.Town, order crawler.Order) (crawler.Outcome, error) {
	recording := NewRecording(ctx, r.Config, ledger.Pulse, order)
	hooks := r.hooks(ctx, town, recording)
	record := hooks.Record
	hooks.Record = func(request ledger.Request) error {
		if request.Kind == ledger.Page && request.End.IsZero() {
			if err := r.Store.BeginPulse(ctx, town.IBGE, measurement.DateOf(r.Now())); err != nil {
				return err
			}
		}
		return record(request)
	}
	out, err := r.Crawler.Pulse(ctx, order, hooks)
	if err != nil {
		return out, err
	}
	if m := out.Measurement; !out.Postponed {
		err = r.Store.FinishPulse(context.WithoutCancel(ctx), look(town, out, r.Now()), m.State, m.Reason)
	}
	return out, errors.Join(err, recording.End(out.Seen))
}
