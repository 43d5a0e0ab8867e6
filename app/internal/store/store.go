// Package store keeps the registry, the results and the robot's work in SQLite.
// It is the only package that holds SQL.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	_ "modernc.org/sqlite" // The driver.
)

// FileName is the database's name inside the data folder.
const FileName = "obadi.db"

// ErrNotFound says that the town or result asked for does not exist.
var ErrNotFound = errors.New("not found")

// Store is an open database. It is safe for concurrent use, and several
// processes may open one data folder.
type Store struct {
	dir string
	db  *sql.DB
	// writer has one connection, so that writers of this process queue in Go
	// instead of spinning on SQLite's lock.
	writer *sql.DB
	// logging is written with each transaction. See Logging.
	logging *Change
}

// Open opens the database in the data folder dir, creating and migrating it as needed.
func Open(ctx context.Context, dir string) (*Store, error) {
	path, err := prepare(dir)
	if err != nil {
		return nil, fmt.Errorf("cannot write to the data folder %s: %w", dir, err)
	}
	s := &Store{dir: dir}
	if s.db, err = sql.Open("sqlite", dsn(path)); err != nil {
		return nil, err
	}
	if s.writer, err = sql.Open("sqlite", dsn(path)); err != nil {
		return nil, errors.Join(err, s.db.Close())
	}
	s.writer.SetMaxOpenConns(1)
	s.db.SetMaxOpenConns(8)
	s.db.SetMaxIdleConns(8)
	if err := s.migrate(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot open %s: %w", path, err), s.Close())
	}
	return s, nil
}

// prepare creates the folder and the file for their owner alone. An existing
// file is checked without being opened: closing it would drop the locks that
// SQLite holds on it in this process.
func prepare(dir string) (string, error) {
	path, err := filepath.Abs(filepath.Join(dir, FileName))
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	if err == nil {
		err = createEmpty(path)
	}
	if errors.Is(err, os.ErrExist) {
		var probe *os.File
		if probe, err = os.CreateTemp(dir, ".probe"); err == nil {
			err = errors.Join(probe.Close(), os.Remove(probe.Name()))
		}
	}
	if pathErr, ok := errors.AsType[*os.PathError](err); ok {
		err = pathErr.Err
	}
	return path, err
}

func createEmpty(path string) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

// dsn carries the pragmas, so that every pooled connection has them.
func dsn(path string) string {
	query := url.Values{
		"_pragma": {"busy_timeout(30000)", "journal_mode(WAL)", "synchronous(NORMAL)", "foreign_keys(1)"},
		"_txlock": {"immediate"},
	}
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(path), RawQuery: query.Encode()}).String()
}

// Dir is the data folder.
func (s *Store) Dir() string { return s.dir }

// Close releases the database.
func (s *Store) Close() error { return errors.Join(s.db.Close(), s.writer.Close()) }

// Revision is a number that grows whenever something public changes, in any process.
func (s *Store) Revision(ctx context.Context) (int64, error) {
	var n int64
	err := s.db.QueryRowContext(ctx, `SELECT n FROM revision`).Scan(&n)
	return n, err
}

// write runs change in one transaction.
func (s *Store) write(ctx context.Context, change func(*sql.Tx) error) error {
	tx, err := s.writer.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	if err = change(tx); err == nil && s.logging != nil {
		err = s.logging.insert(ctx, tx)
	}
	if err != nil {
		_ = tx.Rollback() // The first error is the one that explains.
		return err
	}
	return tx.Commit()
}

// publish is write for a change that the portal shows.
func (s *Store) publish(ctx context.Context, change func(*sql.Tx) error) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if err := change(tx); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `UPDATE revision SET n = n + 1`)
		return err
	})
}
