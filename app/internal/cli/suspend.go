package cli

import (
	"fmt"

	"obadi.com.br/obadi/app/internal/operate"
	"obadi.com.br/obadi/crawler/policy"
)

type suspendCommand struct {
	Target string `arg:"" help:"An IBGE code, a host or a CIDR."`
	Reason string `required:"" placeholder:"TEXT" help:"Why, and who asked. It stays private."`
	Until  string `placeholder:"DATE" help:"The last day of the suspension (default: until resumed)."`
	commonFlags
}

func (cmd suspendCommand) Run(c *console) error {
	return cmd.operate(c, func(o operate.Operator) error {
		suspension, err := o.Suspend(c.ctx, cmd.Target, cmd.Until, cmd.Reason)
		if err != nil {
			return err
		}
		span := "until it is resumed"
		if last := operate.LastDay(suspension); last != "" {
			span = "through " + string(last)
		}
		fmt.Fprintf(c.out, "%s is suspended %s. A running crawler stops within %v.\n", suspension.Target, span, policy.SuspensionEffect)
		return nil
	})
}

type pauseCommand struct {
	Reason string `required:"" placeholder:"TEXT" help:"Why. It stays private."`
	commonFlags
}

func (cmd pauseCommand) Run(c *console) error {
	return cmd.operate(c, func(o operate.Operator) error {
		err := o.Pause(c.ctx, cmd.Reason)
		if err == nil {
			fmt.Fprintf(c.out, "All crawling is paused until obadi resume all. A running crawler stops within %v.\n", policy.SuspensionEffect)
		}
		return err
	})
}

type resumeCommand struct {
	Target string `arg:"" help:"The IBGE code, host or CIDR, as it was suspended; or all, to undo obadi pause."`
	Reason string `placeholder:"TEXT" help:"Why. It stays private."`
	commonFlags
}

func (cmd resumeCommand) Run(c *console) error {
	return cmd.operate(c, func(o operate.Operator) error {
		resumed, err := o.Resume(c.ctx, cmd.Target, cmd.Reason)
		var others string
		for _, r := range resumed.Still {
			others += fmt.Sprintf(" A %s of %s still covers it.", r.Kind, targetName(r.Target))
		}
		switch {
		case err != nil:
			return fmt.Errorf("%w%s", err, others)
		case resumed.Target == policy.Everything:
			fmt.Fprintln(c.out, "Crawling is resumed. Suspensions, agreements and rests stay as they were.")
		default:
			fmt.Fprintf(c.out, "%s is resumed.%s\n", resumed.Target, others)
		}
		return nil
	})
}

// targetName is a target as the commands take it.
func targetName(target policy.Target) string {
	if target == policy.Everything {
		return "all"
	}
	return string(target)
}
