package portal_test

import (
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"obadi.com.br/obadi/app/internal/portal"
	"obadi.com.br/obadi/crawler/policy"
)

func (s *site) post(path, form string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(http.MethodPost, path, strings.NewReader(form))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	answer := httptest.NewRecorder()
	s.ServeHTTP(answer, request)
	return answer
}

func TestTrialNamesTheDecidingLine(t *testing.T) {
	s := newSite(t, portal.Config{})
	const file = "\nUser-agent: *\nDisallow: /saúde # </textarea><b>\nCrawl-delay: 2,5\n"
	for _, c := range []struct{ file, address, want string }{
		{file, "/saúde/posto", "Proibido: o robô não lê /saúde/postoQuem decide é a linha 3: Disallow: /saúde"},
		{file, "https://vila.test/sa%C3%BAde", "linha 3"},
		{file, "vila.test/contato", "Nenhuma regra"},
		{file, "", "da linha 4, o robô espera 2,5 s"},
		{"User-agent: ObadiBot\r\nDisallow: /", "/", "Coleta não autorizada pelo próprio site"},
		{"", "/", "Permitido"},
		{"<!doctype html><html><body>Erro</body></html>", "/", "ele não entra em sites assim"},
	} {
		form := url.Values{"robots": {c.file}, "url": {c.address}}.Encode()
		s.shows("/robo/testar?"+form, "#resultado", c.want)
		doc, err := goquery.NewDocumentFromReader(s.post("/robo/testar", form).Body)
		must(t, err)
		if !strings.Contains(words(doc, "#resultado"), c.want) || doc.Find("#robots").Text() != strings.ReplaceAll(c.file, "\r", "") {
			t.Errorf("%+v: %q, with %q in the form", c, words(doc, "#resultado"), doc.Find("#robots").Text())
		}
	}
	for form, want := range map[string]int{
		"robots=a&url=ftp://x": 400, "robots=%zz": 400, "url=/": 400,
		"robots=" + strings.Repeat("%23", policy.RobotsMaxBytes): 200, "robots=" + strings.Repeat("a", 3<<20): 413,
	} {
		if got := s.post("/robo/testar", form).Code; got != want {
			t.Errorf("%.30s: %d, want %d", form, got, want)
		}
	}
}

func TestP2AddressesAreListedAndNeverInvented(t *testing.T) {
	id := policy.DefaultIdentity()
	for _, want := range []string{`[]`, `[{"ipv4Prefix":"192.0.2.0/28"},{"ipv6Prefix":"2001:db8::/64"}]`} {
		got := strings.Join(strings.Fields(string(newSite(t, portal.Config{Identity: id}).body("/robo/ips.json"))), "")
		if got != `{"creationTime":"2026-12-25T13:00:00.000000","prefixes":`+want+`}` {
			t.Errorf("list = %s", got)
		}
		id.Addresses = []netip.Prefix{netip.MustParsePrefix("192.0.2.0/28"), netip.MustParsePrefix("2001:db8::/64")}
	}
}
