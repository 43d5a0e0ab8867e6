package snapshot

import (
	"context"
	"errors"
	"fmt"

	"obadi.com.br/obadi/app/internal/portal/problem"
	"obadi.com.br/obadi/app/internal/store"
	"obadi.com.br/obadi/measurement"
)

// Current is one town's state today, with its pages. A code that names no town is a *problem.Problem.
func (s *Source) Current(ctx context.Context, code string) (store.Town, measurement.Measurement, error) {
	ibge, err := measurement.ParseIBGE(code)
	if err != nil {
		return store.Town{}, measurement.Measurement{}, problem.Missing("O código IBGE de um município tem sete algarismos, como 4205407.")
	}
	town, m, err := s.store.Current(ctx, ibge, s.now())
	if errors.Is(err, store.ErrNotFound) {
		err = problem.Missing(fmt.Sprintf("Nenhum município cadastrado tem o código IBGE %s.", ibge))
	}
	return town, m, err
}

// Result is one town's result for a quarter, both as an address spells them.
// What is malformed or absent is a *problem.Problem.
func (s *Source) Result(ctx context.Context, code, quarter string) (store.Town, measurement.Measurement, error) {
	town, current, err := s.Current(ctx, code)
	if err != nil {
		return town, current, err
	}
	period, err := measurement.ParsePeriod(quarter)
	if err != nil {
		return town, current, problem.Invalid("periodo", "O período se escreve com o ano e o trimestre, como 2026-T4.")
	}
	m, err := s.store.Result(ctx, town.IBGE, period, measurement.DateOf(s.now()))
	if errors.Is(err, store.ErrNotFound) {
		missing := problem.Missing(fmt.Sprintf("%s (%s) não tem resultado no %s.", town.Name, town.UF, period.Label()))
		missing.Link, missing.LinkText = "/municipios/"+town.IBGE, "Ver a situação atual de "+town.Name
		err = missing
	}
	return town, m, err
}
