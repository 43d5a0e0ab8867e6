package operate

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"obadi.com.br/obadi/crawler/policy"
)

// Agree records a time window, a slower pace or both (P19). A term that is left
// empty stays as it was agreed before.
func (o Operator) Agree(ctx context.Context, target, window string, delay time.Duration, reason string) (policy.Restriction, error) {
	agreement, err := terms(window, delay)
	if err != nil {
		return agreement, err
	}
	why, err := o.reason(reason, false)
	if err != nil {
		return agreement, err
	}
	if agreement.Target, err = o.target(ctx, target); err != nil {
		return agreement, err
	}
	standing, err := o.Store.Restrictions(ctx, o.Now())
	if err != nil {
		return agreement, err
	}
	withWhom := why
	for _, old := range standing {
		if old.Kind == policy.Agreement && old.Target == agreement.Target {
			agreement.Window, agreement.Delay = cmp.Or(agreement.Window, old.Window), cmp.Or(agreement.Delay, old.Delay)
			withWhom = cmp.Or(why, old.Reason)
		}
	}
	logged := string(agreement.Target)
	if hours := agreement.Window.String(); hours != "" {
		logged += " --window " + hours
	}
	if agreement.Delay > 0 {
		logged += " --delay " + agreement.Delay.String()
	}
	return agreement, o.Store.Logging(o.Change("agree", logged, why)).Restrict(ctx, agreement, withWhom)
}

func terms(window string, delay time.Duration) (policy.Restriction, error) {
	agreement := policy.Restriction{Kind: policy.Agreement, Delay: delay}
	switch {
	case delay < 0 || delay > policy.MaxCrawlDelay:
		return agreement, refuse(fmt.Sprintf("--delay must be above 0 and at most %v", policy.MaxCrawlDelay), "O intervalo deve ser maior que zero e de no máximo um ano.")
	case window == "" && delay == 0:
		return agreement, refuse("give --window, --delay or both, or else --end alone", "Informe o horário, o intervalo ou os dois.")
	case window == "":
		return agreement, nil
	}
	var err error
	if agreement.Window, err = policy.ParseWindow(window); err != nil {
		return agreement, refuse("--window: "+err.Error(), "Escreva o horário com duas horas diferentes, como em 22:00-06:00.")
	}
	return agreement, nil
}

// EndAgreement ends the agreement with exactly this target.
func (o Operator) EndAgreement(ctx context.Context, typed, reason string) (policy.Target, error) {
	why, err := o.reason(reason, false)
	if err != nil {
		return "", err
	}
	target, err := o.target(ctx, typed)
	if err != nil {
		return "", err
	}
	if agreed, err := o.recorded(ctx, target, policy.Agreement); !agreed {
		return "", cmp.Or(err, moot(fmt.Sprintf("%s has no agreement", target), fmt.Sprintf("Não há acordo registrado para %s.", target)))
	}
	_, err = o.Store.Logging(o.Change("agree --end", string(target), why)).Lift(ctx, target, policy.Agreement)
	return target, err
}
