package simnet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"obadi.com.br/obadi/data/text"
	"obadi.com.br/obadi/measurement"
)

const (
	searchPath   = "/busca"
	defaultPages = 24
	// featured is how many articles the home page links to. The others are two clicks away.
	featured = 2
)

type page struct {
	Type        measurement.PageType
	Path, Title string
	// Text holds one paragraph a line.
	Text  string
	Links []*page
}

// Paragraphs splits the page's text.
func (p *page) Paragraphs() []string { return strings.Split(p.Text, "\n") }

type plan struct {
	byPath map[string]*page
	menu   []*page
}

// plan lays out the site's pages and the links between them.
func (s Site) plan() plan {
	p := plan{byPath: map[string]*page{}}
	size := max(1, cmp.Or(s.Pages, defaultPages))
	for _, section := range sections() {
		switch {
		case section.Type != measurement.Home && slices.Contains(s.Without, section.Type):
		case section.Type == measurement.Transparency && s.TransparencyURL != "":
			p.menu = append(p.menu, &page{Path: s.TransparencyURL, Title: section.Title})
		case len(p.byPath) < size:
			p.byPath[section.Path] = section
			if section.Type != measurement.Search || !s.SearchFormOnly {
				p.menu = append(p.menu, section)
			}
		}
	}
	articles := p.addArticles(size)
	p.byPath["/"].Links = articles[:min(featured, len(articles))]
	if siteMap := p.byPath["/mapa-do-site"]; siteMap != nil {
		siteMap.Links = slices.Concat(p.menu, articles)
	}
	return p
}

// addArticles fills the site up to size with services and news, by turns.
func (p plan) addArticles(size int) []*page {
	var articles []*page
	for i := 0; i < size; i++ {
		for _, shelf := range []struct {
			index  *page
			topics []topic
		}{{p.byPath["/servicos"], services}, {p.byPath["/noticias"], news}} {
			if shelf.index == nil || len(p.byPath) >= size {
				continue
			}
			article := write(shelf.topics, i)
			article.Path = shelf.index.Path + "/" + strings.ReplaceAll(text.Fold(article.Title), " ", "-")
			shelf.index.Links = append(shelf.index.Links, article)
			p.byPath[article.Path] = article
			articles = append(articles, article)
		}
	}
	return articles
}

// write is a shelf's article number i. Once the topics run out they return for
// one district after another, with a timetable that makes each page its own.
func write(topics []topic, i int) *page {
	t, district := topics[i%len(topics)], i/len(topics)
	if district == 0 {
		return &page{Title: t.title, Text: t.text}
	}
	article := &page{Title: fmt.Sprintf("%s no %dº distrito", t.title, district), Text: t.text}
	for stop := range 8 {
		n := i*8 + stop
		article.Text += fmt.Sprintf("\nRua %d, número %d: dia %d, às %dh%02d, senha %d.", n, 10+n*37%900, 1+n*11%28, 8+n%9, n*7%60, 1000+n*13)
	}
	return article
}
