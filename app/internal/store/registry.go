package store

import (
	"context"
	"database/sql"

	"obadi.com.br/obadi/measurement"
)

// ManualSource is the source of an address that a person entered or approved. No sync replaces it.
const ManualSource = "manual"

// CorrectSite records that a person entered or approved a town's address, which
// is then confirmed and survives a sync. site is what data.ParseSite gave, the
// town's present address to confirm it, or "" for a town that has no site. An
// unknown town is ErrNotFound.
func (s *Store) CorrectSite(ctx context.Context, ibge, site string) error {
	return s.publish(ctx, func(tx *sql.Tx) error {
		done, err := tx.ExecContext(ctx, `
			UPDATE municipalities SET addresses = iif(url = ?1, addresses, ''), url = ?1, url_source = ?2, confirmed = ?1 <> ''
			WHERE ibge = ?3`, site, ManualSource, ibge)
		if err != nil {
			return err
		}
		n, err := done.RowsAffected()
		if err == nil && n == 0 {
			err = ErrNotFound
		}
		return err
	})
}

// Facts is a set of a town's facts other than its address.
type Facts uint8

// The facts. Their values are stored.
const (
	NameFact Facts = 1 << iota
	CapitalFact
	PopulationFact
	PlaceFact
)

// Entry is a town of the registry, with the facts that a person has corrected.
type Entry struct {
	measurement.Municipality
	Corrected Facts
}

// ReviseTowns shows revise the whole registry, by code, and stores the entries
// that it returns. It is one transaction, so that a running crawler's
// confirmation cannot be lost between the reading and the writing.
func (s *Store) ReviseTowns(ctx context.Context, revise func(stored map[string]Entry) ([]Entry, error)) error {
	return s.publish(ctx, func(tx *sql.Tx) error {
		entries, err := collect(scanEntry)(tx.QueryContext(ctx, `
			SELECT ibge, name, uf, capital, population, latitude, longitude, url, url_source, confirmed, corrected FROM municipalities`))
		if err != nil {
			return err
		}
		stored := make(map[string]Entry, len(entries))
		for _, e := range entries {
			stored[e.IBGE] = e
		}
		if entries, err = revise(stored); err != nil {
			return err
		}
		return putEntries(ctx, tx, entries, stored)
	})
}

func putEntries(ctx context.Context, tx *sql.Tx, entries []Entry, stored map[string]Entry) error {
	towns := make([]measurement.Municipality, len(entries))
	for i, e := range entries {
		towns[i] = e.Municipality
	}
	err := putTowns(ctx, tx, towns)
	for _, e := range entries {
		if err == nil && e.Corrected != stored[e.IBGE].Corrected {
			_, err = tx.ExecContext(ctx, `UPDATE municipalities SET corrected = ? WHERE ibge = ?`, e.Corrected, e.IBGE)
		}
	}
	return err
}

func scanEntry(rows *sql.Rows) (Entry, error) {
	var e Entry
	var latitude, longitude sql.NullFloat64
	err := rows.Scan(&e.IBGE, &e.Name, &e.UF, &e.Capital, &e.Population, &latitude, &longitude, &e.URL, &e.URLSource, &e.Confirmed, &e.Corrected)
	if latitude.Valid && longitude.Valid {
		e.Place = &measurement.Coordinates{Latitude: latitude.Float64, Longitude: longitude.Float64}
	}
	return e, err
}
