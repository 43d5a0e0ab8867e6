package scan

import (
	"net/http"
	"time"

	"obadi.com.br/obadi/crawler"
	"obadi.com.br/obadi/crawler/policy"
	"obadi.com.br/obadi/measurement"
)

const (
	// jitter is how much slower an answer may be by chance.
	jitter = 100 * time.Millisecond
	// probeBatches must go well before a probe tries one page more.
	probeBatches = 2
)

// pace chooses how many pages a batch asks for. The gateway may still send them one by one.
type pace struct {
	// width is the next batch's, and bears the most that the site has shown it can take.
	width, bears int
	// probing tries one more at a time.
	probing bool
	// clean counts the good batches in a row, and peak is the most that they had in flight.
	clean, peak int
	// usual is the mean time that the site takes over one page alone.
	usual time.Duration
	// failing counts the requests in a row that the server failed, and doubts the
	// times that the home page was asked in between whether the server is well.
	failing, doubts int
	// challenged counts the answers in a row that were a firewall's.
	challenged int
}

func newPace(saved int, probe bool) pace {
	if saved == 0 || probe {
		return pace{width: 1, bears: 1, probing: true}
	}
	saved = min(saved, policy.ScanAtOnce)
	return pace{width: saved, bears: saved}
}

// observe learns from a batch. Nil answers never came.
func (p *pace) observe(answers []*crawler.ScanAnswer) {
	var took time.Duration
	sent, peak, strained := 0, 0, false
	for _, a := range answers {
		if a == nil || a.Beside == 0 {
			continue
		}
		sent, peak, took = sent+1, max(peak, a.Beside), took+a.Took
		if p.failing++; !serverFailed(a) {
			p.failing, p.doubts = 0, 0
		}
		if p.challenged++; a.Page == nil || a.Page.Reason != measurement.Challenge {
			p.challenged = 0
		}
		strained = strained || (serverFailed(a) && (busy(a) || len(answers) > 1))
	}
	if sent == 0 {
		return
	}
	took /= time.Duration(sent)
	if p.probing && p.width == 1 {
		p.usual += (took - p.usual) / time.Duration(p.clean+1)
	}
	switch {
	case strained, p.probing && peak > 1 && took > p.usual*3/2+jitter:
		// Trouble with one page alone says nothing of how many the site bears.
		p.probing = p.probing && peak == 1
		p.width, p.clean, p.peak = max(1, p.width/2), 0, 0
	case sent == p.width:
		p.speedUp(peak)
	}
}

func (p *pace) speedUp(peak int) {
	p.clean, p.peak = p.clean+1, max(p.peak, peak)
	if (p.probing && p.clean < probeBatches) || (!p.probing && p.clean < policy.ScanCleanBatches) {
		return
	}
	if p.probing {
		// A site that answers within the interval never has this many in flight, and has no use for more.
		p.bears = max(p.bears, p.peak)
		p.probing = p.peak == p.width && p.width < policy.ScanAtOnce
	}
	if p.width++; !p.probing {
		p.width = min(p.width, p.bears)
	}
	p.clean, p.peak = 0, 0
}

func busy(a *crawler.ScanAnswer) bool {
	return a.Status == http.StatusTooManyRequests || (a.Status == http.StatusServiceUnavailable && a.Reason != measurement.Challenge)
}

// serverFailed reports whether an answer is of the kind that, repeated, rests a block (P15).
func serverFailed(a *crawler.ScanAnswer) bool {
	return a.Status == 0 || busy(a) || a.Status == http.StatusForbidden || a.Status >= http.StatusInternalServerError
}
