package incidents

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"obadi.com.br/obadi/data/text"
	"obadi.com.br/obadi/measurement"
)

const keys = "titulo, data, resumo, fim, atualizado, ufs, entidades_afetadas, municipios, periodo"

func known(key string) bool { return slices.Contains(strings.Split(keys, ", "), key) }

func marksDraft(key string) bool { return key == "rascunho" || key == "draft" }

// fields reads the entries of a front matter that opens on the given line.
func (r *reader) fields(entries []entry, opening int) Incident {
	var incident Incident
	lineOf := map[string]int{}
	for _, e := range entries {
		if first := lineOf[e.key]; first != 0 {
			r.fail(e.line, "%s is already given on line %d", e.key, first)
			continue
		}
		lineOf[e.key] = e.line
		switch value := e.prose(); {
		case marksDraft(e.key):
			r.fail(e.line, "the file is marked as a draft: remove %s to publish it", e.key)
			r.draft, r.problems[len(r.problems)-1].Draft = true, true
		case !known(e.key):
			r.warn(e.line, "unknown key %q was ignored: the keys are %s", e.key, keys)
		case value != "" && value != "null" && value != "~":
			if err := r.set(&incident, e); err != nil {
				r.fail(e.line, "%s: %v", e.key, err)
			}
		case e.key == "titulo" || e.key == "data" || e.key == "resumo":
			r.fail(e.line, "%s is empty", e.key)
		}
	}
	for _, key := range []string{"titulo", "data", "resumo"} {
		if lineOf[key] == 0 {
			r.fail(opening, "%s is missing", key)
		}
	}
	for key, day := range map[string]measurement.Date{"fim": incident.End, "atualizado": incident.Updated} {
		if day != "" && day < incident.Date {
			r.fail(lineOf[key], "%s (%s) is before data (%s)", key, day, incident.Date)
		}
	}
	return incident
}

func (r *reader) set(incident *Incident, e entry) (err error) {
	switch e.key {
	case "titulo":
		incident.Title = e.prose()
	case "resumo":
		incident.Summary = e.prose()
	case "data":
		incident.Date, err = parseDay(e.scalar())
	case "fim":
		incident.End, err = parseDay(e.scalar())
	case "atualizado":
		incident.Updated, err = parseDay(e.scalar())
	case "periodo":
		incident.Period, err = measurement.ParsePeriod(e.scalar())
	case "entidades_afetadas":
		incident.Affected, err = parseCount(e.scalar())
	case "ufs":
		incident.UFs = r.list(e, parseUF)
	case "municipios":
		incident.Municipalities = r.list(e, parseMunicipality)
	}
	return err
}

func (r *reader) list(e entry, parse func(string) (string, error)) []string {
	var values []string
	for _, it := range e.items() {
		// Spaces separate codes, but not the words of "Santa Catarina".
		words := strings.Fields(it.value)
		if _, err := parse(words[0]); err != nil {
			words = []string{it.value}
		}
		for _, word := range words {
			if value, err := parse(word); err != nil {
				r.fail(it.line, "%s: %v", e.key, err)
			} else if !slices.Contains(values, value) {
				values = append(values, value)
			}
		}
	}
	return values
}

var (
	timeOfDay = regexp.MustCompile(`[T ]\d\d?:\d\d[\d:.]*(Z| ?[+-][\d:]+)?$`)
	dayFirst  = regexp.MustCompile(`^(\d\d?)[.-](\d\d?)[.-](\d{4})$`)
	yearFirst = regexp.MustCompile(`^(\d{4})/(\d\d?)/(\d\d?)$`)
	count     = regexp.MustCompile(`^(\d{1,9}|\d{1,3}([., ]\d{3}){1,2})$`)
)

func parseDay(s string) (measurement.Date, error) {
	s = timeOfDay.ReplaceAllString(s, "")
	day, err := measurement.ParseDate(yearFirst.ReplaceAllString(dayFirst.ReplaceAllString(s, "$1/$2/$3"), "$1-$2-$3"))
	if err == nil && day < "2000" {
		return "", fmt.Errorf("%q is before the year 2000", s)
	}
	return day, err
}

func parseCount(s string) (int, error) {
	if !count.MatchString(s) {
		return 0, fmt.Errorf("%q is not a whole number", s)
	}
	return strconv.Atoi(text.Squeeze(s))
}

func parseUF(s string) (string, error) {
	for _, uf := range measurement.UFs() {
		if strings.EqualFold(s, uf.Abbreviation) || text.Fold(s) == text.Fold(uf.Name) {
			return uf.Abbreviation, nil
		}
	}
	return "", fmt.Errorf("%q is not a state: write its two letters, as in SC", s)
}

func parseMunicipality(s string) (string, error) {
	code, err := measurement.ParseIBGE(s)
	if err != nil {
		return "", err
	}
	if _, found := measurement.FindUF(code[:2]); !found {
		return "", fmt.Errorf("%q is not an IBGE code: no state's codes begin with %s", s, code[:2])
	}
	return code, nil
}
