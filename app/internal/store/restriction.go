package store

import (
	"context"
	"database/sql"
	"time"

	"obadi.com.br/obadi/crawler/policy"
)

// Restriction is a recorded suspension, agreement, rest or pause.
type Restriction struct {
	policy.Restriction
	ID int64
	// Reason is private: it may name who asked.
	Reason string
	// CreatedAt and LiftedAt are by the machine's clock. LiftedAt is zero while it stands.
	CreatedAt, LiftedAt time.Time
}

// Restrict records a restriction in place of any of its kind on the same target.
func (s *Store) Restrict(ctx context.Context, r policy.Restriction, reason string) error {
	return s.publish(ctx, func(tx *sql.Tx) error { return restrict(ctx, tx, r, reason) })
}

func restrict(ctx context.Context, tx *sql.Tx, r policy.Restriction, reason string) error {
	if _, err := lift(ctx, tx, r.Kind, r.Target); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx, `
		INSERT INTO restrictions (kind, target, reason, created_at, until, hours, delay) VALUES (?, ?, ?, ?, ?, ?, ?)`,
		string(r.Kind), string(r.Target), reason, micros(time.Now()), micros(r.Until), r.Window.String(), r.Delay.Microseconds())
	return err
}

// Lift ends the restrictions of the given kinds on exactly this target, and
// says how many there were.
func (s *Store) Lift(ctx context.Context, target policy.Target, kinds ...policy.RestrictionKind) (int, error) {
	total := 0
	err := s.publish(ctx, func(tx *sql.Tx) error {
		for _, kind := range kinds {
			n, err := lift(ctx, tx, kind, target)
			if err != nil {
				return err
			}
			total += int(n)
		}
		return wakePostponed(ctx, tx)
	})
	return total, err
}

func lift(ctx context.Context, tx *sql.Tx, kind policy.RestrictionKind, target policy.Target) (int64, error) {
	done, err := tx.ExecContext(ctx, `UPDATE restrictions SET lifted_at = ? WHERE kind = ? AND target = ? AND lifted_at IS NULL`,
		micros(time.Now()), string(kind), string(target))
	if err == nil && kind != policy.Resting {
		err = wakePostponed(ctx, tx)
	}
	if err != nil {
		return 0, err
	}
	return done.RowsAffected()
}

const selectRestrictions = `SELECT id, kind, target, reason, created_at, lifted_at, until, hours, delay FROM restrictions `

// Restrictions lists those in force at now, oldest first.
func (s *Store) Restrictions(ctx context.Context, now time.Time) ([]Restriction, error) {
	return collect(scanRestriction)(s.db.QueryContext(ctx,
		selectRestrictions+`WHERE lifted_at IS NULL AND (until IS NULL OR until > ?) ORDER BY id`, micros(now)))
}

// RestrictionHistory lists every restriction ever recorded, oldest first.
func (s *Store) RestrictionHistory(ctx context.Context) ([]Restriction, error) {
	return collect(scanRestriction)(s.db.QueryContext(ctx, selectRestrictions+`ORDER BY id`))
}

func scanRestriction(rows *sql.Rows) (Restriction, error) {
	var r Restriction
	var created, lifted, until sql.NullInt64
	var hours string
	var delay int64
	err := rows.Scan(&r.ID, &r.Kind, &r.Target, &r.Reason, &created, &lifted, &until, &hours, &delay)
	r.CreatedAt, r.LiftedAt, r.Until = instant(created), instant(lifted), instant(until)
	r.Delay = time.Duration(delay) * time.Microsecond
	if err == nil && hours != "" {
		r.Window, err = policy.ParseWindow(hours)
	}
	return r, err
}
