package gateway

import (
	"net/url"
	"strings"

	"obadi.com.br/obadi/crawler/internal/links"
	"obadi.com.br/obadi/crawler/policy"
)

// maxURL is past what any server takes in a request line.
const maxURL = 8 << 10

// target is an address as a browser would send it.
type target struct {
	// address has no fragment and no credentials. It is the archive's key.
	address string
	// path is exactly what goes on the wire, which url.URL would spell its own way.
	path     string
	fragment string
	url      *url.URL
}

func parseTarget(raw string) (target, bool) {
	raw, ok := links.Resolve("", raw, "")
	if !ok || len(raw) > maxURL {
		return target{}, false
	}
	var t target
	if i := strings.IndexByte(raw, '#'); i >= 0 {
		raw, t.fragment = raw[:i], raw[i:]
	}
	scheme, rest, _ := strings.Cut(raw, "://")
	authority, pathAndQuery, _ := strings.Cut(rest, "/")
	authority = authority[strings.LastIndexByte(authority, '@')+1:]
	t.address = scheme + "://" + authority + "/" + pathAndQuery
	t.path, _, _ = strings.Cut("/"+pathAndQuery, "?")

	u, err := links.Parse(t.address)
	t.url = u
	return t, err == nil && u.Hostname() != ""
}

// ParseURL reads an absolute http or https address as a browser does.
func ParseURL(raw string) (*url.URL, bool) {
	t, ok := parseTarget(raw)
	return t.url, ok
}

func (t target) host() string { return t.url.Hostname() }

// paceKey joins a host to its www twin, which is the same server.
func (t target) paceKey() string { return "host " + policy.Domain(t.host()) }

func (t target) origin() string { return t.url.Scheme + "://" + t.url.Host }

const robotsPath = "/robots.txt"

// robots is the robots.txt of the target's origin.
func (t target) robots() target {
	return target{
		address: t.origin() + robotsPath, path: robotsPath,
		url: &url.URL{Scheme: t.url.Scheme, Host: t.url.Host, Path: robotsPath},
	}
}

// wire is the URL for net/http to send.
func (t target) wire() *url.URL {
	u := *t.url
	_, u.RawQuery, u.ForceQuery = strings.Cut(t.address, "?")
	// net/http would take an opaque part that starts with two slashes for a host.
	if !strings.HasPrefix(t.path, "//") {
		u.Opaque = t.path
	}
	return &u
}
