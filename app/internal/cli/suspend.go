package cli

import (
	"fmt"
	"strings"

	"obadi.com.br/obadi/crawler/policy"
	"obadi.com.br/obadi/measurement"
)

type suspendCommand struct {
	Target string `arg:"" help:"An IBGE code, a host or a CIDR."`
	Reason string `required:"" placeholder:"TEXT" help:"Why, and who asked. It stays private."`
	Until  string `placeholder:"DATE" help:"The last day of the suspension (default: until resumed)."`
	commonFlags
}

func (cmd suspendCommand) Run(c *console) error {
	if strings.TrimSpace(cmd.Reason) == "" {
		return usagef("--reason must say why")
	}
	p, target, err := cmd.openTarget(c, cmd.Target)
	if err != nil {
		return err
	}
	defer p.close()
	suspension, span := policy.Restriction{Kind: policy.Suspension, Target: target}, "until it is resumed"
	if cmd.Until != "" {
		last, err := measurement.ParseDate(cmd.Until)
		if err != nil {
			return usagef("--until: %w", err)
		}
		if suspension.Until, span = last.Add(1).Start(), "through "+string(last); !suspension.InForce(p.now()) {
			return usagef("--until: %s has already passed", last)
		}
	}
	if err := p.store.Restrict(c.ctx, suspension, cmd.Reason); err != nil {
		return err
	}
	fmt.Fprintf(c.out, "%s is suspended %s. A running crawler stops within %v.\n", target, span, policy.SuspensionEffect)
	return nil
}

// openTarget opens the data folder for a change to a target. A town must be in
// the registry: a mistyped code would leave the real one being visited.
func (f commonFlags) openTarget(c *console, typed string) (*program, policy.Target, error) {
	target, err := policy.ParseTarget(typed)
	if err != nil {
		return nil, "", usageError{err}
	}
	p, err := f.open(c)
	if err == nil && target.IsTown() {
		if _, err = p.town(c, string(target)); err != nil {
			p.close()
		}
	}
	return p, target, err
}

type resumeCommand struct {
	Target string `arg:"" help:"The IBGE code, host or CIDR, as it was suspended."`
	commonFlags
}

func (cmd resumeCommand) Run(c *console) error {
	p, target, err := cmd.openTarget(c, cmd.Target)
	if err != nil {
		return err
	}
	defer p.close()
	lifted, err := p.store.Lift(c.ctx, target, policy.Suspension, policy.Resting, policy.Pause)
	if err != nil {
		return err
	}
	others, err := p.stillHolding(c, target)
	switch {
	case err != nil:
		return err
	case lifted == 0:
		return fmt.Errorf("%s is not suspended under that name.%s", target, others)
	}
	fmt.Fprintf(c.out, "%s is resumed.%s\n", target, others)
	return nil
}

// stillHolding names the other restrictions that keep the robot from a town or a host.
func (p *program) stillHolding(c *console, target policy.Target) (string, error) {
	town, _ := p.store.Town(c.ctx, string(target)) // A host or a range is no town.
	host := town.Host()
	if !target.IsTown() {
		host = string(target)
	}
	restrictions, err := p.store.Restrictions(c.ctx, p.now())
	var notes string
	for _, r := range restrictions {
		if r.Kind != policy.Agreement && r.Target.Covers(town.IBGE, host, town.Addresses) {
			notes += fmt.Sprintf(" A %s of %s still covers it.", r.Kind, r.Target)
		}
	}
	return notes, err
}
