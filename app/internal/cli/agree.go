package cli

import (
	"cmp"
	"fmt"
	"time"

	"obadi.com.br/obadi/app/internal/operate"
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
	if cmd.End {
		return cmd.end(c)
	}
	return cmd.operate(c, func(o operate.Operator) error {
		agreed, err := o.Agree(c.ctx, cmd.Target, cmd.Window, cmd.Delay, cmd.Reason)
		if err == nil {
			fmt.Fprintf(c.out, "Agreed with %s: hours %s, delay %v.\n", agreed.Target, cmp.Or(agreed.Window.String(), "any"), agreed.Delay)
		}
		return err
	})
}

func (cmd agreeCommand) end(c *console) error {
	if cmd.Window != "" || cmd.Delay != 0 {
		return usagef("--end takes neither --window nor --delay")
	}
	return cmd.operate(c, func(o operate.Operator) error {
		target, err := o.EndAgreement(c.ctx, cmd.Target, cmd.Reason)
		if err == nil {
			fmt.Fprintf(c.out, "The agreement with %s has ended.\n", target)
		}
		return err
	})
}
