package gateway

import (
	"net/netip"
	"sync"
	"time"

	"obadi.com.br/obadi/crawler/policy"
)

// answeringFor is how long a server counts as "was answering" after its last
// good answer. Past it, a dead server's towns are published as down.
const answeringFor = 24 * time.Hour

// health is what the process has seen of each server, and of its own network.
type health struct {
	now func() time.Time

	mu      sync.Mutex
	servers map[netip.AddrPort]*server
	silence *silence
	// suspects are the entities whose failures brought on a rest, and when.
	suspects map[string]time.Time
}

// server is one address and port that has answered.
type server struct {
	answeredAt time.Time
	// answers and rests only grow, so that a waiting visit can tell which came first.
	answers, rests int
	// restsInARow doubles the next rest.
	restsInARow int
	// What has failed since the last good answer or rest.
	failures, entities map[string]bool
	dialFailed         bool
}

// silence is a stretch of time in which no server at all has answered.
type silence struct {
	// unreachable holds the names and blocks that could not be reached, and
	// dropped those among them that gave not even a refusal.
	unreachable, dropped map[string]bool
	over                 bool
}

func newHealth(now func() time.Time) *health {
	return &health{now: now, servers: map[netip.AddrPort]*server{}, suspects: map[string]time.Time{}}
}

// heard notes that some server answered, so our network works.
func (h *health) heard() {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.silence != nil {
		h.silence.over, h.silence = true, nil
	}
}

func (h *health) unreachable(place string, dropped bool) *silence {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.silence == nil {
		h.silence = &silence{unreachable: map[string]bool{}, dropped: map[string]bool{}}
	}
	h.silence.unreachable[place] = true
	if dropped {
		h.silence.dropped[place] = true
	}
	return h.silence
}

func (h *health) answered(at netip.AddrPort) {
	h.mu.Lock()
	defer h.mu.Unlock()
	sv := h.servers[at]
	if sv == nil {
		sv = &server{}
		h.servers[at] = sv
	}
	*sv = server{answeredAt: h.now(), answers: sv.answers + 1, rests: sv.rests}
}

// failed notes a failure. It returns the server as it stood before any rest, or
// nil if it was not answering, and whether its block must now rest.
func (h *health) failed(at netip.AddrPort, entity, failure string, dial bool) (*server, bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	sv := h.servers[at]
	if sv == nil || h.now().Sub(sv.answeredAt) > answeringFor {
		return nil, false
	}
	if sv.failures == nil {
		sv.failures, sv.entities = map[string]bool{}, map[string]bool{}
	}
	sv.failures[failure], sv.entities[entity], sv.dialFailed = true, true, sv.dialFailed || dial
	return new(*sv), len(sv.failures) >= policy.RestAfterFailures || len(sv.entities) >= policy.RestAfterEntities
}

// rest starts the server's next rest, and returns its length.
func (h *health) rest(at netip.AddrPort) time.Duration {
	h.mu.Lock()
	defer h.mu.Unlock()
	sv := h.servers[at]
	for entity := range sv.entities {
		h.suspects[entity] = h.now()
	}
	length := min(policy.Rest<<min(sv.restsInARow, 10), policy.MaxRest)
	*sv = server{answeredAt: sv.answeredAt, answers: sv.answers, rests: sv.rests + 1, restsInARow: sv.restsInARow + 1}
	return length
}

// suspect reports whether the entity was among those that failed before a recent rest.
func (h *health) suspect(entity string) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.now().Sub(h.suspects[entity]) < answeringFor
}

func (h *health) server(at netip.AddrPort) server {
	h.mu.Lock()
	defer h.mu.Unlock()
	return *h.servers[at]
}

// measure returns how many places a silence holds, and whether it is over.
func (h *health) measure(s *silence) (unreachable, dropped int, over bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(s.unreachable), len(s.dropped), s.over
}
