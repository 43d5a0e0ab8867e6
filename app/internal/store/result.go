package store

import (
	"context"
	"database/sql"
	"encoding/json"

	"obadi.com.br/obadi/measurement"
)

// details is the part of a Measurement that lists leave out.
type details struct {
	Pages      measurement.List[measurement.Page]      `json:"paginas"`
	Candidates measurement.List[measurement.Candidate] `json:"candidatos"`
	Discarded  measurement.List[measurement.Discard]   `json:"descartadas"`
}

// PutResults stores results, all or none. Each replaces its town's earlier
// result for the period, unless that one has an index: a published index is
// never silently rescored.
func (s *Store) PutResults(ctx context.Context, results ...measurement.Measurement) error {
	return s.publish(ctx, func(tx *sql.Tx) error {
		for _, m := range results {
			if err := putResult(ctx, tx, m); err != nil {
				return err
			}
		}
		return nil
	})
}

func putResult(ctx context.Context, tx *sql.Tx, m measurement.Measurement) error {
	m.Block = nil // Its days grow, so it is read from the refusals instead.
	summary, err := json.Marshal(m.Summary)
	if err != nil {
		return err
	}
	rest, err := json.Marshal(details{Pages: m.Pages, Candidates: m.Candidates, Discarded: m.Discarded})
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `
		INSERT INTO results (ibge, period, state, summary, details) VALUES (?, ?, ?, ?, ?)
		ON CONFLICT (ibge, period) WHERE retracted_at IS NULL
		DO UPDATE SET state = excluded.state, summary = excluded.summary, details = excluded.details
		WHERE state <> ?`,
		string(m.IBGE), string(m.Period), string(m.State), string(summary), string(rest), string(measurement.Measured))
	return err
}

// Result is a town's result for a period, or ErrNotFound. A refusal carries the
// block that it belongs to, with its days counted up to today.
func (s *Store) Result(ctx context.Context, ibge string, period measurement.Period, today measurement.Date) (measurement.Measurement, error) {
	m, err := first(collect(scanMeasurement)(s.db.QueryContext(ctx,
		`SELECT summary, details FROM results WHERE ibge = ? AND period = ? AND retracted_at IS NULL`, ibge, string(period))))
	if err != nil || m.State != measurement.NotAuthorised {
		return m, err
	}
	refusals, err := s.Refusals(ctx, ibge, today)
	m.Block = blockDuring(refusals, period)
	return m, err
}

// History lists a town's results, oldest first.
func (s *Store) History(ctx context.Context, ibge string, today measurement.Date) ([]measurement.Summary, error) {
	history, err := collect(scanSummary)(s.db.QueryContext(ctx,
		`SELECT summary FROM results WHERE ibge = ? AND retracted_at IS NULL ORDER BY period`, ibge))
	if err != nil {
		return nil, err
	}
	refusals, err := s.Refusals(ctx, ibge, today)
	for i, result := range history {
		if result.State == measurement.NotAuthorised {
			history[i].Block = blockDuring(refusals, result.Period)
		}
	}
	return history, err
}

func scanSummary(rows *sql.Rows) (measurement.Summary, error) {
	var raw sql.RawBytes
	var summary measurement.Summary
	if err := rows.Scan(&raw); err != nil {
		return summary, err
	}
	err := json.Unmarshal(raw, &summary)
	return summary, err
}

func scanMeasurement(rows *sql.Rows) (measurement.Measurement, error) {
	var summary, rest sql.RawBytes
	var m measurement.Measurement
	if err := rows.Scan(&summary, &rest); err != nil {
		return m, err
	}
	if err := json.Unmarshal(summary, &m); err != nil {
		return m, err
	}
	err := json.Unmarshal(rest, &m)
	return m, err
}
