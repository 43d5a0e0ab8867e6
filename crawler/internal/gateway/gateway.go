// Package gateway is the only code that dials a site. Every request, the
// browser's too, passes through a Session, which applies robots.txt, the
// entity's scope, the pace, the address guard and the limits, and writes the
// ledger. Politeness is written here and nowhere else.
package gateway

import (
	"crypto/x509"
	"time"

	"obadi.com.br/obadi/crawler/internal/blockqueue"
	"obadi.com.br/obadi/crawler/internal/turns"
	"obadi.com.br/obadi/crawler/policy"
)

// Config is what all visits of a process share.
type Config struct {
	Identity policy.Identity
	Network  Network
	// AllowPrivate lets the gateway dial loopback and intranet addresses (P16).
	AllowPrivate bool
	// Roots are the trusted certificate authorities; nil means the system's.
	Roots *x509.CertPool
	// PageInterval and RequestInterval are P9's. A public address never gets
	// less than the published figures, whatever these say.
	PageInterval, RequestInterval time.Duration
	// EnterMissingRobots takes a missing robots.txt as permission, as RFC 9309 does.
	EnterMissingRobots bool
	Restrictions       Restrictions
	// Now is the calendar clock. The pace always runs on the machine's.
	Now   func() time.Time
	Board *turns.Board
	Queue *blockqueue.Queue
}

// Gateway opens sessions. It is safe for concurrent use.
type Gateway struct {
	cfg    Config
	health *health
	// lookups bounds the name look-ups under way, as a round queues thousands of towns at once.
	lookups chan struct{}
}

// New makes a gateway.
func New(cfg Config) *Gateway {
	return &Gateway{cfg: cfg, health: newHealth(cfg.Now), lookups: make(chan struct{}, 8)}
}
