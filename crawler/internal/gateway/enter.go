package gateway

import (
	"context"
	"errors"
	"net/netip"
	"slices"
	"strings"

	"obadi.com.br/obadi/measurement"
)

// Enter waits in the queue for the site's address blocks. A site whose name
// does not resolve has none, and its first request says so.
func (s *Session) Enter(ctx context.Context) error {
	if s.visit.Offline {
		return nil
	}
	s.mayPark = true
	// A few dead sites on a sound server would otherwise lead every queue after a rest, and bring on the next.
	if s.g.health.suspect(s.entity()) {
		s.ticket.GoLast()
	}
	for _, t := range twins(s.site) {
		p, err := s.resolve(ctx, t.host())
		if err != nil {
			return err
		}
		if p.failure != "" {
			continue
		}
		s.ticket.Public = slices.ContainsFunc(p.addrs, Public)
		if s.visit.Resolved != nil {
			if err := s.visit.Resolved(p.addrs); err != nil {
				return err
			}
		}
		if _, err := s.terms(ctx, t, p); err != nil {
			return err
		}
		if err := s.ticket.Need(ctx, p.blocks()); err != nil {
			return err
		}
		_, err = s.terms(ctx, t, p)
		return err
	}
	_, err := s.terms(ctx, s.site, &pin{})
	return err
}

// Reach reads robots.txt at the site's address or, where nothing answers there,
// at its twins, and returns the address that answered.
func (s *Session) Reach(ctx context.Context) (string, error) {
	done, err := s.serve(ctx, true)
	if err != nil {
		return "", err
	}
	defer done()
	var dead error
	for _, t := range twins(s.site) {
		// A browser would stop at a bad certificate, not go round it in the clear.
		if t.url.Scheme == "http" && ReasonOf(dead) == measurement.BadCertificate {
			continue
		}
		o, err := s.origin(ctx, t, true, 0)
		if err != nil {
			return "", err
		}
		if o.failure == nil || deadness(o.failure) == 0 {
			return t.address + t.fragment, nil
		}
		if deadness(o.failure) > deadness(dead) {
			dead = o.failure
		}
	}
	return "", dead
}

// deadness ranks the failures after which a twin is tried, by how near to a
// server they got. It is 0 for any other.
func deadness(err error) int {
	failure, ok := errors.AsType[*Failure](err)
	if !ok {
		return 0
	}
	return map[measurement.Reason]int{
		measurement.DNSFailure: 1, measurement.PrivateAddress: 2, measurement.NoConnection: 3, measurement.BadCertificate: 4,
	}[failure.Reason]
}

// twins lists an address, and then the same with and without www, secure first.
func twins(t target) []target {
	hosts := []string{t.url.Host}
	if _, err := netip.ParseAddr(t.host()); err != nil && strings.Contains(t.host(), ".") {
		twin, had := strings.CutPrefix(t.url.Host, "www.")
		if !had {
			twin = "www." + twin
		}
		hosts = append(hosts, twin)
	}
	list := []target{t}
	rest := strings.TrimPrefix(t.address, t.origin()) + t.fragment
	for _, scheme := range []string{"https", "http"} {
		for _, host := range hosts {
			if twin, ok := parseTarget(scheme + "://" + host + rest); ok && twin.address != t.address {
				list = append(list, twin)
			}
		}
	}
	return list
}
