package policy

import (
	"net/netip"
	"testing"
	"time"

	"obadi.com.br/obadi/measurement"
)

func TestTargets(t *testing.T) {
	at := []netip.Addr{netip.MustParseAddr("192.0.2.7")}
	for typed, covers := range map[string]bool{
		"4299012": true, "4299020": false, "https://WWW.Vila.test/contato": true, "vila.test": true, "ila.test": false,
		"outro.vila.test": false, "192.0.2.99/24": true, "192.0.3.0/24": false, "192.0.2.7": true, "2001:db8::/48": false,
	} {
		target, err := ParseTarget(typed)
		if err != nil || target.Covers("4299012", "portal.vila.test", at) != covers {
			t.Errorf("%q read as %q (%v): covers should be %v", typed, target, err, covers)
		}
	}
	for _, bad := range []string{"", "42", "192.0.2.0/33", "192.0.2", "vila exemplo", "Florianópolis", "*"} {
		if target, err := ParseTarget(bad); err == nil {
			t.Errorf("%q was read as %q", bad, target)
		}
	}
}

func TestWindowAcrossMidnight(t *testing.T) {
	w, err := ParseWindow("22h-06:00")
	if err != nil || w.String() != "22:00-06:00" || w.Length() != 8*time.Hour {
		t.Fatalf("got %v, %v", w, err)
	}
	for hour, wait := range map[int]time.Duration{21: time.Hour, 22: 0, 0: 0, 5: 0, 6: 16 * time.Hour} {
		if got := w.Wait(time.Date(2026, 10, 2, hour, 0, 0, 0, measurement.Zone()).UTC()); got != wait {
			t.Errorf("at %d h the wait is %v, want %v", hour, got, wait)
		}
	}
	for _, bad := range []string{"", "22:00", "25:00-06:00", "10:00-10:00"} {
		if _, err := ParseWindow(bad); err == nil {
			t.Errorf("%q was taken as a window", bad)
		}
	}
}
