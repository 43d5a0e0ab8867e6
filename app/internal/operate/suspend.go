package operate

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"obadi.com.br/obadi/app/internal/store"
	"obadi.com.br/obadi/crawler/policy"
	"obadi.com.br/obadi/measurement"
)

// target reads a target. A town must be in the registry: a mistyped code would
// leave the real one being visited.
func (o Operator) target(ctx context.Context, typed string) (policy.Target, error) {
	target, err := policy.ParseTarget(typed)
	if err != nil {
		return "", refuse(err.Error(), "O alvo deve ser um código do IBGE (4205407), um domínio (exemplo.sc.gov.br) ou uma faixa de endereços (192.0.2.0/24).")
	}
	if target.IsTown() {
		_, err = o.town(ctx, string(target))
	}
	return target, err
}

// Suspend stops collection from a target (P18), through lastDay if that is not empty.
func (o Operator) Suspend(ctx context.Context, target, lastDay, reason string) (policy.Restriction, error) {
	suspension := policy.Restriction{Kind: policy.Suspension}
	why, err := o.reason(reason, true)
	if err != nil {
		return suspension, err
	}
	if suspension.Target, err = o.target(ctx, target); err != nil {
		return suspension, err
	}
	logged := string(suspension.Target)
	if lastDay != "" {
		last, err := measurement.ParseDate(lastDay)
		if err != nil {
			return suspension, refuse("--until: "+err.Error(), "Escreva o último dia como em 06/09/2026.")
		}
		if suspension.Until = last.Add(1).Start(); !suspension.InForce(o.Now()) {
			return suspension, refuse(fmt.Sprintf("--until: %s has already passed", last), "O dia "+last.Label()+" já passou.")
		}
		logged += " --until " + string(last)
	}
	return suspension, o.Store.Logging(o.Change("suspend", logged, why)).Restrict(ctx, suspension, why)
}

// LastDay is the last day on which a restriction holds, or "" if it has no end.
func LastDay(r policy.Restriction) measurement.Date {
	if r.Until.IsZero() {
		return ""
	}
	return measurement.DateOf(r.Until.Add(-1))
}

// Pause stops all crawling, until policy.Everything is resumed.
func (o Operator) Pause(ctx context.Context, reason string) error {
	why, err := o.reason(reason, true)
	if err != nil {
		return err
	}
	pause := policy.Restriction{Kind: policy.Pause, Target: policy.Everything}
	return o.Store.Logging(o.Change("pause", string(pause.Target), why)).Restrict(ctx, pause, why)
}

// Resumed is a target that was resumed.
type Resumed struct {
	Target policy.Target
	// Still lists the other restrictions that keep the robot from it.
	Still []store.Restriction
}

// Resume ends the suspension, rest or pause of exactly this target. "all" and
// "*" name the pause of all crawling, and end nothing else.
func (o Operator) Resume(ctx context.Context, target, reason string) (Resumed, error) {
	r := Resumed{Target: policy.Everything}
	why, err := o.reason(reason, false)
	if typed := strings.ToLower(strings.TrimSpace(target)); err == nil && typed != "all" && typed != string(policy.Everything) {
		r.Target, err = o.target(ctx, target)
	}
	if err != nil {
		return r, err
	}
	kinds := []policy.RestrictionKind{policy.Suspension, policy.Resting, policy.Pause}
	if r.Still, err = o.stillHolding(ctx, r.Target); err != nil {
		return r, err
	}
	switch held, err := o.recorded(ctx, r.Target, kinds...); {
	case err != nil:
		return r, err
	case !held && r.Target == policy.Everything:
		return r, moot("crawling is not paused.", "A coleta não está pausada.")
	case !held:
		return r, moot(fmt.Sprintf("%s is not suspended under that name.", r.Target), fmt.Sprintf("Não há suspensão registrada para %s.", r.Target))
	}
	_, err = o.Store.Logging(o.Change("resume", string(r.Target), why)).Lift(ctx, r.Target, kinds...)
	return r, err
}

// recorded reports whether the target has a restriction of one of the kinds that nobody has lifted.
func (o Operator) recorded(ctx context.Context, target policy.Target, kinds ...policy.RestrictionKind) (bool, error) {
	history, err := o.Store.RestrictionHistory(ctx)
	return slices.ContainsFunc(history, func(r store.Restriction) bool {
		return r.Target == target && r.LiftedAt.IsZero() && slices.Contains(kinds, r.Kind)
	}), err
}

func (o Operator) stillHolding(ctx context.Context, target policy.Target) ([]store.Restriction, error) {
	town, _ := o.Store.Town(ctx, string(target)) // A host or a range is no town.
	host := town.Host()
	if !target.IsTown() {
		host = string(target)
	}
	restrictions, err := o.Store.Restrictions(ctx, o.Now())
	return slices.DeleteFunc(restrictions, func(r store.Restriction) bool {
		return r.Kind == policy.Agreement || r.Target == target || !r.Target.Covers(town.IBGE, host, town.Addresses)
	}), err
}
