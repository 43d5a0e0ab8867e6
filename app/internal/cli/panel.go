package cli

import (
	"context"
	"fmt"
	"net"
	"os"
	"sync"

	"obadi.com.br/obadi/app/internal/jobs"
	"obadi.com.br/obadi/app/internal/operate"
	"obadi.com.br/obadi/app/internal/panel"
	"obadi.com.br/obadi/app/internal/store"
)

const minMetricsToken = 16

type panelFlags struct {
	AdminAddr    string `placeholder:"HOST:PORT" help:"Where the operators' panel listens. It stays off until obadi password, or OBADI_ADMIN_PASSWORD, sets a password."`
	MetricsToken string `placeholder:"TOKEN" help:"The bearer token with which Prometheus reads /metrics on the panel's listener."`
}

func (f panelFlags) checkPanel() error {
	if f.MetricsToken != "" && len(f.MetricsToken) < minMetricsToken {
		return usagef("--metrics-token needs at least %d characters", minMetricsToken)
	}
	if f.AdminAddr == "" {
		return nil
	}
	return checkAddr("--admin-addr", f.AdminAddr)
}

// openPanel serves the panel beside the portal, if it is to be on, until stop
// is called. runner is nil where this process does not crawl.
func (f portalFlags) openPanel(ctx context.Context, p *program, runner *jobs.Runner, portal net.Listener) (stop func(), err error) {
	if f.AdminAddr == "" {
		return func() {}, nil
	}
	cfg := panel.Config{Store: p.store, Now: p.now, Log: p.log, Runner: runner, Disk: p.disk, PortalURL: f.base(portal), MetricsToken: f.MetricsToken}
	source := "obadi password"
	if password := os.Getenv(passwordVariable); password != "" {
		if cfg.PasswordHash, err = operate.HashPassword(password); err != nil {
			return nil, usagef("%s: %w", passwordVariable, err)
		}
		source = passwordVariable
	} else if stored, err := p.store.Setting(ctx, store.Password); err != nil {
		return nil, err
	} else if stored == "" {
		p.log.Warn("the panel is off, since it has no password: run obadi password, or set " + passwordVariable + ", and start again")
		return func() {}, nil
	}
	listener, err := listen(ctx, f.AdminAddr)
	if err != nil {
		return nil, fmt.Errorf("--admin-addr: %w", err)
	}
	p.log.Info("the panel is up", "url", listenerURL(listener)+panel.Home, "password_from", source)
	ctx, cancel := context.WithCancel(ctx)
	var serving sync.WaitGroup
	serving.Go(func() {
		if err := serveHTTP(ctx, p.log, listener, panel.New(cfg)); err != nil {
			p.log.Error("the panel stopped", "error", err)
		}
	})
	return func() {
		cancel()
		serving.Wait()
	}, nil
}
