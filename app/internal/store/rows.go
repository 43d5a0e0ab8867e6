package store

import (
	"database/sql"
	"time"
)

// collect turns the outcome of a query into a list, one scan a row:
//
//	collect(scanTown)(s.db.QueryContext(ctx, query))
func collect[T any](scan func(*sql.Rows) (T, error)) func(*sql.Rows, error) ([]T, error) {
	return func(rows *sql.Rows, err error) ([]T, error) {
		if err != nil {
			return nil, err
		}
		defer rows.Close()
		var list []T
		for rows.Next() {
			item, err := scan(rows)
			if err != nil {
				return nil, err
			}
			list = append(list, item)
		}
		return list, rows.Err()
	}
}

// first is the only item of a collected list, or ErrNotFound.
func first[T any](list []T, err error) (T, error) {
	var none T
	if err != nil {
		return none, err
	}
	if len(list) == 0 {
		return none, ErrNotFound
	}
	return list[0], nil
}

// micros stores an instant, and the zero time as NULL.
func micros(t time.Time) sql.NullInt64 {
	return sql.NullInt64{Int64: t.UnixMicro(), Valid: !t.IsZero()}
}

// instant is the inverse of micros.
func instant(n sql.NullInt64) time.Time {
	if !n.Valid {
		return time.Time{}
	}
	return time.UnixMicro(n.Int64)
}

// townRange is the pair of bounds for "ibge BETWEEN ? AND ?": one town, or all
// of them for "". Unlike an OR, it lets one query use the index in both cases.
func townRange(ibge string) (low, high string) {
	if ibge == "" {
		return "", "~"
	}
	return ibge, ibge
}
