package data_test

import (
	"net/url"
	"strings"
	"testing"

	"obadi.com.br/obadi/data"
)

func TestParseSite(t *testing.T) {
	for typed, want := range map[string]string{
		"\ufeff Vila.TEST\u00a0\r\n":        "https://vila.test/",
		"HTTP://Vila.test:80/Portal?a=1#b":  "http://vila.test/Portal?a=1",
		"são-joão.test./licitações":         "https://xn--so-joo-3tae.test/licita%C3%A7%C3%B5es",
		"<//vila.test/a b/100%>":            "https://vila.test/a%20b/100%25",
		"vila.test:8443?de=http://a.test/@": "https://vila.test:8443/?de=http://a.test/@",
		"localhost:8080":                    "https://localhost:8080/",
		"http://intranet":                   "http://intranet/",
		"http://127.0.0.1:8080":             "http://127.0.0.1:8080/",
		"[::1]:81":                          "https://[::1]:81/",
		"httpd.test":                        "https://httpd.test/",
	} {
		if got, err := data.ParseSite(typed); got != want {
			t.Errorf("%q: %q, %v; want %q", typed, got, err, want)
		}
	}
}

func TestParseSiteNamesTheCause(t *testing.T) {
	for cause, inputs := range map[string][]string{
		"empty":         {"", "  "},
		"only http":     {"ftp://vila.test", "javascript:alert(1)", "file:///tmp/a", "mailto:a@vila.test"},
		"credentials":   {"https://ana:segredo@vila.test", "prefeitura@vila.test"},
		"port":          {"vila.test:0", "vila.test:65536", "http://vila.test:abc", "vila.test:abc"},
		"host name":     {"http://", "/contato", "nenhum", "4205407", "vila..test", "www,vila.test", "-", "n/a"},
		"exactly":       {"http//vila.test", "https:/vila.test", "http:vila.test"},
		"write it as":   {"não tem site", "vila.test/a\nb"},
		"more than one": {"http://a.test/ http://b.test/"},
		"longer":        {"vila.test/" + strings.Repeat("a", 3000)},
	} {
		for _, typed := range inputs {
			got, err := data.ParseSite(typed)
			if err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "segredo") {
				t.Errorf("%.40q: %q, %v; want %q", typed, got, err, cause)
			}
		}
	}
}

func FuzzParseSite(f *testing.F) {
	for _, seed := range []string{"Vila.test", "http://[::1]:80/a b?c#d", "são.test/%", "a:b@c"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		site, err := data.ParseSite(typed)
		if err != nil {
			return
		}
		if u, err := url.Parse(site); err != nil || u.User != nil || u.Host == "" || (u.Scheme != "http" && u.Scheme != "https") {
			t.Fatalf("%q became %q: %v", typed, site, err)
		}
		if again, err := data.ParseSite(site); again != site {
			t.Fatalf("%q became %q, then %q: %v", typed, site, again, err)
		}
	})
}
