package gateway

import (
	"context"
	"slices"
	"time"

	"obadi.com.br/obadi/crawler/internal/turns"
	"obadi.com.br/obadi/crawler/policy"
	"obadi.com.br/obadi/measurement"
)

// slot is the right to make one request: the turn at its host (P9) and at each
// of its address blocks (P10).
type slot struct {
	host   *turns.Turn
	blocks []*turns.Turn
}

func (sl *slot) release() {
	for _, turn := range sl.blocks {
		turn.Release()
	}
	sl.host.Release()
}

// takeSlot locks the host and then the blocks in their order, so that no two
// requests can each hold what the other wants.
func (s *Session) takeSlot(ctx context.Context, t target, p *pin) (*slot, error) {
	host, err := s.g.cfg.Board.Take(ctx, t.paceKey())
	if err != nil {
		return nil, err
	}
	sl := &slot{host: host}
	for _, block := range p.blocks() {
		turn, err := s.g.cfg.Board.Take(ctx, "request "+block.String())
		if err != nil {
			sl.release()
			return nil, err
		}
		sl.blocks = append(sl.blocks, turn)
	}
	return sl, nil
}

// debt is what a request still has to wait for.
type debt struct {
	// wait is for the pace, and hold for a Retry-After.
	wait, hold time.Duration
	// delay is the Crawl-delay or the agreed one, whichever is larger.
	delay time.Duration
}

func (s *Session) debt(c *call, p *pin, sl *slot, agreed time.Duration) debt {
	cfg, last := s.g.cfg, sl.host.Note()
	page, request := cfg.PageInterval, cfg.RequestInterval
	if slices.ContainsFunc(p.addrs, Public) {
		page, request = max(page, policy.PageInterval), max(request, policy.RequestInterval)
	}
	asked, _ := s.crawlDelay(c.target)
	d := debt{delay: max(asked, last.Delay, agreed), hold: cfg.Board.Owed(last, last.Hold)}
	d.wait = cfg.Board.Owed(last, max(d.delay, request)+last.BackOff)
	if isDocument(c.kind) {
		d.wait = max(d.wait, cfg.Board.Owed(turns.Note{At: last.PageAt}, page+last.BackOff))
	}
	// An agreement may cover many hosts of one server, so it paces the block too.
	for _, block := range sl.blocks {
		d.wait = max(d.wait, cfg.Board.Owed(block.Note(), agreed))
	}
	return d
}

// pace returns the slot once the request may go. After a long wait it returns errAgain instead.
func (s *Session) pace(ctx context.Context, c *call, p *pin) (*slot, error) {
	for {
		sl, err := s.takeSlot(ctx, c.target, p)
		if err != nil {
			return nil, err
		}
		// Asked last, with the slot in hand, so that nothing can delay the request after it.
		agreed, err := s.terms(ctx, c.target, p)
		if err == nil && s.own(c.target) && agreed > s.ticket.Delay() {
			err = s.ticket.SetDelay(agreed)
		}
		d := s.debt(c, p, sl, agreed)
		if err == nil && d.wait == 0 && d.hold == 0 {
			return sl, nil
		}
		sl.release()
		if err == nil {
			err = s.wait(ctx, c, p, d)
		}
		if err != nil {
			return nil, err
		}
	}
}

func (s *Session) wait(ctx context.Context, c *call, p *pin, d debt) error {
	now, wait := s.g.cfg.Now(), max(d.wait, d.hold)
	switch {
	case d.delay <= policy.LongWait && d.hold <= policy.LongWait+turns.Margin:
		// In steps, to notice a suspension.
		return turns.Sleep(ctx, min(wait, policy.SuspensionEffect/2))
	case !s.own(c.target):
		// A town's result does not wait hours for somebody else's widget.
		return &Failure{Reason: measurement.RateLimited, URL: c.address}
	case !s.fits(now, wait, d.delay):
		if s.ticket.Delay() > policy.MaxAbandonedDelay && s.budget.answered == 0 {
			if err := s.ticket.SetDelay(0); err != nil {
				return err
			}
		}
		return &Halt{Reason: measurement.PaceTooSlow}
	case d.hold > max(d.wait, policy.LongWait):
		return &Halt{Reason: measurement.RateLimited, Until: now.Add(d.hold)}
	}
	return s.park(ctx, c, p, wait)
}

// fits reports whether the fewest pages worth having can still be read in time.
func (s *Session) fits(now time.Time, wait, delay time.Duration) bool {
	more := max(0, s.visit.Least-s.budget.answered-1)
	return now.Add(wait + time.Duration(more)*delay).Before(s.visit.Deadline)
}

// park waits with no browser, no worker and no place on the block.
func (s *Session) park(ctx context.Context, c *call, p *pin, wait time.Duration) error {
	if err := s.putDown(); err != nil {
		return err
	}
	s.ticket.StepAside()
	agreed, err := s.terms(ctx, c.target, p)
	step := max(policy.SuspensionEffect/2, wait/500)
	for end, still := time.Now().Add(wait), agreed; err == nil && still == agreed && time.Now().Before(end); {
		if err = turns.Sleep(ctx, min(time.Until(end), step)); err == nil {
			still, err = s.terms(ctx, c.target, p)
		}
	}
	if err != nil {
		return err
	}
	return errAgain
}

// putDown lets go of the browser and the connections before a long wait.
func (s *Session) putDown() error {
	if !s.mayPark {
		s.budget.page.deferring = true
		return ErrLongWait
	}
	if s.visit.Parking != nil {
		s.visit.Parking()
	}
	s.transport.CloseIdleConnections()
	return nil
}

// lease makes sure that the visit holds its blocks and, for a page on another
// of the entity's servers, that server's too (P10).
func (s *Session) lease(ctx context.Context, c *call, p *pin) error {
	blocks := p.blocks()
	if !c.lease || !s.own(c.target) {
		blocks = nil
	}
	if s.ticket.Holds(blocks) {
		return nil
	}
	if s.ticket.Admitted() {
		short, cancel := context.WithTimeout(ctx, policy.LongWait)
		defer cancel()
		if err := s.ticket.Need(short, blocks); err == nil || short.Err() == nil || ctx.Err() != nil {
			return err
		}
		if err := s.putDown(); err != nil {
			return err
		}
		s.ticket.Leave()
	}
	if err := s.ticket.Need(ctx, blocks); err != nil {
		return err
	}
	return errAgain
}
