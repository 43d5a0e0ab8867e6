package gateway

import (
	"context"
	"fmt"
	"time"

	"obadi.com.br/obadi/crawler/policy"
	"obadi.com.br/obadi/measurement"
)

// Restrictions is where suspensions, agreements and rests are kept.
type Restrictions interface {
	// List is asked before every request, and may be a second out of date.
	List(ctx context.Context) ([]policy.Restriction, error)
	// Add records a rest that the gateway has decided on. List must then show it.
	Add(ctx context.Context, r policy.Restriction, cause string) error
}

// terms applies the restrictions to a request for t, and returns the agreed
// delay. What stops the entity's own site halts the visit; what stops another
// host only fails that request.
func (s *Session) terms(ctx context.Context, t target, p *pin) (time.Duration, error) {
	list, err := s.g.cfg.Restrictions.List(ctx)
	if err != nil {
		return 0, fmt.Errorf("read suspensions and agreements: %w", err)
	}
	site := s.pins[s.site.host()]
	if site == nil {
		site = &pin{}
	}
	now := s.g.cfg.Now()
	delay := s.customDelay(t)
	var halt *Halt
	var refusal error
	for _, r := range list {
		coversSite := r.Target.Covers(s.visit.IBGE, s.site.host(), site.addrs)
		coversHost := r.Target.Covers("", t.host(), p.addrs) || (coversSite && s.own(t))
		if !r.InForce(now) || (!coversSite && !coversHost) {
			continue
		}
		stop := stopping(r, now)
		switch {
		case stop == nil && coversHost:
			delay = max(delay, r.Delay)
		case stop == nil:
		case coversSite || (s.own(t) && (r.Kind != policy.Suspension || s.budget.answered == 0)):
			if halt == nil || stop.Reason == measurement.OnRequest {
				halt = stop
			}
		default:
			refusal = &Failure{Reason: stop.Reason, URL: t.address}
		}
	}
	if halt != nil {
		return 0, halt
	}
	return delay, refusal
}

// stopping is why r forbids a request at now, or nil.
func stopping(r policy.Restriction, now time.Time) *Halt {
	switch r.Kind {
	case policy.Suspension:
		return &Halt{Reason: measurement.OnRequest, Until: r.Until}
	case policy.Resting:
		return &Halt{Reason: measurement.ServerResting, Until: r.Until}
	case policy.Agreement:
		if wait := r.Window.Wait(now); wait > 0 {
			return &Halt{Reason: measurement.OutsideWindow, Until: now.Add(wait)}
		}
		return nil
	default:
		return &Halt{Reason: measurement.Paused, Until: r.Until}
	}
}
