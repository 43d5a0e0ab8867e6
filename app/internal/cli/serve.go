package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"

	"obadi.com.br/obadi/app/internal/demo"
	"obadi.com.br/obadi/app/internal/jobs"
	"obadi.com.br/obadi/app/internal/portal"
	"obadi.com.br/obadi/app/internal/store"
	"obadi.com.br/obadi/data"
	"obadi.com.br/obadi/incidents"
)

// portalFlags are taken by the commands that serve the portal.
type portalFlags struct {
	Addr      string `default:"127.0.0.1:8080" help:"Where the portal listens."`
	BaseURL   string `name:"base-url" placeholder:"URL" help:"The portal's public address, for absolute links (default: where it listens)."`
	Incidents string `placeholder:"DIR" help:"Read the incident log live from this folder, in place of the built-in one."`
	panelFlags
}

type serveCommand struct {
	portalFlags
	Crawl bool `help:"Run the scheduled robot too. Without it, no site is touched."`
	commonFlags
}

func (cmd serveCommand) Run(c *console) (err error) {
	if err := cmd.check(); err != nil {
		return err
	}
	p, err := cmd.open(c)
	if err != nil {
		return err
	}
	defer p.close()
	var runner *jobs.Runner
	if cmd.Crawl {
		p.waitForRoom()
		var unlock func()
		if runner, unlock, err = p.runner(c.ctx, true); err != nil {
			return err
		}
		defer unlock()
	}
	listener, err := listen(c.ctx, cmd.Addr)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	if err := p.store.SeedTowns(c.ctx, data.Capitals()); err != nil {
		return err
	}
	handler, err := cmd.portal(c.ctx, p, listener)
	if err != nil {
		return err
	}
	if runner != nil {
		scheduler, failed := runner.Schedule(c.ctx, runner.Jobs())
		if failed != nil {
			return failed
		}
		defer func() { err = errors.Join(err, scheduler.Stop()) }()
	}
	p.log.Info("the portal is up", "url", listenerURL(listener), "crawling", cmd.Crawl, "data", p.store.Dir())
	closePanel, err := cmd.openPanel(c.ctx, p, runner, listener)
	if err != nil {
		return err
	}
	defer closePanel()
	defer p.watchAlerts(c.ctx, cmd.Crawl, jobs.Filter{})()
	return serveHTTP(c.ctx, p.log, listener, handler)
}

func (f portalFlags) check() error {
	if err := checkAddr("--addr", f.Addr); err != nil {
		return err
	}
	if f.BaseURL != "" {
		if _, err := data.ParseSite(f.BaseURL); err != nil {
			return usagef("--base-url: %w", err)
		}
	}
	if f.Incidents != "" {
		if _, err := os.ReadDir(f.Incidents); err != nil {
			return usagef("--incidents: %w", err)
		}
	}
	return f.checkPanel()
}

func (f portalFlags) incidents() fs.FS {
	if f.Incidents == "" {
		return incidents.Embedded()
	}
	return os.DirFS(f.Incidents)
}

// base is the portal's public address.
func (f portalFlags) base(listener net.Listener) string {
	base, _ := data.ParseSite(cmp.Or(f.BaseURL, listenerURL(listener))) // check has read it.
	return base
}

func (f portalFlags) portal(ctx context.Context, p *program, listener net.Listener) (http.Handler, error) {
	mark, err := p.store.Setting(ctx, store.Demo)
	if err != nil {
		return nil, fmt.Errorf("read the data folder: %w", err)
	}
	return portal.New(portal.Config{
		Store: p.store, Now: p.now, Log: p.log, Identity: p.robot.Identity, Incidents: f.incidents(), BaseURL: f.base(listener),
		Demo: mark != "", Generated: demo.IsGenerated(mark), Rehearsal: p.robot.Rehearsal != "",
		Robot: func(ctx context.Context) portal.Robot {
			// The crawler may be another process, and its setting is the one in force.
			running := jobs.Running(ctx, p.store)
			missing, _ := p.store.Setting(ctx, store.MissingRobots) // Unknown is as unset.
			return portal.Robot{
				Running: running, EnterMissingRobots: missing == "enter" || (!running && p.robot.EnterMissingRobots),
				LedgerDays: p.announced(ctx, store.LedgerDays, p.ledgerDays), EvidenceQuarters: p.announced(ctx, store.EvidenceQuarters, p.evidenceQuarters),
			}
		},
	}), nil
}
