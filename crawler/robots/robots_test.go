package robots_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"obadi.com.br/obadi/crawler/policy"
	"obadi.com.br/obadi/crawler/robots"
)

func rulesOf(body string) robots.Rules { return robots.Parse([]byte(body)).For("ObadiBot") }

func TestDecidingLine(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("User-agent: *\r\nDisallow: /saúde\r\n")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		name, body, url string
		allowed         bool
		line            int
	}{
		{"two * groups merge", "User-agent: *\nContent-Signal: search=yes\nAllow: /\n\nUser-agent: *\nDisallow: /a", "/a", false, 6},
		{"our name with its version", "User-agent : obadibot/0.1.1\nDisallow : /", "/", false, 2},
		{"our name in a list", "User-agent: Outro, ObadiBot\nDisallow: /", "/", false, 2},
		{"longer and shorter names", "User-agent: ObadiBot2\nUser-agent: Obadi\nDisallow: /", "/", true, 0},
		{"a delay ends a run of agents", "User-agent: *\nCrawl-delay: 5\nUser-agent: Outro\nDisallow: /", "/", true, 0},
		{"a sitemap does not", "User-agent: *\nSitemap: /s.xml\nUser-agent: Outro\nDisallow: /", "/", false, 4},
		{"a group of only a delay keeps the rules", "User-agent: *\nDisallow: /a\nUser-agent: ObadiBot\nCrawl-delay: 5", "/a", false, 2},
		{"an empty Disallow lets us in", "User-agent: *\nDisallow: /\nUser-agent: ObadiBot\nCrawl-delay: 5\nDisallow:", "/", true, 0},
		{"UTF-16", wide, "/sa%C3%BAde", false, 2},
		{"Latin-1 file", "User-agent: *\rDisallow: /sa\xfade", "/sa%c3%bade", false, 2},
		{"Latin-1 query", "User-agent: *\nDisallow: /*q=ação", "/b?q=a%E7%E3o", false, 2},
		{"stray percent", "User-agent: *\nDisallow: /100%", "http://a.test/100%25", false, 2},
		{"space", "User-agent: *\nDisallow: /a b", "/a%20b", false, 2},
		{"escaped slash is no slash", "User-agent: *\nDisallow: /a/b", "/a%2Fb", true, 0},
		{"escaped star is no wildcard", "User-agent: *\nDisallow: /a%2A", "/ab", true, 0},
		{"escaped star and dollar", "User-agent: *\nDisallow: /a%2A%24", "/a*$", false, 2},
		{"query with no path", "User-agent: *\nDisallow: /?s=", "http://a.test?s=1", false, 2},
		{"fragment", "User-agent: *\nDisallow: /a$", "http://a.test/a#/b", false, 2},
		{"the file itself", "User-agent: *\nDisallow: /", "/robots.txt", true, 0},
		{"stray HTML", "<html><body>\n<p>User-agent: *<br>Disallow: /a</p>", "/a", false, 2},
		{"a tag in a rule", "User-agent: *\nDisallow: /<script>", "/", true, 0},
	} {
		if got := rulesOf(c.body).Decide(c.url); got.Allowed != c.allowed || got.Line != c.line {
			t.Errorf("%s: got %+v", c.name, got)
		}
	}
	if !(robots.Rules{}).Decide("/").Allowed {
		t.Error("the zero value forbids")
	}
}

func TestDelay(t *testing.T) {
	for value, want := range map[string]time.Duration{
		"2,5": 2500 * time.Millisecond, ".5": 500 * time.Millisecond, "10s": 10 * time.Second, "10 segundos": 10 * time.Second,
		"500ms": 500 * time.Millisecond, "2 min": 2 * time.Minute, "-1": 0, "NaN": 0, "": 0,
		"1e999": policy.MaxCrawlDelay, strings.Repeat("9", 400): policy.MaxCrawlDelay,
		"3\nCrawl-delay: 7\nCrawl-delay: 1":       7 * time.Second,
		"3\nUser-agent: ObadiBot\nDisallow: /a":   3 * time.Second,
		"3\nUser-agent: ObadiBot\nCrawl-delay: 0": 0,
	} {
		if got := rulesOf("User-agent: *\nCrawl-delay: " + value).Delay; got != want {
			t.Errorf("%q: got %v, want %v", value, got, want)
		}
	}
	if line := rulesOf("User-agent: *\nCrawl-delay: 1\nCrawl-delay: 2").DelayLine; line != 3 {
		t.Errorf("the delay is said to be on line %d", line)
	}
}

