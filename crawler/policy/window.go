package policy

import (
	"fmt"
	"strings"
	"time"

	"obadi.com.br/obadi/measurement"
)

// Window is the part of each day, in America/Sao_Paulo, in which requests may
// start. It may cross midnight. The zero Window is the whole day.
type Window struct {
	// From and To are times since midnight.
	From, To time.Duration
}

const day = 24 * time.Hour

// ParseWindow reads a window such as 22:00-06:00 or 22h-6h.
func ParseWindow(s string) (Window, error) {
	from, to, _ := strings.Cut(strings.ReplaceAll(s, "–", "-"), "-")
	start, ok := timeOfDay(from)
	end, ok2 := timeOfDay(to)
	if !ok || !ok2 || start == end {
		return Window{}, fmt.Errorf("%q is not a window: give two different times of day, as in 22:00-06:00", s)
	}
	return Window{From: start, To: end}, nil
}

func timeOfDay(s string) (time.Duration, bool) {
	s = strings.TrimSpace(s)
	if s == "24:00" || s == "24h" {
		return 0, true
	}
	for _, layout := range []string{"15:04", "15h04", "15h"} {
		if t, err := time.Parse(layout, s); err == nil {
			return sinceMidnight(t), true
		}
	}
	return 0, false
}

func sinceMidnight(t time.Time) time.Duration {
	h, m, s := t.Clock()
	return time.Duration(h)*time.Hour + time.Duration(m)*time.Minute + time.Duration(s)*time.Second + time.Duration(t.Nanosecond())
}

// Length is how long the window stays open each day.
func (w Window) Length() time.Duration {
	if w.From == w.To {
		return day
	}
	return (w.To - w.From + day) % day
}

// Wait is the time from now until the window is open: 0 inside it.
func (w Window) Wait(now time.Time) time.Duration {
	sinceOpening := (sinceMidnight(now.In(measurement.Zone())) - w.From + day) % day
	if sinceOpening < w.Length() {
		return 0
	}
	return day - sinceOpening
}

// String is the form that ParseWindow reads, or "" for the whole day.
func (w Window) String() string {
	if w.From == w.To {
		return ""
	}
	var midnight time.Time
	return midnight.Add(w.From).Format("15:04") + "-" + midnight.Add(w.To).Format("15:04")
}
