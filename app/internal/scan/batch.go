package scan

import (
	"context"
	"net/http"

	"obadi.com.br/obadi/app/internal/store/sitedb"
	"obadi.com.br/obadi/crawler"
	"obadi.com.br/obadi/crawler/policy"
	"obadi.com.br/obadi/measurement"
)

const (
	// maxDoubts bounds how often in a row the home page vouches for a server whose pages fail.
	maxDoubts = 10
	// maxChallenges in a row end a run: a firewall has turned against the robot.
	maxChallenges = 2 * policy.RestAfterFailures
	// rememberEvery is how many lessons a killed run may lose.
	rememberEvery = 10
)

// batch fetches pages and stores what comes of each.
func (r *run) batch(ctx context.Context, pages []*sitedb.Page) error {
	requests := make([]crawler.ScanRequest, len(pages))
	for i, p := range pages {
		requests[i].URL = p.URL
		if r.mayTrustValidators(p) {
			requests[i].ETag, requests[i].LastModified = p.ETag, p.LastModified
		}
	}
	before := r.pace.bears
	answers, ended := r.fetch(ctx, requests)
	for i, a := range answers {
		for try := 0; ended == nil && a != nil && busy(a) && try < policy.BusyRetries; try++ {
			var again []*crawler.ScanAnswer
			if again, ended = r.fetch(ctx, requests[i:i+1]); len(again) > 0 {
				a = again[0]
			}
		}
		// "Not now" from a server that is then left to rest is no fault of the page's.
		if a == nil || (ended != nil && busy(a)) {
			continue
		}
		// An earlier answer of the batch may have led to this page.
		p := pages[i]
		if i > 0 {
			var err error
			if p, err = r.DB.Page(p.ID); err != nil {
				return err
			}
		}
		if err := r.take(ctx, p, a); err != nil {
			return err
		}
	}
	if ended == nil && r.pace.challenged >= maxChallenges {
		return &crawler.ScanHalt{Reason: measurement.Challenge}
	}
	if ended == nil && (r.learnt >= rememberEvery || r.pace.bears != before) {
		return r.remember()
	}
	return ended
}

// mayTrustValidators reports whether a 304 would tell all there is to know. The
// frame of a page that scripts fill stays the same whatever they fill it with.
func (r *run) mayTrustValidators(p *sitedb.Page) bool {
	isPage := p.Type == htmlType
	return p.State == sitedb.Live && !p.Scripted && (!isPage || (!r.classIsStale(p) && (p.Audited || !r.auditing())))
}

func (r *run) fetch(ctx context.Context, requests []crawler.ScanRequest) ([]*crawler.ScanAnswer, error) {
	if err := r.checkServer(ctx, len(requests)); err != nil {
		return nil, err
	}
	answers, err := r.site.Fetch(ctx, requests)
	r.pace.observe(answers)
	if len(answers) > 0 && answers[0] != nil && answers[0].Status == http.StatusTooManyRequests {
		r.pace.doubts = maxDoubts
	}
	return answers, err
}

// checkServer asks for the home page before a run of failures would rest the
// block. Broken pages fall due together, and must not pass for a failing server
// every night. If the home page fails too, or the server asks us to slow down,
// the rest follows as for any visit (P15).
func (r *run) checkServer(ctx context.Context, next int) error {
	p := &r.pace
	if p.failing == 0 || p.failing+next < policy.RestAfterFailures || p.doubts >= maxDoubts {
		return nil
	}
	answers, err := r.site.Fetch(ctx, []crawler.ScanRequest{{URL: r.home.URL}})
	if a := answers[0]; a != nil && !serverFailed(a) {
		p.failing, p.doubts = 0, p.doubts+1
	} else {
		p.doubts = maxDoubts
	}
	return err
}
