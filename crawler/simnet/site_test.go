package simnet_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"obadi.com.br/obadi/crawler/simnet"
	"obadi.com.br/obadi/measurement"
)

func fetch(h http.Handler, path string) *httptest.ResponseRecorder {
	answer := httptest.NewRecorder()
	h.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, path, nil))
	return answer
}

func open(t *testing.T, h http.Handler, path string) *goquery.Document {
	t.Helper()
	answer := fetch(h, path)
	doc, err := goquery.NewDocumentFromReader(answer.Body)
	if err != nil || answer.Code != http.StatusOK {
		t.Fatalf("%s: status %d, %v", path, answer.Code, err)
	}
	return doc
}

func TestEveryPageIsDistinctAndWithinTwoClicks(t *testing.T) {
	for _, size := range []int{1, 5, 13, 60} {
		h := simnet.Site{Pages: size}.Handler()
		clicks, texts := map[string]int{"/": 0}, map[string]bool{}
		for queue := []string{"/"}; len(queue) > 0; queue = queue[1:] {
			doc := open(t, h, queue[0])
			texts[doc.Find("main > p").Text()] = true
			if clicks[queue[0]] > 2 || !strings.Contains(doc.Find("header").Text(), "fictício") {
				t.Errorf("%s is %d clicks away, or does not say that it is fictional", queue[0], clicks[queue[0]])
			}
			for _, link := range doc.Find(`a[href^="/"]`).EachIter() {
				path := link.AttrOr("href", "")
				if _, seen := clicks[path]; !seen {
					clicks[path] = clicks[queue[0]] + 1
					queue = append(queue, path)
				}
			}
		}
		if len(clicks) != size || len(texts) != size {
			t.Errorf("asked for %d pages, got %d with %d texts", size, len(clicks), len(texts))
		}
	}
}

func TestSiteOptions(t *testing.T) {
	for selector, c := range map[string]struct {
		site simnet.Site
		want int
	}{
		"img:not([alt])":                    {simnet.Site{Faults: simnet.Faults{MissingAlt: 3}}, 3},
		"html[lang]":                        {simnet.Site{Faults: simnet.Faults{NoLang: true}}, 0},
		`[href="/busca"],[action="/busca"]`: {simnet.Site{SearchFormOnly: true}, 1},
		`a[href="http://b.test/"]`:          {simnet.Site{TransparencyURL: "http://b.test/"}, 1},
		`a[href="/ouvidoria"]`:              {simnet.Site{Without: []measurement.PageType{measurement.Ombudsman}}, 0},
		"body :not(script)":                 {simnet.Site{Scripted: true}, 0},
	} {
		if got := open(t, c.site.Handler(), "/").Find(selector).Length(); got != c.want {
			t.Errorf("%s: %d, want %d", selector, got, c.want)
		}
	}
}
