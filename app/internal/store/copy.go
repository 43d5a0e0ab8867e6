package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Snapshot copies the data folder's database, as it is at one instant, to the
// new file to. Other processes go on writing meanwhile, and nothing is migrated.
func Snapshot(ctx context.Context, dir, to string) error {
	path, err := filepath.Abs(filepath.Join(dir, FileName))
	if err != nil {
		return err
	}
	leave, err := enter(ctx, dir)
	if err != nil {
		return err
	}
	file, here := &database{path: path}, presence(dir)
	format, err := file.inspect(ctx, false)
	if err == nil && format == 0 {
		err = fmt.Errorf("%s is empty", path)
	}
	if err == nil {
		err = here.RLock()
	}
	leave()
	if err != nil {
		return err
	}
	db := file.pool(readWrite, false)
	return errors.Join(copyTo(ctx, db, to), db.Close(), here.Unlock())
}

// SnapshotFile is Snapshot for any other SQLite file.
func SnapshotFile(ctx context.Context, path, to string) error {
	db := (&database{path: path}).pool(readOnly, false)
	return errors.Join(copyTo(ctx, db, to), db.Close())
}

func copyTo(ctx context.Context, db *sql.DB, to string) error {
	// Made here, because SQLite would let every user read it.
	file, err := os.OpenFile(to, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	if to, err = filepath.Abs(to); err == nil {
		_, err = db.ExecContext(ctx, `VACUUM INTO ?`, to)
	}
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		_ = os.Remove(file.Name()) // The first error is the one that explains.
	}
	return err
}
