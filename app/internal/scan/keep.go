package scan

import (
	"slices"

	"obadi.com.br/obadi/app/internal/store/sitedb"
	"obadi.com.br/obadi/crawler"
)

// keepPage stores a page's text if it really changed, and follows its links either way.
func (r *run) keepPage(p *sitedb.Page, shown *crawler.ScanPage, text sitedb.Text, unedited bool) (outcome, error) {
	firstRead := p.Visited.IsZero() || p.State == sitedb.New
	result, err := r.keepText(p, text, unedited)
	if err != nil {
		return result, err
	}
	if p.Audited = p.Audited && result == same; shown.Audited && p.State == sitedb.Live {
		p.Audited = true
		if err := r.DB.PutBarriers(p.ID, shown.Barriers); err != nil {
			return result, err
		}
	}
	grew, err := r.follow(p, shown, firstRead)
	// A page that leads to new ones is worth reading often, though its own text stands still.
	if grew && result == same && p.State == sitedb.Live {
		result = changed
	}
	return result, err
}

func (r *run) keepText(p *sitedb.Page, text sitedb.Text, unedited bool) (outcome, error) {
	if unedited {
		r.summary.Unchanged++
		return same, nil
	}
	text.Digest = digest(text)
	twin, err := r.DB.Twin(p.ID, text.Digest)
	switch {
	case err != nil:
		return failed, err
	case twin != 0 && p.Key != r.home.Key:
		return same, r.retire(p, sitedb.Alias)
	}
	return r.modify(p, text)
}

// follow adds a page's links to the frontier, as far as they may lead anywhere, and reports whether any was new.
func (r *run) follow(p *sitedb.Page, shown *crawler.ScanPage, firstRead bool) (grew bool, err error) {
	more := 0
	if firstRead {
		more = 1
	}
	alike, err := r.DB.Lookalikes(skeleton(p.URL, shown.Text), more)
	if err != nil {
		return false, err
	}
	at := trail{address: p.URL, barren: p.Barren, alike: alike, duplicate: p.State == sitedb.Alias, year: r.Now().Year()}
	targets := make([]int64, 0, len(shown.Links))
	for _, link := range shown.Links {
		id, err := r.find(link.Key)
		if err == nil && id == 0 && !at.endless(link.URL) {
			var added bool
			id, added, err = r.admit(link, p.Depth+1, at.next())
			grew = grew || added
		}
		if id == 0 && !r.trapped {
			r.trapped = true
			r.warn("links that seem to have no end were not followed, such as %.200s", link.URL)
		}
		if err != nil {
			return false, err
		}
		if id != 0 {
			targets = append(targets, id)
		}
	}
	if p.State != sitedb.Live {
		return grew, nil
	}
	slices.Sort(targets)
	return grew, r.DB.PutLinks(p.ID, slices.Compact(targets))
}
