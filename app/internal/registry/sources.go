package registry

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"obadi.com.br/obadi/data"
	"obadi.com.br/obadi/measurement"
)

// siteSource says how to read a source of addresses.
type siteSource struct {
	id, codeHeader string
	// only holds the values that a row must have, by header.
	only map[string]string
	// checked is set where the author opened each site, so that a supplier's domain is no sign of a mistake.
	checked bool
}

// siteSources is in order of trust: Souza's is the freshest, and where the other
// two disagree Baldo's is right more often.
var siteSources = []siteSource{
	{id: "souza-2026", codeHeader: "codigo_municipio_completo", checked: true},
	{id: "baldo-2019", codeHeader: "codigo_ibge"},
	{id: "herrmann", codeHeader: "municipality_code", only: map[string]string{"sphere": "municipal", "branch": "executive"}},
}

// offer is an address that a source gives for a town.
type offer struct {
	site   string
	source *siteSource
}

// offers lists each town's addresses, by code, the most trusted first.
func (f Files) offers() (map[string][]offer, error) {
	offers := map[string][]offer{}
	for _, source := range siteSources {
		records, err := csv.NewReader(bytes.NewReader(f[source.id])).ReadAll()
		if err != nil {
			return nil, fmt.Errorf("source %s: %w", source.id, err)
		}
		for _, record := range records[min(1, len(records)):] {
			cell := map[string]string{}
			for i, header := range records[0] {
				cell[header] = record[i]
			}
			site, err := data.ParseSite(cell["url"])
			wanted := err == nil
			for header, value := range source.only {
				wanted = wanted && cell[header] == value
			}
			if code := cell[source.codeHeader]; wanted {
				offers[code] = append(offers[code], offer{site: site, source: &source})
			}
		}
	}
	return offers, nil
}

// estimates is IBGE's table 6579, as its API gives it.
type estimates []struct {
	Results []struct {
		Series []struct {
			Place struct {
				Code string `json:"id"`
				Name string `json:"nome"`
			} `json:"localidade"`
			ByYear map[string]string `json:"serie"`
		} `json:"series"`
	} `json:"resultados"`
}

// towns lists the municipalities with no address, under IBGE's names and with its latest estimates.
func (f Files) towns() ([]measurement.Municipality, error) {
	list, err := ReadList(f["kelvins"])
	if err != nil {
		return nil, fmt.Errorf("source kelvins: %w", err)
	}
	var table estimates
	if err := json.Unmarshal(f["ibge"], &table); err != nil {
		return nil, fmt.Errorf("source ibge: %w", err)
	}
	names, people := map[string]string{}, map[string]int{}
	for _, variable := range table {
		for _, result := range variable.Results {
			for _, series := range result.Series {
				names[series.Place.Code] = series.Place.Name
				// A year before the town existed holds dots.
				for _, year := range slices.Sorted(maps.Keys(series.ByYear)) {
					if n, err := strconv.Atoi(series.ByYear[year]); err == nil {
						people[series.Place.Code] = n
					}
				}
			}
		}
	}
	towns := make([]measurement.Municipality, len(list.rows))
	for i, r := range list.rows {
		towns[i] = measurement.Municipality{
			IBGE: r.code, Name: cmp.Or(strings.TrimSuffix(names[r.code], " - "+r.uf), r.name), UF: r.uf,
			Capital: r.capital != nil && *r.capital, Population: people[r.code], Place: r.place,
		}
	}
	return towns, nil
}
