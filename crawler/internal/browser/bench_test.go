package browser

import (
	"strings"
	"testing"
)

// BenchmarkOpen compares rendering with rendering and auditing, on a page of 1,500 elements.
func BenchmarkOpen(b *testing.B) {
	item := `<li><a href="/n"><img src="/a.png" alt="">Notícia</a><p style="color:#999">Resumo <b>curto</b></p></li>`
	for name, audit := range map[string]Audit{"render": {Skip: true}, "audit": {}} {
		b.Run(name, func(b *testing.B) {
			browser, s := start(b, Options{}), &site{files: map[string]string{"/a.css": "li{margin:1em}"}}
			job := s.job(document(`<link rel=stylesheet href=/a.css><ul>` + strings.Repeat(item, 300) + `</ul>`))
			job.Audit = audit
			for b.Loop() {
				open(b, browser, job)
			}
			b.ReportMetric(float64(s.asked("/a.css"))/float64(b.N), "stylesheets/op")
		})
	}
}
