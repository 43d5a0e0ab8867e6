package store

import (
	"context"
	"database/sql"
	"errors"
)

// Setting names a fact about the data folder that its processes share.
type Setting string

// The settings.
const (
	// Demo is set in a folder whose towns are fictional.
	Demo Setting = "demo"
	// Heartbeat is when a scheduled crawler last showed that it runs.
	Heartbeat Setting = "heartbeat"
	// MissingRobots is what the last crawler did with a site that has no robots.txt.
	MissingRobots Setting = "missing_robots"
	// LedgerDays and EvidenceQuarters are for how long the last crawler kept single requests and evidence.
	LedgerDays       Setting = "ledger_days"
	EvidenceQuarters Setting = "evidence_quarters"
	// Password is the hash of the panel's password.
	Password Setting = "password"
)

// Setting returns a setting's value, or "" if it has none.
func (s *Store) Setting(ctx context.Context, name Setting) (string, error) {
	var value string
	err := s.db.QueryRowContext(ctx, `SELECT value FROM settings WHERE name = ?`, string(name)).Scan(&value)
	if errors.Is(err, sql.ErrNoRows) {
		return "", nil
	}
	return value, err
}

// Set gives a setting its value.
func (s *Store) Set(ctx context.Context, name Setting, value string) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `INSERT OR REPLACE INTO settings VALUES (?, ?)`, string(name), value)
		return err
	})
}
