package gateway

import (
	"context"
	"crypto/x509"
	"net/http"
	"net/netip"
	"time"

	"obadi.com.br/obadi/crawler/internal/blockqueue"
	"obadi.com.br/obadi/crawler/internal/evidence"
	"obadi.com.br/obadi/crawler/internal/scope"
	"obadi.com.br/obadi/crawler/ledger"
	"obadi.com.br/obadi/measurement"
)

// Visit describes one entity's visit.
type Visit struct {
	// IBGE is the town's code, or "" for a site outside the registry.
	IBGE string
	// Site is the address that the visit starts from.
	Site  string
	Scope scope.Scope
	// Pages is how many pages may be requested (P4), and Least how many it takes
	// for the visit to be worth starting.
	Pages, Least int
	// Deadline is when, by the calendar clock, a long wait stops being worth it.
	Deadline time.Time
	// Offline answers from the archive alone.
	Offline bool
	// Resolved, if set, is told the addresses that the site is queued for.
	Resolved func([]netip.Addr) error
	// Parking, if set, is called before a long wait, so that the browser can be closed.
	Parking func()
}

// Session is one visit's way to the network. Calls may come from several
// goroutines; they are served one at a time.
type Session struct {
	g     *Gateway
	visit Visit
	site  target
	// ctx is the whole visit's. A request in flight obeys it, not its caller's
	// context: dropping an answer half way would leave the server working on it
	// while the next request arrives.
	ctx       context.Context
	calls     chan struct{}
	ticket    *blockqueue.Ticket
	transport *http.Transport
	archive   *evidence.Archive
	record    func(ledger.Request) error

	// mayPark is set for the call being served when no browser depends on it.
	mayPark bool
	pins    map[string]*pin
	origins map[string]*origin
	// latency is each host's usual time to answer, by kind of request.
	latency map[latencyKey]time.Duration
	issuers []*x509.Certificate
	// issuersTried keeps each missing certificate to one fetch.
	issuersTried map[string]bool
	budget       budget
	trouble      trouble
	// incompleteChain is set once a page came from a server that omits its issuer.
	incompleteChain bool
	// scan is set for a full-site scan (P20).
	scan *scan
}

// Open starts a session. It touches nothing until Enter.
func (g *Gateway) Open(ctx context.Context, v Visit) (*Session, error) {
	site, ok := parseTarget(v.Site)
	if !ok {
		return nil, &Failure{Reason: measurement.DNSFailure, URL: v.Site}
	}
	s := &Session{
		g: g, visit: v, site: site, ctx: ctx, calls: make(chan struct{}, 1),
		pins: map[string]*pin{}, origins: map[string]*origin{}, latency: map[latencyKey]time.Duration{},
		issuersTried: map[string]bool{}, budget: budget{pagesLeft: v.Pages},
	}
	s.ticket = g.cfg.Queue.Ticket(s.entity())
	return s, nil
}

// Attach gives the session its archive and its ledger, which may be nil. It
// comes after Enter, so that thousands of queued visits hold no open files.
func (s *Session) Attach(archive *evidence.Archive, record func(ledger.Request) error) {
	if record == nil {
		record = func(ledger.Request) error { return nil }
	}
	s.archive, s.record, s.transport = archive, record, s.newTransport()
}

// Leave closes the connections and gives up the address blocks.
func (s *Session) Leave() {
	if s.transport != nil {
		s.transport.CloseIdleConnections()
	}
	s.ticket.Leave()
}

// IncompleteChain reports whether the site's server omits its certificate's issuer.
func (s *Session) IncompleteChain() bool { return s.incompleteChain }

func (s *Session) entity() string {
	if s.visit.IBGE != "" {
		return s.visit.IBGE
	}
	return s.site.host()
}

func (s *Session) own(t target) bool { return s.visit.Scope.OwnHost(t.host()) }

// serve waits for the session's attention, and returns the function that ends the call.
func (s *Session) serve(ctx context.Context, mayPark bool) (func(), error) {
	select {
	case s.calls <- struct{}{}:
		s.mayPark = mayPark
		return func() { <-s.calls }, nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}
