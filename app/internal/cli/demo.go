package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"

	"obadi.com.br/obadi/app/internal/demo"
)

type demoCommand struct {
	portalFlags
	commonFlags
}

func (cmd demoCommand) Run(c *console) (err error) {
	if err := cmd.check(); err != nil {
		return err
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
