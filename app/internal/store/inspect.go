package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	sqlite3 "modernc.org/sqlite/lib"
)

const (
	// checkedWhole is the size up to which every opening reads every page. Above
	// it that would make commands slow, so it waits for an upgrade or for Verify.
	checkedWhole = 16 << 20
	smallestPage = 512
)

// UnusableError is why a database is refused.
type UnusableError struct {
	Path string
	// Fault is what is wrong, as in "is damaged".
	Fault  string
	advice string
}

func (e *UnusableError) Error() string {
	return fmt.Sprintf("%s %s, and was left untouched: %s", e.Path, e.Fault, e.advice)
}

func damaged(how string) error {
	return &UnusableError{Fault: "is damaged (" + how + ")", advice: "put a good backup in its place with obadi restore"}
}

func foreign() error {
	return &UnusableError{Fault: "is another program's, not an Obadi database", advice: "name another folder with --data"}
}

func newer(format int64) error {
	return &UnusableError{
		Fault:  fmt.Sprintf("comes from a newer version of Obadi (format %d; this one reads up to %d)", format, CurrentFormat()),
		advice: "upgrade Obadi, or restore a backup that this version made",
	}
}

// Verify reads a database file whole, changing nothing, and returns its format.
// It fails for one that Open would refuse.
func Verify(ctx context.Context, path string) (format int64, err error) {
	if path, err = filepath.Abs(path); err != nil {
		return 0, err
	}
	return (&database{path: path}).inspect(ctx, true)
}

// inspect returns the file's format, which is 0 for a new one, without writing to it.
func (d *database) inspect(ctx context.Context, thorough bool) (int64, error) {
	format, err := d.readFormat(ctx, thorough)
	switch sqliteCode(err) & 0xff {
	case sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB:
		err = damaged(err.Error())
	}
	if refusal, ok := errors.AsType[*UnusableError](err); ok {
		refusal.Path = d.path
	} else if err != nil {
		err = fmt.Errorf("cannot read %s: %w", d.path, err)
	}
	return format, err
}

func (d *database) readFormat(ctx context.Context, thorough bool) (int64, error) {
	file, err := os.Stat(d.path)
	if err != nil {
		return 0, err
	}
	log, noLog := os.Stat(d.path + "-wal")
	switch {
	case file.Size() == 0 && (noLog != nil || log.Size() == 0):
		return 0, nil
	case file.Size() < smallestPage:
		// SQLite would take some such files for new ones, and write over them.
		return 0, damaged(fmt.Sprintf("it has only %d bytes", file.Size()))
	}
	way := readOnly
	if noLog != nil {
		way = atRest
	}
	db := d.pool(way, false)
	defer func() { _ = db.Close() }()
	format, err := formatOf(ctx, db)
	switch {
	case err != nil:
		return 0, err
	case thorough:
		err = checkPages(ctx, db, `PRAGMA integrity_check(1)`)
	case format < CurrentFormat() || file.Size() <= checkedWhole:
		err = checkPages(ctx, db, `PRAGMA quick_check(1)`)
	}
	return format, err
}

func formatOf(ctx context.Context, db *sql.DB) (int64, error) {
	tables, err := collect(func(rows *sql.Rows) (name string, err error) {
		err = rows.Scan(&name)
		return name, err
	})(db.QueryContext(ctx, `SELECT name FROM sqlite_schema WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite_%'`))
	if err != nil || len(tables) == 0 {
		return 0, err
	}
	if !slices.Contains(tables, "goose_db_version") {
		return 0, foreign()
	}
	// No version so far sets user_version, so a later one may use it to keep this one out.
	var format, userVersion int64
	err = db.QueryRowContext(ctx, `SELECT coalesce(max(version_id), 0), (SELECT user_version FROM pragma_user_version) FROM goose_db_version`).Scan(&format, &userVersion)
	switch begun := format == 0 && len(tables) == 1; {
	case err != nil:
		return 0, err
	case !begun && (!slices.Contains(tables, "municipalities") || !slices.Contains(tables, "revision")):
		return 0, foreign()
	case format > CurrentFormat() || userVersion != 0:
		return 0, newer(max(format, userVersion))
	}
	return format, nil
}

func checkPages(ctx context.Context, db *sql.DB, pragma string) error {
	var verdict string
	if err := db.QueryRowContext(ctx, pragma).Scan(&verdict); err != nil || verdict == "ok" {
		return err
	}
	return damaged(verdict[strings.LastIndexByte(verdict, '\n')+1:])
}
