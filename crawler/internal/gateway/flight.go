package gateway

import (
	"context"
	"errors"
	"net/http"
	"net/netip"
	"slices"
	"time"

	"obadi.com.br/obadi/crawler/internal/turns"
	"obadi.com.br/obadi/crawler/ledger"
	"obadi.com.br/obadi/crawler/policy"
)

// flight is one request of a batch.
type flight struct {
	errand *errand
	entry  ledger.Request
	answer answer
	beside int
}

// fly sends the group's first request under the slot, and each further one a
// page interval later, as long as an earlier one is still unanswered and the
// server shows no strain. A site that answers within the interval therefore
// sees one request at a time, as in any other visit.
func (s *Session) fly(ctx context.Context, group []*errand, p *pin, sl *slot) ([]*flight, error) {
	var landed []*flight
	var note turns.Note
	var err error
	arrivals := make(chan *flight, len(group))
	sent := 0
	for _, e := range group {
		if sent > 0 {
			landed = await(arrivals, landed, sent, s.stagger(p))
			calm := !slices.ContainsFunc(landed, (*flight).troubled)
			if len(landed) == sent || !calm || ctx.Err() != nil || !s.mayOverlap(ctx, &e.call, p, sl) {
				break
			}
		}
		f := &flight{errand: e, beside: sent - len(landed) + 1}
		if f.entry, note, err = s.announce(&e.call, p, sl); err != nil {
			break
		}
		sent++
		own := &pin{addrs: slices.Clone(p.addrs)}
		go func() {
			f.answer = s.exchange(&e.call, own)
			f.entry.End = time.Now()
			arrivals <- f
		}()
	}
	for len(landed) < sent {
		landed = append(landed, <-arrivals)
	}
	if sent == 0 {
		return nil, err
	}
	for _, f := range landed {
		p.prefer(f.answer.server.Addr())
		if f.answer.Status >= http.StatusMultipleChoices {
			note.Hold = max(note.Hold, retryAfter(f.answer.Header))
		}
		err = errors.Join(err, s.record(f.answer.complete(f.entry)))
	}
	note.BackOff = s.batchBackOff(note.BackOff, landed)
	return landed, errors.Join(err, sl.write((*turns.Turn).End, note), s.ticket.End(p.blocks()))
}

// await collects answers until all that were sent have come or the time is up.
func await(arrivals <-chan *flight, landed []*flight, sent int, limit time.Duration) []*flight {
	timer := time.NewTimer(limit)
	defer timer.Stop()
	for len(landed) < sent {
		select {
		case f := <-arrivals:
			landed = append(landed, f)
		case <-timer.C:
			return landed
		}
	}
	return landed
}

func (f *flight) troubled() bool {
	a := f.answer
	return a.Failure != "" || a.Status == http.StatusForbidden || busy(a.Status) ||
		a.Status >= http.StatusInternalServerError || a.Header.Get("Retry-After") != ""
}

// stagger is the least time between the starts of two pages. A server logs a
// start once the connection is open, so the margin is wider than between answers.
func (s *Session) stagger(p *pin) time.Duration {
	interval := max(s.g.cfg.PageInterval, s.g.cfg.RequestInterval)
	if slices.ContainsFunc(p.addrs, Public) {
		interval = max(interval, policy.PageInterval)
	}
	return interval + interval/10 + turns.Margin
}

// mayOverlap reports whether a request may start while another is unanswered:
// never under a delay of any kind, nor on a block that hosts other entities.
func (s *Session) mayOverlap(ctx context.Context, c *call, p *pin, sl *slot) bool {
	// What forbids the request is met again, and reported, when its own turn comes.
	agreed, err := s.terms(ctx, c.target, p)
	shared := slices.ContainsFunc(p.blocks(), func(b netip.Prefix) bool { return slices.Contains(s.scan.shared, b) })
	return err == nil && !shared && s.debt(c, p, sl, agreed).delay == 0 && sl.host.Note().BackOff == 0
}

// batchBackOff raises the extra interval as any answer would, and halves it
// only after several clean batches in a row (P15).
func (s *Session) batchBackOff(current time.Duration, landed []*flight) time.Duration {
	next, clean := current, true
	for _, f := range landed {
		earned := s.nextBackOff(current, &f.errand.call, f.answer)
		next, clean = max(next, earned), clean && earned <= current && !f.troubled()
	}
	if !clean {
		s.scan.clean = 0
		return next
	}
	if s.scan.clean++; s.scan.clean%policy.ScanCleanBatches != 0 {
		return current
	}
	if current < policy.RequestInterval {
		return 0
	}
	return current / 2
}
