package registry

import (
	"encoding/csv"
	"io"
	"regexp"
	"strconv"

	"obadi.com.br/obadi/app/internal/store"
)

var exportHeader = [columnCount]string{"ibge", "nome", "uf", "capital", "populacao", "latitude", "longitude", "url", "url_fonte"}

// Export writes the towns as CSV. What is unknown is an empty cell.
func Export(w io.Writer, towns []store.Town) error {
	records := [][]string{exportHeader[:]}
	for _, t := range towns {
		cell := [columnCount]string{
			codeColumn: t.IBGE, nameColumn: guard(t.Name), ufColumn: t.UF, capitalColumn: "0",
			siteColumn: guard(t.URL), sourceColumn: guard(t.URLSource),
		}
		if t.Capital {
			cell[capitalColumn] = "1"
		}
		if t.Population > 0 {
			cell[populationColumn] = strconv.Itoa(t.Population)
		}
		if t.Place != nil {
			cell[latitudeColumn] = strconv.FormatFloat(t.Place.Latitude, 'f', -1, 64)
			cell[longitudeColumn] = strconv.FormatFloat(t.Place.Longitude, 'f', -1, 64)
		}
		records = append(records, cell[:])
	}
	return csv.NewWriter(w).WriteAll(records)
}

// A Brazilian spreadsheet splits at semicolons, so a formula may also begin after one.
var (
	formula        = regexp.MustCompile(`(^|[;\t\r\n])(['" ]*[=+\-@])`)
	guardedFormula = regexp.MustCompile(`(^|[;\t\r\n])'(['" ]*[=+\-@])`)
	quotedAsText   = regexp.MustCompile(`^="([^"]*)"$`)
)

// guard puts an apostrophe before whatever a spreadsheet would run.
func guard(cell string) string { return formula.ReplaceAllString(cell, "$1'$2") }

// unguard undoes guard, and the ="4205407" with which programs keep a number as text.
func unguard(cell string) string {
	return guardedFormula.ReplaceAllString(quotedAsText.ReplaceAllString(cell, "$1"), "$1$2")
}
