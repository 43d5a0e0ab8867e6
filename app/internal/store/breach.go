package store

import (
	"context"
	"database/sql"
	"time"
)

// Breach is a promise that the ledger shows to have been broken. One stands for
// all the requests of a visit that broke that promise in that block.
type Breach struct {
	// ID grows with each new breach.
	ID int64
	// Promise is its number, such as "P11".
	Promise string
	// Block is the address block, as a CIDR. IBGE is "" for a site outside the registry.
	Block, IBGE string
	VisitID     int64
	// At is when the first such request began, by the machine's clock, and URL what it asked for.
	At  time.Time
	URL string
	// Sentence says in Portuguese what that request did, with the figures.
	Sentence string
	// Requests is how many requests did the like, when the audit first saw it.
	Requests int
}

// Breaches lists, oldest first, the recorded breaches whose ID is above afterID: all of them for 0.
func (s *Store) Breaches(ctx context.Context, afterID int64) ([]Breach, error) {
	return collect(func(rows *sql.Rows) (Breach, error) {
		var b Breach
		var at sql.NullInt64
		err := rows.Scan(&b.ID, &b.Promise, &b.Block, &b.IBGE, &b.VisitID, &at, &b.URL, &b.Sentence, &b.Requests)
		b.At = instant(at)
		return b, err
	})(s.db.QueryContext(ctx, `
		SELECT id, promise, block, ibge, visit_id, at, url, sentence, requests FROM breaches WHERE id > ? ORDER BY id`, afterID))
}
