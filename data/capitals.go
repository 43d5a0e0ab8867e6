// Package data holds the default registry of municipalities, and reads their
// sites' addresses.
package data

import (
	_ "embed" // The capitals ship inside the binary.
	"strconv"
	"strings"

	"obadi.com.br/obadi/measurement"
)

//go:embed capitals.csv
var capitals string

// Capitals lists the 27 capitals by name. Codes, names and the population
// estimates for 2025 are IBGE's. Brasília has no city hall, so its site is the
// Federal District's government's.
func Capitals() []measurement.Municipality {
	var towns []measurement.Municipality
	// The file is ours and has no quoted fields; a test vouches for every value.
	for _, line := range strings.Split(strings.TrimSpace(capitals), "\n")[1:] {
		field := strings.Split(strings.TrimSpace(line), ",")
		population, _ := strconv.Atoi(field[4])
		latitude, _ := strconv.ParseFloat(field[5], 64)
		longitude, _ := strconv.ParseFloat(field[6], 64)
		towns = append(towns, measurement.Municipality{
			IBGE: field[0], Name: field[1], UF: field[2], Capital: field[3] == "1", Population: population,
			Place: &measurement.Coordinates{Latitude: latitude, Longitude: longitude},
			URL:   field[7], URLSource: field[8], Confirmed: true,
		})
	}
	return towns
}
