package gateway

import (
	"context"
	"net/netip"
	"slices"
	"time"

	"obadi.com.br/obadi/crawler/policy"
	"obadi.com.br/obadi/measurement"
)

// pinLife is how long a name's addresses are trusted. A town may wait days in
// its queue; an address that changed meanwhile is queued for anew.
const pinLife = 6 * time.Hour

// pin is what a name resolved to. Only these addresses are queued and dialled (P10).
type pin struct {
	addrs   []netip.Addr
	at      time.Time
	failure measurement.Reason
	// silent is set when the resolver gave no answer at all.
	silent bool
}

func (p *pin) blocks() []netip.Prefix { return policy.BlocksOf(p.addrs) }

func (s *Session) resolve(ctx context.Context, host string) (*pin, error) {
	if p := s.pins[host]; p != nil && time.Since(p.at) < pinLife {
		return p, nil
	}
	addrs, err := s.g.lookup(ctx, host)
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	p := &pin{at: time.Now()}
	for _, addr := range addrs {
		if addr = addr.Unmap(); dialable(addr, s.g.cfg.AllowPrivate) {
			p.addrs = append(p.addrs, addr)
		}
	}
	// IPv4 sorts first: many sites publish an IPv6 address that they do not serve.
	slices.SortFunc(p.addrs, netip.Addr.Compare)
	switch {
	case len(addrs) == 0:
		p.failure, p.silent = measurement.DNSFailure, err != nil && !noSuchHost(err)
	case len(p.addrs) == 0:
		p.failure = measurement.PrivateAddress
	}
	s.pins[host] = p
	return p, nil
}

func (g *Gateway) lookup(ctx context.Context, host string) ([]netip.Addr, error) {
	select {
	case g.lookups <- struct{}{}:
		defer func() { <-g.lookups }()
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	ctx, cancel := context.WithTimeout(ctx, policy.ConnectTimeout)
	defer cancel()
	return g.cfg.Network.Resolve(ctx, host)
}
