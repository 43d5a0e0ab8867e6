package policy

import (
	"fmt"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/idna"

	"obadi.com.br/obadi/measurement"
)

// RestrictionKind says why the robot holds back from a target.
type RestrictionKind string

// The kinds of restriction. All but an agreement forbid every request.
const (
	// Suspension is asked for by whoever answers for a site (P18).
	Suspension RestrictionKind = "suspension"
	// Agreement sets a time window, a slower pace, or both (P19).
	Agreement RestrictionKind = "agreement"
	// Resting is a block's rest after it began to fail (P15).
	Resting RestrictionKind = "rest"
	// Pause is Obadi's own decision, such as after the audit found a breach.
	Pause RestrictionKind = "pause"
)

// Restriction is a limit on a target, beyond what its robots.txt asks.
type Restriction struct {
	Kind   RestrictionKind
	Target Target
	// Until is when it lapses. The zero time means never.
	Until time.Time
	// Window and Delay belong to agreements.
	Window Window
	Delay  time.Duration
}

// InForce reports whether the restriction has not yet lapsed at now.
func (r Restriction) InForce(now time.Time) bool { return r.Until.IsZero() || now.Before(r.Until) }

// Target is a town, a host with its subdomains, or a range of addresses, in
// the canonical form that ParseTarget gives.
type Target string

// Everything is the target that covers every site.
const Everything Target = "*"

var (
	digits   = regexp.MustCompile(`^\d+$`)
	hostName = regexp.MustCompile(`^([a-z0-9_-]+\.)+[a-z][a-z0-9-]*$|^localhost$`)
)

// ParseTarget reads an IBGE code, a host (or a site's address), an IP address or a CIDR.
func ParseTarget(s string) (Target, error) {
	s = strings.TrimSpace(s)
	if digits.MatchString(s) {
		code, err := measurement.ParseIBGE(s)
		return Target(code), err
	}
	if prefix, err := netip.ParsePrefix(s); err == nil {
		return Target(prefix.Masked().String()), nil
	}
	host := s
	if _, err := netip.ParseAddr(s); err != nil {
		if !strings.Contains(s, "://") {
			host = "//" + s
		}
		u, err := url.Parse(host)
		// A number after an address is a mistyped prefix length, not a path.
		if err != nil || digits.MatchString(strings.TrimPrefix(u.Path, "/")) {
			u = &url.URL{}
		}
		host = u.Hostname()
	}
	if addr, err := netip.ParseAddr(host); err == nil {
		addr = addr.Unmap()
		return Target(netip.PrefixFrom(addr, addr.BitLen()).String()), nil
	}
	if ascii, err := idna.ToASCII(Domain(host)); err == nil && hostName.MatchString(ascii) {
		return Target(ascii), nil
	}
	return "", fmt.Errorf("%q is not a target: give an IBGE code (4205407), a host (exemplo.sc.gov.br) or a CIDR (192.0.2.0/24)", s)
}

// Domain is a host name in lower case, less a leading www and a final dot.
func Domain(host string) string {
	return strings.TrimPrefix(strings.TrimSuffix(strings.ToLower(host), "."), "www.")
}

// IsTown reports whether the target is an IBGE code.
func (t Target) IsTown() bool { return digits.MatchString(string(t)) }

// Covers reports whether the target includes a request to host, at addrs, on
// behalf of the town ibge.
func (t Target) Covers(ibge, host string, addrs []netip.Addr) bool {
	switch {
	case t == Everything:
		return true
	case strings.Contains(string(t), "/"):
		prefix, err := netip.ParsePrefix(string(t))
		return err == nil && slices.ContainsFunc(addrs, func(a netip.Addr) bool { return prefix.Contains(a.Unmap()) })
	case t.IsTown():
		return string(t) == ibge
	}
	host = Domain(host)
	return host == string(t) || strings.HasSuffix(host, "."+string(t))
}
