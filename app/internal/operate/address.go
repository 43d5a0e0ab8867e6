package operate

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"obadi.com.br/obadi/app/internal/store"
	"obadi.com.br/obadi/data"
	"obadi.com.br/obadi/measurement"
)

// Site is a town with what the robot last met at its address.
type Site struct {
	store.Town
	Work store.Work
}

// Sites lists the registry, by code. A town not yet visited this quarter shows what last quarter's visit met.
func Sites(ctx context.Context, s *store.Store, period measurement.Period) ([]Site, error) {
	latest := map[string]store.Work{}
	for _, p := range []measurement.Period{period.Add(-1), period} {
		works, err := s.Works(ctx, p)
		if err != nil {
			return nil, err
		}
		for _, w := range works {
			if w.SeenState != "" {
				// Where even robots.txt led elsewhere, the new home page is the folder that holds it.
				if folder, ok := strings.CutSuffix(w.MovedTo, "/robots.txt"); ok {
					w.MovedTo = folder + "/"
				}
				latest[w.IBGE] = w
			}
		}
	}
	towns, err := s.Towns(ctx)
	sites := make([]Site, len(towns))
	for i, town := range towns {
		sites[i] = Site{town, latest[town.IBGE]}
	}
	return sites, err
}

// Site finds one town.
func (o Operator) Site(ctx context.Context, ibge string) (Site, error) {
	town, err := o.town(ctx, ibge)
	if err != nil {
		return Site{}, err
	}
	sites, err := Sites(ctx, o.Store, measurement.PeriodOf(o.Now()))
	if i := slices.IndexFunc(sites, func(s Site) bool { return s.IBGE == town.IBGE }); i >= 0 {
		return sites[i], err
	}
	return Site{Town: town}, err
}

// SetAddress vouches for a town's address: a new one, the one it has, or the
// one it moved to. It gives the address as stored.
func (o Operator) SetAddress(ctx context.Context, ibge, typed, reason string) (string, error) {
	site, err := data.ParseSite(typed)
	if err != nil {
		return "", refuse(err.Error(), "Escreva o endereço como em https://www.exemplo.sc.gov.br/.")
	}
	return site, o.correct(ctx, ibge, site, reason)
}

// RemoveAddress records that a town has no site.
func (o Operator) RemoveAddress(ctx context.Context, ibge, reason string) error {
	return o.correct(ctx, ibge, "", reason)
}

func (o Operator) correct(ctx context.Context, ibge, site, reason string) error {
	why, err := o.reason(reason, false)
	if err != nil {
		return err
	}
	town, err := o.town(ctx, ibge)
	if err != nil {
		return err
	}
	towns, err := o.Store.Towns(ctx)
	if err != nil {
		return err
	}
	// One site's result would be published under two names.
	for _, other := range towns {
		if site != "" && other.URL == site && other.Confirmed && other.IBGE != town.IBGE {
			return refuse(fmt.Sprintf("%s is the confirmed address of %s (%s): correct that one first", site, other.Name, other.IBGE),
				fmt.Sprintf("Este é o endereço confirmado de %s (%s). Corrija aquele primeiro.", other.Name, other.IBGE))
		}
	}
	logged := town.IBGE + " " + site
	switch site {
	case "":
		logged += "--none"
	case town.URL:
		logged += " --confirm"
	}
	if town.URL != "" && town.URL != site {
		logged += " (antes: " + town.URL + ")"
	}
	return o.Store.Logging(o.Change("address", logged, why)).CorrectSite(ctx, town.IBGE, site)
}