func TestRuleCutByTheSizeLimitIsDropped(t *testing.T) {
	head, cut := "User-agent: *\nDisallow: /a\n#", "\nDisallow: /"
	rules := rulesOf(head + strings.Repeat("x", policy.RobotsMaxBytes-len(head)-len(cut)) + cut + "admin\nDisallow: /b\n")
	if !rules.Decide("/").Allowed || !rules.Decide("/b").Allowed || rules.Decide("/a").Allowed {
		t.Error("only the whole lines before the limit should count")
	}
}

func TestPublishedText(t *testing.T) {
	if got := rulesOf("User-agent: *\n Disallow: /a # particular").Decide("/a").Text; got != "Disallow: /a" {
		t.Errorf("got %q", got)
	}
	if got := rulesOf("User-agent: *\nDisallow: /" + strings.Repeat("*", 5000)).Decide("/").Text; utf8.RuneCountInString(got) != 200 {
		t.Errorf("got %d bytes", len(got))
	}
}

// A matcher that backtracks would never finish this.
func TestManyWildcards(t *testing.T) {
	rules := rulesOf("User-agent: *\nDisallow: /" + strings.Repeat("*a", 2000) + "*b$")
	if long := "/" + strings.Repeat("a", 8000); !rules.Decide(long).Allowed || rules.Decide(long+"b").Allowed {
		t.Error("wrong match")
	}
}

func TestSitemaps(t *testing.T) {
	got := robots.Parse([]byte("Sitemap: /a.xml\nUser-agent: x\nsitemap : http://a.test/b.xml # c\nSitemap: /a.xml")).Sitemaps()
	if !slices.Equal(got, []string{"/a.xml", "http://a.test/b.xml"}) {
		t.Errorf("got %q", got)
	}
}

func TestIsPage(t *testing.T) {
	article := "<html><p>" + strings.Repeat("Como afastar robôs. ", 60) + "<pre>\nUser-agent: *\nDisallow: /\n</pre>"
	for body, want := range map[string]bool{
		"": false, " \n": false, "# veja <html> e <br>": false, "Sitemap: /s.xml": false, "Content-Signal: search=yes": false,
		"<html><body><pre>User-agent: *\nDisallow: /</pre></body></html>":    false,
		"<br />\n<b>Warning</b>: sem sessão<br />\nUser-agent: *\nDisallow:": false,
		"User-agent: *\nDisallow: /a\n" + article:                            false,
		"<!DOCTYPE html><title>Início</title><a href=/s>Sitemap XML</a>":     true,
		"<html><body></body></html>":                                         true,
		"<h1>Bloqueado</h1><p>User-Agent: ObadiBot/0.1.1 (+http://a.test)":   true,
		article: true, "Not Found": true, "Error: not found": true, `{"erro": 404}`: true, "\x89PNG\r\n": true,
	} {
		if got := robots.IsPage([]byte(body)); got != want {
			t.Errorf("%.60q: got %v", body, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte("User-agent: *\nDisallow: /a*%e7$\nCrawl-delay: 2,5"), "/a%E7")
	f.Fuzz(func(t *testing.T, body []byte, url string) {
		robots.IsPage(body)
		rules := robots.Parse(body).For("ObadiBot")
		got := rules.Decide(url)
		if rules.Delay < 0 || rules.Delay > policy.MaxCrawlDelay || !utf8.ValidString(got.Text) || (!got.Allowed && got.Line == 0) {
			t.Errorf("delay %v, decision %+v", rules.Delay, got)
		}
	})
}

func FuzzMatchAgreesWithRegexp(f *testing.F) {
	f.Add("a*b*b", "abab", true)
	other := regexp.MustCompile(`[^ab/*]`)
	f.Fuzz(func(t *testing.T, pattern, path string, anchored bool) {
		pattern, path = "/"+other.ReplaceAllString(pattern, "a"), "/"+strings.ReplaceAll(other.ReplaceAllString(path, "a"), "*", "b")
		if anchored {
			pattern += "$"
		}
		want := regexp.MustCompile("^" + strings.ReplaceAll(pattern, "*", ".*")).MatchString(path)
		if rulesOf("User-agent: *\nDisallow: "+pattern).Decide(path).Allowed == want {
			t.Errorf("%q on %q: match should be %v", pattern, path, want)
		}
	})
}
