package measurement

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // Quarters and days must not depend on the machine's zone files.
)

var zone = sync.OnceValue(func() *time.Location {
	loc, err := time.LoadLocation("America/Sao_Paulo")
	if err != nil {
		panic(err) // The zone database is embedded.
	}
	return loc
})

// Zone is America/Sao_Paulo, where every day and quarter is counted.
func Zone() *time.Location { return zone() }

// Stamp is t as results show it: in Zone, to the second.
func Stamp(t time.Time) *time.Time {
	return new(t.In(Zone()).Truncate(time.Second))
}

// Period is a calendar quarter, written 2026-T4. Periods sort as strings.
type Period string

var periodForm = regexp.MustCompile(`^[2-9]\d{3}-T[1-4]$`)

// ParsePeriod reads a quarter, in either case.
func ParsePeriod(s string) (Period, error) {
	p := strings.ToUpper(strings.TrimSpace(s))
	if !periodForm.MatchString(p) {
		return "", fmt.Errorf("%q is not a period: write the year and the quarter, as in 2026-T4", s)
	}
	return Period(p), nil
}

// PeriodOf is the quarter that t falls in.
func PeriodOf(t time.Time) Period {
	t = t.In(Zone())
	return Period(fmt.Sprintf("%04d-T%d", t.Year(), (int(t.Month())+2)/3))
}

// Year is the period's calendar year.
func (p Period) Year() int {
	year, _, _ := strings.Cut(string(p), "-T")
	n, _ := strconv.Atoi(year)
	return n
}

// Quarter is the period's place in its year, from 1 to 4.
func (p Period) Quarter() int {
	_, quarter, _ := strings.Cut(string(p), "-T")
	n, _ := strconv.Atoi(quarter)
	return n
}

// Start is the period's first instant.
func (p Period) Start() time.Time {
	return time.Date(p.Year(), time.Month(3*p.Quarter()-2), 1, 0, 0, 0, 0, Zone())
}

// End is the first instant after the period.
func (p Period) End() time.Time { return p.Start().AddDate(0, 3, 0) }

// Add is the period n quarters later, or earlier for a negative n.
func (p Period) Add(n int) Period { return PeriodOf(p.Start().AddDate(0, 3*n, 14)) }

// Label is the period in Portuguese: "4º trimestre de 2026".
func (p Period) Label() string { return fmt.Sprintf("%dº trimestre de %d", p.Quarter(), p.Year()) }

// Date is a calendar day in Zone, written 2026-10-02. Dates sort as strings,
// and the empty date is null in JSON.
type Date string

// DateOf is the day that t falls on.
func DateOf(t time.Time) Date { return Date(t.In(Zone()).Format(time.DateOnly)) }

// ParseDate reads 2026-09-06 or, day first as in Brazil, 06/09/2026.
func ParseDate(s string) (Date, error) {
	for _, layout := range []string{"2006-1-2", "2/1/2006"} {
		if t, err := time.Parse(layout, strings.TrimSpace(s)); err == nil {
			return Date(t.Format(time.DateOnly)), nil
		}
	}
	return "", fmt.Errorf("%q is not a date: write 2026-09-06 or 06/09/2026", s)
}

// Start is the day's first instant.
func (d Date) Start() time.Time {
	t, _ := time.ParseInLocation(time.DateOnly, string(d), Zone())
	return t
}

// Add is the day n days later.
func (d Date) Add(n int) Date { return Date(d.utc().AddDate(0, 0, n).Format(time.DateOnly)) }

// DaysUntil counts the calendar days from d to later: 0 on the same day.
func (d Date) DaysUntil(later Date) int { return int(later.utc().Sub(d.utc()) / (24 * time.Hour)) }

// Label is the day as Brazilians write it: 02/10/2026.
func (d Date) Label() string { return d.utc().Format("02/01/2006") }

// MarshalJSON writes null for the empty date.
func (d Date) MarshalJSON() ([]byte, error) { return stringOrNull(string(d)) }

// utc gives day arithmetic a zone in which every day has 24 hours.
func (d Date) utc() time.Time {
	t, _ := time.Parse(time.DateOnly, string(d))
	return t
}
