package store

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/pressly/goose/v3"
)

// BackupsFolder is where the data folder keeps what a migration or a restore replaced.
const BackupsFolder = "backups"

//go:embed migrations/*.sql
var migrations embed.FS

// CurrentFormat is the number of the last migration.
func CurrentFormat() int64 {
	names, _ := fs.Glob(migrations, "migrations/*.sql") // The pattern is well formed.
	var last int64
	for _, name := range names {
		number, _ := goose.NumericComponent(name) // goose reports a bad name when it migrates.
		last = max(last, number)
	}
	return last
}

// migrate brings the database from an earlier format, or from 0, to the current one.
func (s *Store) migrate(ctx context.Context, from int64) error {
	if from == 0 {
		return s.applyMigrations(ctx)
	}
	// Whoever has it open is an older version, whose queries the new format might break.
	lock, err := alone(s.dir)
	if err != nil {
		return fmt.Errorf("it needs an upgrade, but %w", err)
	}
	defer func() { _ = lock.Unlock() }()
	// One name for each format, so that a service that keeps restarting cannot fill the disk.
	kept := filepath.Join(s.dir, BackupsFolder, fmt.Sprintf("format-%d.db", from))
	if err := s.keepCopy(ctx, kept); err != nil {
		return fmt.Errorf("it was not upgraded, because the backup that comes first failed: %w", err)
	}
	if err := s.applyMigrations(ctx); err != nil {
		return fmt.Errorf("the upgrade failed (%s holds the database as it was): %w", kept, err)
	}
	s.upgradedFrom = kept
	return nil
}

// BackupBeforeUpgrade is the copy that Open made before it migrated the database, or "" if it did not.
func (s *Store) BackupBeforeUpgrade() string { return s.upgradedFrom }

func (s *Store) keepCopy(ctx context.Context, path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	draft := path + ".partial"
	_ = os.Remove(draft) // A killed process may have left one.
	if err := copyTo(ctx, s.db, draft); err != nil {
		return err
	}
	return os.Rename(draft, path)
}

func (s *Store) applyMigrations(ctx context.Context) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, s.writer, files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}
