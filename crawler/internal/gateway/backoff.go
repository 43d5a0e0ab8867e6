package gateway

import (
	"math"
	"net/http"
	"strconv"
	"strings"
	"time"

	"obadi.com.br/obadi/crawler/policy"
)

// slowAnswer is how much longer than usual, besides twice as long, an answer
// must take to be a sign of strain and not of chance.
const slowAnswer = 250 * time.Millisecond

// latencyKey keeps pages apart from files, which a server answers much faster.
type latencyKey struct {
	host string
	page bool
}

// nextBackOff doubles the extra interval when the server says that it is busy,
// raises it to the length of an unusually slow answer, and otherwise lets it
// fall by a fifth.
func (s *Session) nextBackOff(current time.Duration, c *call, a answer) time.Duration {
	if busy(a.Status) {
		return min(max(2*current, policy.BackOff), policy.MaxBackOff)
	}
	if a.Unsent {
		return current
	}
	next := current * 4 / 5
	if next < policy.RequestInterval/2 {
		next = 0
	}
	key := latencyKey{host: c.paceKey(), page: c.mayBePage()}
	usual, known := s.latency[key]
	if known && a.latency > max(2*usual, usual+slowAnswer) {
		next = max(next, a.latency)
	}
	// The usual time follows a faster answer at once and a slower one slowly, or
	// a steady rise would pass for the norm.
	if !known || a.latency < usual {
		usual = a.latency
	}
	s.latency[key] = usual + (a.latency-usual)/20
	return min(next, policy.MaxBackOff)
}

// retryAfter reads that header, in seconds or as a date. A date is taken against
// the server's own clock too, which may be wrong, and the longer wait wins.
func retryAfter(header http.Header) time.Duration {
	value := strings.TrimSpace(header.Get("Retry-After"))
	var wait time.Duration
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && !math.IsNaN(seconds) {
		wait = time.Duration(min(max(seconds, 0), policy.MaxCrawlDelay.Seconds()) * float64(time.Second))
	} else if until, err := http.ParseTime(value); err == nil {
		wait = time.Until(until)
		if sent, err := http.ParseTime(header.Get("Date")); err == nil {
			wait = max(wait, until.Sub(sent))
		}
	}
	return min(max(wait, 0), policy.MaxCrawlDelay)
}
