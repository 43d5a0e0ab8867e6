package gateway

import (
	"context"
	"errors"
	"net/http"
	"time"

	"obadi.com.br/obadi/crawler/internal/evidence"
	"obadi.com.br/obadi/crawler/internal/turns"
	"obadi.com.br/obadi/crawler/internal/verdict"
	"obadi.com.br/obadi/crawler/ledger"
	"obadi.com.br/obadi/crawler/policy"
	"obadi.com.br/obadi/crawler/robots"
	"obadi.com.br/obadi/measurement"
)

// origin is what one reading of an origin's robots.txt gave (P3).
type origin struct {
	paceKey string
	rules   robots.Rules
	// failure is why the robot may not enter at all.
	failure *Failure
	readAt  time.Time
	// hops are the addresses that were requested to get the file.
	hops []string
	// used is set once a request has been made under this reading.
	used bool
	// sitemaps are those that the file names.
	sitemaps []string
}

// Allowed reports whether robots.txt, as far as it has been read, allows an
// address. It never causes a request. Call it between pages.
func (s *Session) Allowed(address string) bool {
	t, ok := parseTarget(address)
	if !ok {
		return true
	}
	o := s.origins[t.origin()]
	return o == nil || o.rules.Decide(t.address).Allowed
}

// Permit reads robots.txt for an address, and returns the Failure that a
// request for it would meet there.
func (s *Session) Permit(ctx context.Context, address string) error {
	done, err := s.serve(ctx, true)
	if err != nil {
		return err
	}
	defer done()
	t, ok := parseTarget(address)
	if !ok || !s.visit.Scope.Contains(t.url) {
		return &Failure{Reason: measurement.LeavesDomain, URL: address}
	}
	_, err = s.permit(ctx, t, true, 0)
	return err
}

func (s *Session) permit(ctx context.Context, t target, lease bool, hops int) (*origin, error) {
	o, err := s.origin(ctx, t, lease, hops)
	if err != nil {
		return nil, err
	}
	if o.failure != nil {
		return nil, o.failure
	}
	if d := s.decide(o, t); !d.Allowed {
		rule := &measurement.RobotsRule{Line: d.Line, Text: d.Text, URL: t.address}
		return nil, &Failure{Reason: measurement.RobotsForbids, URL: t.address, Rule: rule}
	}
	return o, nil
}

func (s *Session) origin(ctx context.Context, t target, lease bool, hops int) (*origin, error) {
	if o := s.origins[t.origin()]; o != nil {
		return o, nil
	}
	o := &origin{paceKey: t.paceKey()}
	if err := s.readRobots(ctx, o, t.robots(), lease, hops); err != nil {
		failure, ok := errors.AsType[*Failure](err)
		if !ok || failure.Reason == measurement.LimitReached {
			return nil, err
		}
		o.failure = failure
	}
	s.origins[t.origin()] = o
	if o.failure == nil && !s.visit.Offline {
		return o, s.adoptDelay(ctx, t)
	}
	return o, nil
}

// readRobots fills o from the file at t, or says with a Failure why it cannot.
func (s *Session) readRobots(ctx context.Context, o *origin, t target, lease bool, hops int) error {
	own := s.own(t)
	// A reading that a resumed visit finds in the archive may be due again.
	o.used = s.archive.Has(t.address)
	for ; hops <= policy.RobotsMaxRedirects; hops++ {
		r, err := s.getRobots(ctx, t, lease)
		if err != nil {
			return err
		}
		o.hops = append(o.hops, t.address)
		if o.readAt.IsZero() || r.At.Before(o.readAt) {
			o.readAt = r.At
		}
		location, moved := redirect(r)
		if !moved {
			reason := robotsReason(r, own)
			if reason == "" {
				file := robots.Parse(r.Body)
				o.rules, o.sitemaps = file.For(s.g.cfg.Identity.Name), file.Sitemaps()
			}
			return s.robotsFailure(reason, t, own)
		}
		next, ok := parseTarget(location)
		root := ok && next.path == "/"
		switch {
		case !ok || s.screen(next, ledger.Robots) != "":
			return s.robotsFailure(measurement.RobotsRedirects, t, own)
		case own && !s.own(next) && (root || next.path == robotsPath):
			return &Failure{Reason: measurement.RobotsMoved, URL: next.origin() + "/"}
		case own && !s.own(next):
			return s.robotsFailure(measurement.RobotsRedirects, t, own)
		case next.origin() == t.origin() && (root || next.address == s.site.address):
			// The home page is no robots.txt, and may not be read before one is.
			return s.robotsFailure(measurement.RobotsMissing, t, own)
		case root:
			// A server that sends everything to another origin's root means that origin's file.
			next = next.robots()
		case next.origin() != t.origin() && next.path != robotsPath:
			if _, err := s.permit(ctx, next, lease, hops+1); err != nil {
				if ReasonOf(err) == measurement.RobotsForbids {
					return s.robotsFailure(measurement.RobotsRedirects, t, own)
				}
				return err
			}
		}
		t = next
	}
	return s.robotsFailure(measurement.RobotsRedirects, t, own)
}

