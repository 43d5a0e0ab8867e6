package measurement

import (
	"encoding/json"
	"strings"
	"testing"
	"time"
)

func TestQuartersAndDaysTurnInSaoPaulo(t *testing.T) {
	lastEvening := time.Date(2027, 1, 1, 2, 59, 0, 0, time.UTC)
	if p, d := PeriodOf(lastEvening), DateOf(lastEvening); p != "2026-T4" || d != "2026-12-31" {
		t.Errorf("23:59 in São Paulo is %s, %s", p, d)
	}
	if p := PeriodOf(lastEvening.Add(time.Minute)); p != "2027-T1" || p.Add(-1) != "2026-T4" || !p.Start().Equal(p.Add(-1).End()) {
		t.Errorf("midnight is in %s, after %s", p, p.Add(-1))
	}
	if days := Date("2026-10-02").DaysUntil("2026-12-25"); days != 84 {
		t.Errorf("days = %d, want 84", days)
	}
}

func TestParsePeriodAndDate(t *testing.T) {
	if p, err := ParsePeriod(" 2026-t4 "); err != nil || p != "2026-T4" {
		t.Errorf("got %q, %v", p, err)
	}
	for _, bad := range []string{"", "2026", "2026-T5", "2026-Q4", "26-T1"} {
		if _, err := ParsePeriod(bad); err == nil {
			t.Errorf("%q was taken as a period", bad)
		}
	}
	if d, err := ParseDate("6/9/2026"); err != nil || d != "2026-09-06" {
		t.Errorf("got %q, %v", d, err)
	}
	if _, err := ParseDate("31/02/2026"); err == nil {
		t.Error("31 February was taken as a date")
	}
}

func TestWhatDoesNotApplyIsNullOrEmpty(t *testing.T) {
	raw, err := json.Marshal(Measurement{Summary: Municipality{}.Blank("2026-T4", Waiting, "")})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{`"ibge":null`, `"motivo":null`, `"ressalvas":[]`, `"indice":null`, `"faixa":null`, `"coleta":null`, `"paginas":[]`} {
		if !strings.Contains(string(raw), want) {
			t.Errorf("%s lacks %s", raw, want)
		}
	}
}
