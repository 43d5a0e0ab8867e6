package links

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/PuerkitoBio/goquery"
	whatwg "github.com/nlnwa/whatwg-url/url"
	"golang.org/x/text/encoding"

	"obadi.com.br/obadi/crawler/internal/dom"
)

// maxAnchors bounds the work on one page. Real home pages have a few hundred.
const maxAnchors = 20_000

// Document is what a page offers a visitor to go on with.
type Document struct {
	// Links are in the page's order, repeats included.
	Links      []Link
	SearchForm bool
	// Refresh is the other page that a meta refresh leads to, after RefreshAfter.
	Refresh      string
	RefreshAfter time.Duration
	// Frames are the addresses of a frameset's frames.
	Frames []string
}

// Link is an anchor that leads to an http(s) address.
type Link struct {
	// URL is resolved, but not normalised.
	URL  string
	Text string
	// Lead is the first block of Text: a card's title without its description.
	Lead string
	// Name is the accessible name where it is not the text: a label, an image's alt or a title.
	Name string
	// Download is true if the page marks the link as a file to save.
	Download bool
}

// Extract reads a page's HTML, given in UTF-8. Charset names the encoding that
// the page was served in, which a browser uses for the queries of its links.
func Extract(html, pageURL, charset string) Document {
	page := dom.Parse(html)
	at := locate(page, pageURL, charset)
	doc := Document{SearchForm: hasSearch(page)}
	labels := labelsByID(page)
	page.Find("a[href], area[href]").EachWithBreak(func(i int, a *goquery.Selection) bool {
		if address, ok := at.follow(a.AttrOr("href", "")); ok {
			doc.Links = append(doc.Links, describe(a, address, labels))
		}
		return i+1 < maxAnchors
	})
	for _, frame := range page.Find("frame[src]").EachIter() {
		if address, ok := at.follow(frame.AttrOr("src", "")); ok {
			doc.Frames = append(doc.Frames, address)
		}
	}
	if address, after := at.refresh(page); address != "" && Normalise(address) != Normalise(pageURL) {
		doc.Refresh, doc.RefreshAfter = address, after
	}
	return doc
}

// location is what a page's references are resolved against.
type location struct {
	base  *whatwg.Url
	query encoding.Encoding
}

func locate(page *goquery.Document, pageURL, charset string) location {
	at := location{base: parseBase(pageURL), query: queryEncoding(charset)}
	if href, found := page.Find("base[href]").First().Attr("href"); found {
		if base, ok := resolve(at.base, href, at.query); ok {
			at.base = base
		}
	}
	return at
}

// follow resolves a reference, unless it stays within the page.
func (at location) follow(ref string) (string, bool) {
	bare := strings.TrimSpace(ref)
	if fragment, ok := strings.CutPrefix(bare, "#"); bare == "" || (ok && !isRoute(fragment)) {
		return "", false
	}
	u, ok := resolve(at.base, ref, at.query)
	if !ok {
		return "", false
	}
	return u.Href(false), true
}

var refreshContent = regexp.MustCompile(`(?is)^\s*(\d+|\.)[\d.]*(?:[\s;,]+(?:url\s*=\s*)?(.*))?$`)

// refresh reads the first well-formed meta refresh, which is the one that a browser obeys.
func (at location) refresh(page *goquery.Document) (string, time.Duration) {
	for _, meta := range page.Find("meta[http-equiv]").EachIter() {
		match := refreshContent.FindStringSubmatch(meta.AttrOr("content", ""))
		if match == nil || !strings.EqualFold(strings.TrimSpace(meta.AttrOr("http-equiv", "")), "refresh") {
			continue
		}
		ref := match[2]
		if strings.HasPrefix(ref, `'`) || strings.HasPrefix(ref, `"`) {
			ref, _, _ = strings.Cut(ref[1:], ref[:1])
		}
		// A number out of range comes back as the largest, and "." as zero.
		seconds, _ := strconv.ParseInt(match[1], 10, 32)
		address, _ := at.follow(ref)
		return address, time.Duration(seconds) * time.Second
	}
	return "", 0
}
