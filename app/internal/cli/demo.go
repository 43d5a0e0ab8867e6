package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"sync"

	"obadi.com.br/obadi/app/internal/demo"
	"obadi.com.br/obadi/app/internal/jobs"
)

type demoCommand struct {
	portalFlags
	Scale *int `placeholder:"N" help:"Crawl nothing, and show twelve quarters of generated results for N fictional towns (at most 12000)."`
	commonFlags
}

func (cmd demoCommand) Run(c *console) (err error) {
	if err := cmd.check(); err != nil {
		return err
	}
	if cmd.Scale != nil && (*cmd.Scale < 1 || *cmd.Scale > demo.MaxScale) {
		return usagef("--scale: %d is not a number of towns from 1 to %d", *cmd.Scale, demo.MaxScale)
	}
	if cmd.Data == "" {
		if cmd.Data, err = os.MkdirTemp("", "obadi-demo-"); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(cmd.Data)) }()
	}
	cmd.AllowPrivate = true // Its network is loopback, and nothing else.
	p, err := cmd.open(c)
	if err != nil {
		return err
	}
	defer p.close()
	listener, err := listen(c.ctx, cmd.Addr)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	if cmd.Scale != nil {
		return cmd.generated(c, p, listener)
	}
	world, err := demo.Open(c.ctx, demo.Config{Store: p.store, Robot: p.robot})
	if err != nil {
		return err
	}
	defer world.Close()
	handler, err := cmd.portal(c.ctx, p, listener)
	if err != nil {
		return err
	}
	fmt.Fprintf(c.errOut, "The demo is at %s\nIts towns are fictional and live on this machine. Results appear as the robot visits them. Ctrl-C stops it.\n\n", listenerURL(listener))
	closePanel, err := cmd.openPanel(c.ctx, p, world.Runner(), listener)
	if err != nil {
		return err
	}
	defer closePanel()
	defer p.watchAlerts(c.ctx, true, jobs.Filter{})()

	ctx, stop := context.WithCancel(c.ctx)
	var running sync.WaitGroup
	var crawlErr error
	running.Go(func() {
		defer stop()
		crawlErr = world.Run(ctx)
	})
	err = serveHTTP(ctx, p.log, listener, handler)
	stop()
	running.Wait()
	return errors.Join(err, crawlErr)
}

func (cmd demoCommand) generated(c *console, p *program, listener net.Listener) error {
	fmt.Fprintf(c.errOut, "Generating twelve quarters for %d fictional towns...\n", *cmd.Scale)
	if err := demo.Generate(c.ctx, p.store, *cmd.Scale, p.now()); err != nil {
		return err
	}
	handler, err := cmd.portal(c.ctx, p, listener)
	if err != nil {
		return err
	}
	fmt.Fprintf(c.errOut, "The demo is at %s\nIts towns are fictional, and their results generated: nothing is crawled. Ctrl-C stops it.\n\n", listenerURL(listener))
	closePanel, err := cmd.openPanel(c.ctx, p, nil, listener)
	if err != nil {
		return err
	}
	defer closePanel()
	return serveHTTP(c.ctx, p.log, listener, handler)
}
