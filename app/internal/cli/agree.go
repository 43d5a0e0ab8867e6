package cli

import (
	"cmp"
	"fmt"
	"time"

	"obadi.com.br/obadi/crawler/policy"
)

type agreeCommand struct {
	Target string        `arg:"" help:"An IBGE code, a host or a CIDR."`
	Window string        `placeholder:"22:00-06:00" help:"The hours, in America/Sao_Paulo, in which the robot may make requests."`
	Delay  time.Duration `placeholder:"10s" help:"Least time between two requests. A larger Crawl-delay still wins."`
	Reason string        `placeholder:"TEXT" help:"With whom it was agreed. It stays private."`
	End    bool          `help:"End the target's agreement."`
	commonFlags
}

func (cmd agreeCommand) Run(c *console) error {
	agreement, err := cmd.terms()
	if err != nil {
		return err
	}
	p, target, err := cmd.openTarget(c, cmd.Target)
	if err != nil {
		return err
	}
	defer p.close()
	if cmd.End {
		lifted, err := p.store.Lift(c.ctx, target, policy.Agreement)
		if err == nil && lifted == 0 {
			err = fmt.Errorf("%s has no agreement", target)
		}
		if err == nil {
			fmt.Fprintf(c.out, "The agreement with %s has ended.\n", target)
		}
		return err
	}
	// A term that is not named stays as it was agreed before.
	standing, err := p.store.Restrictions(c.ctx, p.now())
	if err != nil {
		return err
	}
	agreement.Target = target
	for _, old := range standing {
		if old.Kind == policy.Agreement && old.Target == target {
			agreement.Window, agreement.Delay = cmp.Or(agreement.Window, old.Window), cmp.Or(agreement.Delay, old.Delay)
		}
	}
	if err := p.store.Restrict(c.ctx, agreement, cmd.Reason); err != nil {
		return err
	}
	fmt.Fprintf(c.out, "Agreed with %s: hours %s, delay %v.\n", target, cmp.Or(agreement.Window.String(), "any"), agreement.Delay)
	return nil
}

func (cmd agreeCommand) terms() (policy.Restriction, error) {
	agreement := policy.Restriction{Kind: policy.Agreement, Delay: cmd.Delay}
	switch {
	case cmd.Delay < 0 || cmd.Delay > policy.MaxCrawlDelay:
		return agreement, usagef("--delay must be above 0 and at most %v", policy.MaxCrawlDelay)
	case cmd.End != (cmd.Window == "" && cmd.Delay == 0):
		return agreement, usagef("give --window, --delay or both, or else --end alone")
	case cmd.Window == "":
		return agreement, nil
	}
	var err error
	if agreement.Window, err = policy.ParseWindow(cmd.Window); err != nil {
		return agreement, usagef("--window: %w", err)
	}
	return agreement, nil
}
