package gateway

import (
	"context"
	"net/netip"
	"slices"
	"strings"
	"time"

	"obadi.com.br/obadi/crawler/internal/evidence"
	"obadi.com.br/obadi/crawler/internal/links"
	"obadi.com.br/obadi/crawler/internal/turns"
	"obadi.com.br/obadi/crawler/policy"
	"obadi.com.br/obadi/crawler/robots"
)

// ScanTerms are what a site's agreement to a full scan changes (P20).
type ScanTerms struct {
	// Robots is the operator's own robots.txt. It can only add a delay and close paths.
	Robots string
	// Opened are the paths, with all below them, that the owner lets this run
	// read although the site's robots.txt disallows them.
	Opened []string
	// Shared are the address blocks known to host other entities.
	Shared []netip.Prefix
}

// scan is the state of a session that scans.
type scan struct {
	custom, unopened robots.Rules
	shared           []netip.Prefix
	// turnFrom is when the session last took its blocks, and cacheFrom when its archive was new.
	turnFrom, cacheFrom time.Time
	// clean counts the batches in a row that showed no strain.
	clean int
}

// Scan turns the session into a full-site scan. Call it before Enter.
func (s *Session) Scan(terms ScanTerms) {
	opened := "User-agent: *\n"
	for _, path := range terms.Opened {
		opened += "Disallow: " + path + "\n"
	}
	name := s.g.cfg.Identity.Name
	s.scan = &scan{
		// Rules written with no User-agent line can only be meant for us.
		custom:   robots.Parse([]byte("User-agent: *\n" + terms.Robots)).For(name),
		unopened: robots.Parse([]byte(opened)).For(name),
		shared:   terms.Shared, cacheFrom: time.Now(),
	}
}

// decide is robots.txt's decision and, in a scan, the agreement's. What the
// operator closes stays closed whatever was opened.
func (s *Session) decide(o *origin, t target) robots.Decision {
	d := o.rules.Decide(t.address)
	if s.scan == nil || !s.own(t) {
		return d
	}
	if custom := s.scan.custom.Decide(t.address); !custom.Allowed {
		return custom
	}
	d.Allowed = d.Allowed || !s.scan.unopened.Decide(t.address).Allowed
	return d
}

func (s *Session) customDelay(t target) time.Duration {
	if s.scan == nil || !s.own(t) {
		return 0
	}
	return s.scan.custom.Delay
}

// Sitemaps lists, resolved, those named by the robots.txt files read so far at the entity's own hosts.
func (s *Session) Sitemaps() []string {
	var list []string
	for name, o := range s.origins {
		if t, ok := parseTarget(name); !ok || !s.own(t) {
			continue
		}
		for _, written := range o.sitemaps {
			if address, ok := links.Resolve(name+"/", strings.TrimSpace(written), ""); ok {
				list = append(list, address)
			}
		}
	}
	slices.Sort(list)
	return slices.Compact(list)
}

// BeginPage starts the limits of one page afresh, before a scan renders it.
// The archive is a scan's cache of scripts and styles, and is replaced long
// before it could reach the limits of a visit. BeginPage returns the one in use.
func (s *Session) BeginPage() (*evidence.Archive, error) {
	s.budget.page = pageBudget{}
	used := s.archive.Traffic()
	if used.Requests < policy.MaxVisitRequests/2 && used.Bytes < policy.MaxVisitBytes/2 && time.Since(s.scan.cacheFrom) < policy.RobotsMaxAge {
		return s.archive, nil
	}
	fresh, err := evidence.Open("")
	if err != nil {
		return s.archive, err
	}
	old := s.archive
	s.archive, s.scan.cacheFrom = fresh, time.Now()
	return fresh, old.Close()
}

// giveWay ends the scan's turn if it has had one and others wait. Its next
// request queues behind them, and each change of entity pays P11.
func (s *Session) giveWay(ctx context.Context) error {
	if s.scan.turnFrom.IsZero() {
		s.scan.turnFrom = time.Now()
	}
	if time.Since(s.scan.turnFrom) < policy.ScanTurn {
		return nil
	}
	wanted, stayAway := s.ticket.Wanted()
	if !wanted {
		return nil
	}
	if err := s.putDown(); err != nil {
		return err
	}
	s.ticket.StepAside()
	if err := turns.Sleep(ctx, stayAway); err != nil {
		return err
	}
	err := s.ticket.Need(ctx, nil)
	s.scan.turnFrom = time.Now()
	return err
}
