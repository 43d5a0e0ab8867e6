package portal_test

import (
	"fmt"
	"net/http"
	"testing"

	"obadi.com.br/obadi/app/internal/portal"
	"obadi.com.br/obadi/measurement"
)

// BenchmarkPortal times the handler alone, over a registry of the country's size.
func BenchmarkPortal(b *testing.B) {
	s := newSite(b, portal.Config{})
	var towns []measurement.Municipality
	var results []measurement.Measurement
	for i := range 5571 {
		towns = append(towns, town(fmt.Sprintf("439%04d", i), fmt.Sprintf("Vila Fictícia %d", i)))
		results = append(results, scored(towns[i], "2026-T4", float64(i*37%1000)/10, "C"))
	}
	must(b, s.store.PutTowns(b.Context(), towns))
	must(b, s.store.PutResults(b.Context(), results...))
	s.page("/")

	for name, path := range map[string]string{"table": "/municipios?ordem=-indice", "search": "/municipios?q=vila+12", "town": "/municipios/4390001?"} {
		b.Run(name+"/cached", func(b *testing.B) {
			for b.Loop() {
				s.ask(http.MethodGet, path, "Accept-Encoding", "gzip")
			}
		})
		b.Run(name+"/uncached", func(b *testing.B) {
			for n := 0; b.Loop(); n++ {
				s.ask(http.MethodGet, fmt.Sprint(path, "&n=", n), "Accept-Encoding", "gzip")
			}
		})
	}
}
