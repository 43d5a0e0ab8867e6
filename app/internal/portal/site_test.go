package portal_test

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"obadi.com.br/obadi/app/internal/portal"
)

// TestWholeSite follows every link from the home page.
func TestWholeSite(t *testing.T) {
	s := newSite(t, portal.Config{Demo: true, BaseURL: "https://portal.test/"})
	verdict := regexp.MustCompile(`(?i)\bconform(e|idade)`)
	queue, seen := []string{"/"}, map[string]bool{"/": true}
	for ; len(queue) > 0; queue = queue[1:] {
		path := queue[0]
		answer := s.ask(http.MethodGet, path)
		header := answer.Header()
		if answer.Code != http.StatusOK || header.Get("Set-Cookie") != "" || !strings.HasPrefix(header.Get("Content-Security-Policy"), "default-src 'none'") {
			t.Fatalf("%s: %d, %v", path, answer.Code, header)
		}
		if !strings.HasPrefix(header.Get("Content-Type"), "text/html") {
			continue
		}
		doc := s.page(path)
		for _, one := range []string{
			"html[lang=pt-BR]", "h1", "#demonstracao", "#busca", "a[accesskey='1'][href='#conteudo']", "a[accesskey='2'][href='#menu']",
			"a[accesskey='3'][href='#busca']", "link[rel=canonical][href='https://portal.test" + path + "']",
		} {
			if n := doc.Find(one).Length(); n != 1 {
				t.Errorf("%s has %d of %s", path, n, one)
			}
		}
		if doc.Find("script, style, [style], [src]").Length() > 0 || verdict.MatchString(doc.Text()) {
			t.Errorf("%s has a script, an inline style, an embedded resource or a claim of conformity", path)
		}
		for _, link := range doc.Find("[href]:not([rel=canonical]):not([href^=mailto])").EachIter() {
			to, err := url.Parse(link.AttrOr("href", ""))
			must(t, err)
			target := doc
			switch {
			case to.Host != "":
				t.Errorf("%s links to %s, which a demo cannot serve", path, to)
			case to.Fragment != "":
				if to.Path != "" {
					target = s.page(to.Path)
				}
				if target.Find("#"+to.Fragment).Length() != 1 {
					t.Errorf("%s links to the missing anchor %s", path, to)
				}
			case !seen[to.String()]:
				seen[to.String()], queue = true, append(queue, to.String())
			}
		}
	}
	if len(seen) < 30 {
		t.Errorf("only %d addresses were reached", len(seen))
	}
}

func TestRealPortalHasNoBannerAndLinksToSites(t *testing.T) {
	s := newSite(t, portal.Config{})
	s.lacks("/", "#demonstracao, meta[name=robots]")
	s.shows("/municipios/"+measured, "#ficha a[href='http://www.m4299012.test/']", "m4299012.test")
}
