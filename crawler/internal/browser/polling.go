package browser

import (
	"regexp"
	"strings"
)

// A request's round is one more than that of the latest like it that had been
// answered when it was made. Thirty thumbnails asked for together are one
// round; a poll or a chain starts a new one each time.
const (
	maxRoundsAlike = 5
	maxDataRounds  = 15
	maxRounds      = 40
	// maxRepeats bounds requests that differ only in a time stamp or a random number.
	maxRepeats = 5
	// maxDataAlike bounds a poll that never waits for its answer.
	maxDataAlike = 30
)

var (
	cacheBuster = regexp.MustCompile(`(^|=)(\d{13}|0\.\d+)(&|$)`)
	numbered    = regexp.MustCompile(`[^/?&=]*\d[^/?&=]*`)
)

// polling tells the requests that build a page from those that would go on for ever.
type polling struct {
	// answered is the latest round answered in each family of requests.
	answered map[string]int
	made     map[string]int
}

// ticket holds an admitted request's round in each of its families.
type ticket map[string]int

// admit reports whether a request is within the limits. While the document is
// being parsed only its scripts' data requests count, as markup has an end.
func (p *polling) admit(request Request, parsed bool) (ticket, bool) {
	rounds, counts := map[string]int{}, map[string]int{}
	if request.Kind == Data {
		scheme, rest, _ := strings.Cut(request.URL, "://")
		host, path, _ := strings.Cut(rest, "/")
		alike := "like " + scheme + "://" + host + "/" + numbered.ReplaceAllString(path, "0")
		rounds[alike], rounds["data"], counts[alike] = maxRoundsAlike, maxDataRounds, maxDataAlike
	} else if parsed {
		path, _, _ := strings.Cut(request.URL, "?")
		rounds["path "+path], rounds[string(request.Kind)] = maxRoundsAlike, maxRounds
	}
	if _, query, _ := strings.Cut(request.URL, "?"); request.Kind == Data || cacheBuster.MatchString(query) {
		counts["repeat "+strings.TrimSuffix(request.URL, query)+cacheBuster.ReplaceAllString(query, "0")] = maxRepeats
	}
	t := ticket{}
	for family, limit := range rounds {
		if t[family] = p.answered[family] + 1; t[family] > limit {
			return nil, false
		}
	}
	for family, limit := range counts {
		if p.made[family] >= limit {
			return nil, false
		}
	}
	for family := range counts {
		p.made[family]++
	}
	return t, true
}

func (p *polling) answer(t ticket) {
	for family, round := range t {
		p.answered[family] = max(p.answered[family], round)
	}
}
