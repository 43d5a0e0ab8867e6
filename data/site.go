package data

import (
	"errors"
	"fmt"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	whatwg "github.com/nlnwa/whatwg-url/url"
)

const maxSiteBytes = 2048

var (
	// A colon before digits is a port, not a scheme: "localhost:8080".
	schemePrefix = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.-]*):(//|\D|$)`)
	mistypedHTTP = regexp.MustCompile(`(?i)^https?([;.]?//|:/?[^/]|:/?$|:///)`)
	hostName     = regexp.MustCompile(`^([a-z0-9_]([a-z0-9_-]{0,61}[a-z0-9_])?\.)*[a-z]([a-z0-9-]{0,61}[a-z0-9])?$`)
)

// ParseSite turns an address as a person types it into a clean http or https
// URL: https if no scheme was given, the host in lower case and in ASCII, and
// no default port or fragment. A one-word host other than localhost needs a
// scheme or a port, since a bare word is more likely a mistake.
func ParseSite(s string) (string, error) {
	if len(s) > maxSiteBytes {
		return "", fmt.Errorf("%.40q... is not a site address: it is longer than %d bytes", s, maxSiteBytes)
	}
	site, err := cleanSite(strings.TrimFunc(s, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || strings.ContainsRune(`"<>“”`, r)
	}))
	if err != nil {
		if at := strings.LastIndex(s, "@"); at >= 0 && strings.Contains(s[:at], ":") {
			s = "..." + s[at:] // A password must not reach a log.
		}
		return "", fmt.Errorf("%q is not a site address: %w", s, err)
	}
	return site, nil
}

func cleanSite(typed string) (string, error) {
	scheme, rest, err := cutScheme(typed)
	if err != nil {
		return "", err
	}
	authority := rest[:strings.IndexAny(rest+"/", `/?#\`)]
	host, port, err := cutPort(authority)
	if err != nil {
		return "", err
	}
	if strings.Contains(rest, " http://") || strings.Contains(rest, " https://") {
		return "", errors.New("it holds more than one address")
	}
	u, err := whatwg.Parse(scheme + "://" + rest)
	if err != nil || !utf8.ValidString(typed) || strings.ContainsFunc(typed, unicode.IsControl) {
		return "", errors.New("write it as in https://www.exemplo.sc.gov.br/")
	}
	name := strings.TrimSuffix(u.Hostname(), ".")
	// Browsers read "4205407" as an IP address. Only the usual spelling is taken for one.
	if _, err := netip.ParseAddr(strings.Trim(host, "[]")); err != nil {
		bareWord := !strings.Contains(name, ".") && name != "localhost" && port == "" && rest == typed
		if bareWord || len(name) > 253 || !hostName.MatchString(name) {
			return "", errors.New("it needs a host name such as www.exemplo.sc.gov.br")
		}
		u.SetHostname(name)
	}
	site := escapeStrayPercent(u.Href(true))
	if len(site) > maxSiteBytes {
		return "", fmt.Errorf("it is longer than %d bytes once encoded", maxSiteBytes)
	}
	return site, nil
}

func cutScheme(typed string) (scheme, rest string, err error) {
	found := schemePrefix.FindStringSubmatch(typed)
	switch {
	case typed == "":
		return "", "", errors.New("it is empty")
	case mistypedHTTP.MatchString(typed):
		return "", "", errors.New("it must begin with exactly http:// or https://")
	case found == nil, found[2] != "//" && (strings.Contains(found[1], ".") || strings.EqualFold(found[1], "localhost")):
		return "https", strings.TrimPrefix(typed, "//"), nil
	}
	if scheme = strings.ToLower(found[1]); scheme != "http" && scheme != "https" {
		return "", "", errors.New("only http and https addresses can be measured")
	}
	return scheme, typed[len(found[0]):], nil
}

func cutPort(authority string) (host, port string, err error) {
	colon := strings.LastIndex(authority, ":")
	switch {
	case authority == "":
		return "", "", errors.New("it has no host name")
	case strings.Contains(authority, "@"):
		return "", "", errors.New("it is an e-mail address or holds credentials, and the robot never logs in")
	case colon <= strings.LastIndex(authority, "]"):
		return authority, "", nil
	}
	host, port = authority[:colon], authority[colon+1:]
	if n, err := strconv.ParseUint(port, 10, 16); err != nil || n == 0 {
		return "", "", fmt.Errorf("its port, %q, must be a number from 1 to 65535", port)
	}
	return host, port, nil
}

var percent = regexp.MustCompile(`%([0-9A-Fa-f]{2})?`)

// escapeStrayPercent mends "/100%", which browsers take and net/url refuses.
func escapeStrayPercent(site string) string {
	return percent.ReplaceAllStringFunc(site, func(escape string) string {
		if escape == "%" {
			return "%25"
		}
		return escape
	})
}
