package cli

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"log/slog"
	"os"
	"time"

	"obadi.com.br/obadi/app/internal/alerts"
	"obadi.com.br/obadi/app/internal/disk"
	"obadi.com.br/obadi/app/internal/jobs"
	"obadi.com.br/obadi/app/internal/store"
	"obadi.com.br/obadi/crawler"
)

// serviceData is the data folder of the packaged service. A suspension recorded in another would not stop it.
const serviceData = "/var/lib/obadi"

// program is an open data folder with the robot's settings: what most commands start from.
type program struct {
	store            *store.Store
	robot            crawler.Config
	now              func() time.Time
	log              *slog.Logger
	evidenceQuarters int
	webhook          *alerts.Webhook
	ledgerDays       int
	disk             *disk.Watch
	unattended       bool
}

// open checks the flags and opens the data folder. Close the program when done.
func (f commonFlags) open(c *console) (*program, error) {
	log := f.logger(c)
	robot, err := f.crawlerConfig()
	if err != nil {
		return nil, err
	}
	webhook, err := alerts.ParseWebhook(f.Webhook)
	if err != nil {
		return nil, usagef("--webhook: %w", err)
	}
	dir, err := f.dataDir()
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(serviceData); err == nil && f.Data == "" {
		log.Warn("this is not the installed service's data folder: to act on that one, use obadi-admin", "data", dir, "service", serviceData)
	}
	s, err := store.Open(c.ctx, dir)
	if err != nil {
		return nil, err
	}
	p := &program{store: s, webhook: webhook, robot: robot, now: robot.Now, log: log, ledgerDays: f.LedgerDays, disk: f.diskWatch(dir, robot)}
	if kept := s.BackupBeforeUpgrade(); kept != "" {
		log.Info("the database was upgraded", "format", store.CurrentFormat(), "backup", kept)
	}
	p.robot.Log, p.evidenceQuarters = p.log, f.EvidenceQuarters
	p.robot.Restrictions = &jobs.Restrictions{Store: s, Now: p.now, Log: p.log, Disk: p.disk}
	if f.Hosts != "" || f.AllowPrivate {
		sum := sha256.Sum256([]byte(dir))
		p.robot.Rehearsal = hex.EncodeToString(sum[:8])
	}
	return p, nil
}

func (f commonFlags) diskWatch(dir string, robot crawler.Config) *disk.Watch {
	return &disk.Watch{Data: dir, Floor: f.MinFree, Scratch: []string{os.TempDir(), robot.LockDir}}
}

func (p *program) close() {
	if err := p.store.Close(); err != nil {
		p.log.Error("the database did not close cleanly", "error", err)
	}
}

// waitForRoom makes a full disk a pause, told in the log, where other commands stop with an error.
func (p *program) waitForRoom() { p.unattended, p.disk.Log = true, p.log }

// jobsConfig makes the robot. With a browser, it first sees that one starts.
func (p *program) jobsConfig(ctx context.Context, browser bool) (jobs.Config, error) {
	if err := p.disk.Check(); err != nil && !p.unattended {
		return jobs.Config{}, err
	} else if err != nil {
		browser = false // It may not start without room, and the portal must.
	}
	robot, err := crawler.New(p.robot)
	if err == nil && browser {
		err = robot.Ready(ctx)
	}
	return jobs.Config{Store: p.store, Crawler: robot, Now: p.now, Log: p.log, EvidenceQuarters: p.evidenceQuarters, LedgerDays: p.ledgerDays, Disk: p.disk}, err
}

// runner makes this process the data folder's crawler, until unlock is called.
func (p *program) runner(ctx context.Context, browser bool) (runner *jobs.Runner, unlock func(), err error) {
	if unlock, err = jobs.Lock(p.store.Dir()); err != nil {
		return nil, nil, err
	}
	cfg, err := p.jobsConfig(ctx, browser)
	var stopAnnouncing func()
	if err == nil {
		stopAnnouncing, err = p.announce(ctx)
	}
	if err != nil {
		unlock()
		return nil, nil, err
	}
	release := unlock
	return jobs.New(cfg), func() { stopAnnouncing(); release() }, nil
}
