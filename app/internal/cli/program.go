package cli

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"log/slog"
	"time"

	"obadi.com.br/obadi/app/internal/alerts"
	"obadi.com.br/obadi/app/internal/jobs"
	"obadi.com.br/obadi/app/internal/store"
	"obadi.com.br/obadi/crawler"
)

// program is an open data folder with the robot's settings: what most commands start from.
type program struct {
	store            *store.Store
	robot            crawler.Config
	now              func() time.Time
	log              *slog.Logger
	evidenceQuarters int
	webhook          *alerts.Webhook
}

// open checks the flags and opens the data folder. Close the program when done.
func (f commonFlags) open(c *console) (*program, error) {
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
	s, err := store.Open(c.ctx, dir)
	if err != nil {
		return nil, err
	}
	p := &program{store: s, webhook: webhook, robot: robot, now: robot.Now, log: slog.New(slog.NewTextHandler(c.errOut, nil))}
	p.robot.Log, p.evidenceQuarters = p.log, f.EvidenceQuarters
	p.robot.Restrictions = &jobs.Restrictions{Store: s, Now: p.now, Log: p.log}
	if f.Hosts != "" || f.AllowPrivate {
		sum := sha256.Sum256([]byte(dir))
		p.robot.Rehearsal = hex.EncodeToString(sum[:8])
	}
	return p, nil
}

func (p *program) close() {
	if err := p.store.Close(); err != nil {
		p.log.Error("the database did not close cleanly", "error", err)
	}
}

// jobsConfig makes the robot. With a browser, it first sees that one starts.
func (p *program) jobsConfig(ctx context.Context, browser bool) (jobs.Config, error) {
	robot, err := crawler.New(p.robot)
	if err == nil && browser {
		err = robot.Ready(ctx)
	}
	return jobs.Config{Store: p.store, Crawler: robot, Now: p.now, Log: p.log, EvidenceQuarters: p.evidenceQuarters}, err
}

// runner makes this process the data folder's crawler, until unlock is called.
func (p *program) runner(ctx context.Context, browser bool) (runner *jobs.Runner, unlock func(), err error) {
	if unlock, err = jobs.Lock(p.store.Dir()); err != nil {
		return nil, nil, err
	}
	cfg, err := p.jobsConfig(ctx, browser)
	if err == nil {
		missing := "refuse"
		if p.robot.EnterMissingRobots {
			missing = "enter"
		}
		err = p.store.Set(ctx, store.MissingRobots, missing)
	}
	if err != nil {
		unlock()
		return nil, nil, err
	}
	return jobs.New(cfg), unlock, nil
}
