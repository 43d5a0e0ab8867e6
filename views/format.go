package views

import (
	"strconv"
	"strings"
	"time"

	"obadi.com.br/obadi/measurement"
)

// integer writes a count as Brazilians do: 5.571.
func integer(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "." + digits[i:]
	}
	return digits
}

// decimal writes a score: 71,3.
func decimal(value float64) string {
	return strings.Replace(strconv.FormatFloat(value, 'f', 1, 64), ".", ",", 1)
}

// count writes a number with its noun: "1 dia", "0 dias", "1.200 dias".
func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return integer(n) + " " + many
}

// duration writes d in the largest unit, up to hours, that holds it whole.
func duration(d time.Duration) string {
	switch {
	case d%time.Hour == 0:
		return count(int(d/time.Hour), "hora", "horas")
	case d%time.Minute == 0:
		return count(int(d/time.Minute), "minuto", "minutos")
	case d%time.Second == 0:
		return count(int(d/time.Second), "segundo", "segundos")
	}
	return count(int(d/time.Millisecond), "milissegundo", "milissegundos")
}

// size writes a number of bytes.
func size(bytes int64) string {
	unit, name := int64(1<<10), " KiB"
	if bytes >= 1<<20 {
		unit, name = 1<<20, " MiB"
	}
	return strings.TrimSuffix(decimal(float64(bytes)/float64(unit)), ",0") + name
}

func townName(s measurement.Summary) string { return string(s.Name) + " (" + string(s.UF) + ")" }

func townPath(s measurement.Summary) string { return "/municipios/" + string(s.IBGE) }

func quarterPath(s measurement.Summary) string { return townPath(s) + "/" + string(s.Period) }

func inhabitants(town measurement.Municipality) string {
	if town.Population == 0 {
		return "Não informada"
	}
	return count(town.Population, "habitante", "habitantes")
}

func platformName(s measurement.Summary) string {
	if s.Platform == "" {
		return "Não identificada"
	}
	return string(s.Platform)
}

// shellQuoted keeps a site's address one word in a command that a reader will paste.
func shellQuoted(s string) string { return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'" }
