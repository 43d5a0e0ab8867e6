package operate

import (
	"context"
	"errors"
	"fmt"

	"obadi.com.br/obadi/app/internal/store"
	"obadi.com.br/obadi/measurement"
)

// Retract withdraws a town's result for a period. Its reason, unlike any other, is public.
func (o Operator) Retract(ctx context.Context, ibge, period, reason string) (store.Retraction, error) {
	r := store.Retraction{At: o.Now()}
	var err error
	if r.Reason, err = o.reason(reason, true); err != nil {
		return r, err
	}
	if r.Period, err = measurement.ParsePeriod(period); err != nil {
		return r, refuse(err.Error(), "Escreva o trimestre como em 2026-T4.")
	}
	town, err := o.town(ctx, ibge)
	if err != nil {
		return r, err
	}
	r.IBGE = town.IBGE
	err = o.Store.Logging(o.Change("retract", r.IBGE+" "+string(r.Period), r.Reason)).Retract(ctx, r)
	if errors.Is(err, store.ErrNotFound) {
		err = moot(fmt.Sprintf("%s has no result for %s, or it was already retracted", r.IBGE, r.Period),
			fmt.Sprintf("%s não tem resultado publicado no %s.", town.Name, r.Period.Label()))
	}
	return r, err
}
