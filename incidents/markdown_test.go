package incidents_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
)

var bodies = map[string]string{
	"<script>alert(1)</script>":        "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>",
	"a <b onclick=x>b</b>":             "a &lt;b onclick=x&gt;b&lt;/b&gt;",
	"[a *b*](JavaScript:alert(1))":     "<p>[a <em>b</em>](JavaScript:alert(1))</p>",
	"[a](java&#115;cript:x)":           "<p>[a](java&amp;#115;cript:x)</p>",
	"[a][1]\n\n[1]: data:text/html,<b": "<p>[a](data:text/html,&lt;b)</p>",
	"<vbscript:x>":                     "<p>vbscript:x</p>",
	"![mapa](https://a.test/m.png)":    `<a href="https://a.test/m.png">mapa</a>`,
	"[![mapa](//a.test/m.png)](/robo)": `<a href="/robo">mapa</a>`,
	"[](/robo)":                        `<a href="/robo">/robo</a>`,
	"<ana@a.test>":                     `<a href="mailto:ana@a.test">`,
	"# a\n#### b\n# c":                 "<h2>a</h2>\n<h3>b</h3>\n<h2>c</h2>",
	"\x1b[32m##\u00a0a\x1b[0m":         "<h2>a</h2>",
	"### a":                            "<h2>a</h2>",
	"|a|b|\n|-|-:|\n|1|2|":             `<th scope="col" align="right">b</th>`,
}

func TestBody(t *testing.T) {
	for body, want := range bodies {
		if log, problems := read(change("Explicação.", body)); len(log) != 1 || !strings.Contains(log[0].HTML, want) {
			t.Errorf("%q: %+v %v", body, log, problems)
		}
	}
}

func FuzzRead(f *testing.F) {
	for body := range bodies {
		f.Add(sample + "\n" + body)
	}
	const allowed = "p,a,em,strong,del,code,pre,br,hr,blockquote,ul,ol,li,h2,h3,h4,h5,h6,div,table,thead,tbody,tr,th,td"
	script := regexp.MustCompile(`(?i)^\s*(javascript|vbscript|data|file):`)
	f.Fuzz(func(t *testing.T, content string) {
		log, problems := read(content)
		if len(log)+len(problems) == 0 {
			t.Fatal("the file vanished without a word")
		}
		for _, incident := range log {
			doc, err := goquery.NewDocumentFromReader(strings.NewReader("<body>" + incident.HTML))
			if err != nil {
				t.Skip(err) // The HTML parser has a depth limit of its own.
			}
			if incident.Title == "" || incident.Date == "" || doc.Find("body *").Not(allowed).Length() > 0 {
				t.Fatalf("%+v", incident)
			}
			for _, link := range doc.Find("a").EachIter() {
				if script.MatchString(link.AttrOr("href", "")) {
					t.Fatal(incident.HTML)
				}
			}
		}
	})
}