func (s *Session) getRobots(ctx context.Context, t target, lease bool) (evidence.Record, error) {
	call := call{target: t, kind: ledger.Robots, lease: lease}
	for !s.archive.Has(t.address) {
		err := s.afford(call)
		if err == nil {
			err = s.request(ctx, &call)
		}
		if err != nil && !errors.Is(err, errAgain) {
			return evidence.Record{}, err
		}
	}
	r, _, err := s.archive.Find(t.address)
	return r, err
}

// robotsReason says why an answer is not a readable robots.txt, or "".
func robotsReason(r evidence.Record, own bool) measurement.Reason {
	ok := r.Status >= 200 && r.Status < 300
	switch {
	case r.Unsent:
		return r.Failure
	case r.Failure == measurement.Timeout:
		return measurement.RobotsTimeout
	case r.Failure != "":
		return measurement.RobotsError
	case !own && r.Status >= 400 && r.Status < 500 && r.Status != http.StatusTooManyRequests:
		return measurement.RobotsMissing
	case (!ok || robots.IsPage(r.Body)) && verdict.IsChallenge(r.Status, r.Header, r.Body):
		return measurement.RobotsChallenge
	case r.Status == http.StatusNotFound, r.Status == http.StatusGone, ok && robots.IsPage(r.Body):
		return measurement.RobotsMissing
	case r.Status == http.StatusUnauthorized, r.Status == http.StatusForbidden:
		return measurement.RobotsDenied
	case !ok:
		return measurement.RobotsError
	}
	return ""
}

// robotsFailure is the Failure for reason, or nil where the robot enters all the same.
func (s *Session) robotsFailure(reason measurement.Reason, t target, own bool) error {
	if reason == "" || (reason == measurement.RobotsMissing && (!own || s.g.cfg.EnterMissingRobots)) {
		return nil
	}
	return &Failure{Reason: reason, URL: t.address}
}

// due reports whether a reading is a day old. One that has not served a single
// request is not, or a Crawl-delay of over a day would let nothing else be read.
func (s *Session) due(o *origin) bool {
	return o.used && s.g.cfg.Now().Sub(o.readAt) >= policy.RobotsMaxAge
}

// reread drops a reading, so that the next request makes a new one.
func (s *Session) reread(old *origin) error {
	for name, o := range s.origins {
		if o == old {
			delete(s.origins, name)
		}
	}
	for _, address := range old.hops {
		if err := s.archive.Forget(address, s.g.cfg.Now()); err != nil {
			return err
		}
	}
	return nil
}

// crawlDelay is the largest delay among the origins of t's host, and whether any was read.
func (s *Session) crawlDelay(t target) (delay time.Duration, known bool) {
	for _, o := range s.origins {
		if o.paceKey == t.paceKey() && o.failure == nil {
			delay, known = max(delay, o.rules.Delay), true
		}
	}
	return delay, known
}

// adoptDelay leaves a delay just read for whoever comes to the host or the block
// next, even if this visit asks for nothing more.
func (s *Session) adoptDelay(ctx context.Context, t target) error {
	delay, _ := s.crawlDelay(t)
	if s.own(t) && delay > s.ticket.Delay() {
		if err := s.ticket.SetDelay(delay); err != nil {
			return err
		}
	}
	turn, err := s.g.cfg.Board.Take(context.WithoutCancel(ctx), t.paceKey())
	if err != nil {
		return err
	}
	defer turn.Release()
	return turn.Amend(func(n *turns.Note) { n.Delay = delay })
}

// Admits reports whether the site's robots.txt has been read and allows its home page.
func (s *Session) Admits() bool {
	for _, t := range twins(s.site) {
		if o := s.origins[t.origin()]; o != nil && o.failure == nil {
			return o.rules.Decide(t.address).Allowed
		}
	}
	return false
}
