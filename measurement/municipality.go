package measurement

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Municipality is an entry of the registry.
type Municipality struct {
	IBGE    string
	Name    string
	UF      string
	Capital bool
	// Population is 0 when unknown.
	Population int
	// Place is nil when unknown.
	Place *Coordinates
	// URL is the city hall's site, or "" when none is known.
	URL       string
	URLSource string
	// Confirmed is set once a person entered or approved URL, or its home page
	// showed itself to be this town's city hall.
	Confirmed bool
}

// Coordinates are in decimal degrees.
type Coordinates struct {
	Latitude  float64
	Longitude float64
}

// Blank is the town's summary for a period in which it has no result.
func (m Municipality) Blank(period Period, state State, reason Reason) Summary {
	return Summary{
		IBGE: Text(m.IBGE), Name: Text(m.Name), UF: Text(m.UF), URL: Text(m.URL),
		Period: period, State: state, Reason: reason,
	}
}

var ibgeForm = regexp.MustCompile(`^\d{7}$`)

// ParseIBGE checks the form of a municipality's code. It leaves the check digit
// alone, because nine real codes fail it.
func ParseIBGE(s string) (string, error) {
	code := strings.TrimSpace(s)
	if !ibgeForm.MatchString(code) {
		return "", fmt.Errorf("%q is not an IBGE code: it has seven digits, as in 4205407", s)
	}
	return code, nil
}

// UF is one of the 26 states or the Federal District.
type UF struct {
	// Code is the first two digits of its municipalities' IBGE codes.
	Code         string
	Abbreviation string
	Name         string
}

var ufs = []UF{
	{"12", "AC", "Acre"}, {"27", "AL", "Alagoas"}, {"16", "AP", "Amapá"}, {"13", "AM", "Amazonas"},
	{"29", "BA", "Bahia"}, {"23", "CE", "Ceará"}, {"53", "DF", "Distrito Federal"}, {"32", "ES", "Espírito Santo"},
	{"52", "GO", "Goiás"}, {"21", "MA", "Maranhão"}, {"51", "MT", "Mato Grosso"}, {"50", "MS", "Mato Grosso do Sul"},
	{"31", "MG", "Minas Gerais"}, {"15", "PA", "Pará"}, {"25", "PB", "Paraíba"}, {"41", "PR", "Paraná"},
	{"26", "PE", "Pernambuco"}, {"22", "PI", "Piauí"}, {"33", "RJ", "Rio de Janeiro"}, {"24", "RN", "Rio Grande do Norte"},
	{"43", "RS", "Rio Grande do Sul"}, {"11", "RO", "Rondônia"}, {"14", "RR", "Roraima"}, {"42", "SC", "Santa Catarina"},
	{"35", "SP", "São Paulo"}, {"28", "SE", "Sergipe"}, {"17", "TO", "Tocantins"},
}

// UFs lists the federative units by name.
func UFs() []UF { return slices.Clone(ufs) }

// FindUF looks a unit up by its abbreviation, in any case, or by its code.
func FindUF(s string) (UF, bool) {
	s = strings.TrimSpace(s)
	for _, uf := range ufs {
		if uf.Code == s || strings.EqualFold(uf.Abbreviation, s) {
			return uf, true
		}
	}
	return UF{}, false
}
