package cli

import (
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"obadi.com.br/obadi/crawler/simnet"
	"obadi.com.br/obadi/measurement"
)

func TestBadInputGetsOneLineAndItsExitCode(t *testing.T) {
	r := newRehearsal(t)
	busy, err := net.Listen("tcp", "127.0.0.1:0")
	r.must(err)
	defer func() { r.must(busy.Close()) }()
	plain := []string{"--data", r.data, "--lock-dir", r.locks}
	for _, c := range []struct {
		args []string
		code int
		says string
	}{
		{nil, exitUsage, "name a command"},
		{[]string{"mesure"}, exitUsage, "mesure"},
		{r.args([]string{"serve", "--crawll"}), exitUsage, "--crawll"},
		{r.args([]string{"serve", "--addr", "8080"}), exitUsage, "--addr"},
		{r.args([]string{"measure", "ftp://vila.test"}), exitUsage, "ftp"},
		{r.args([]string{"check", "http://vila.test", "não é endereço"}), exitUsage, "não é endereço"},
		{r.args([]string{"measure", "vila.test", "--period", "2026-Q4"}), exitUsage, "2026-T4"},
		{r.args([]string{"measure", "vila.test", "--ibge", "42"}), exitUsage, "seven digits"},
		{r.args([]string{"measure", "vila.test", "--robot-name", "Mozilla"}), exitUsage, "never poses"},
		{r.args([]string{"demo", "--scale", "12001"}), exitUsage, "1 to 12000"},
		{r.args([]string{"round", "--uf", "XX"}), exitUsage, "XX"},
		{r.args([]string{"suspend", "4299999", "--reason", "x"}), exitUsage, "no municipality 4299999"},
		{r.args([]string{"agree", "vila.test", "--window", "22"}), exitUsage, "22:00-06:00"},
		{append([]string{"serve", "--now", "2026-10-02"}, plain...), exitUsage, "--hosts"},
		{append([]string{"serve", "--page-interval", "0.5s"}, plain...), exitUsage, "--allow-private"},
		{r.args([]string{"resume", "vila.test"}), exitFailed, "not suspended"},
		{r.args([]string{"measure", "vila.test", "--browser", "/nowhere/chromium"}), exitFailed, "/nowhere/chromium"},
		{r.args([]string{"serve", "--addr", busy.Addr().String()}), exitFailed, "already in use"},
		{[]string{"serve", "--data", filepath.Join(r.hosts, "data")}, exitFailed, "cannot write to the data folder"},
	} {
		code, out, errOut := call(t.Context(), c.args...)
		if code != c.code || out != "" || strings.Count(errOut, "\n") != 1 || !strings.Contains(errOut, c.says) {
			t.Errorf("obadi %q exited with %d, want %d and one line with %q:\n%s%s", c.args, code, c.code, c.says, out, errOut)
		}
	}
}

func TestFlagsHaveTwinsInTheEnvironment(t *testing.T) {
	file := filepath.Join(t.TempDir(), "robots.txt")
	if err := os.WriteFile(file, []byte("User-agent: OutroBot\nCrawl-delay: 2,5\nDisallow: /licitações\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, out, _ := call(t.Context(), "robots", "check", file, "http://vila.test/licitações"); out != "allowed\nno rule matches\nno crawl-delay\n" {
		t.Errorf("for ObadiBot: %q", out)
	}
	t.Setenv("OBADI_AGENT", "OutroBot")
	if code, out, _ := call(t.Context(), "robots", "check", file, "/licita%C3%A7%C3%B5es"); code != exitOK || !strings.HasPrefix(out, "disallowed\nline 3: ") || !strings.Contains(out, "2.5s") {
		t.Errorf("for OutroBot: %d, %q", code, out)
	}
}

func TestMeasureAndCheck(t *testing.T) {
	r := newRehearsal(t)
	address := r.site("vila.test", simnet.Site{Name: "Vila Exemplo", UF: "SC", Pages: 3, Faults: simnet.Faults{MissingAlt: 10}}.Handler())
	m := decode[measurement.Measurement](t, r.obadi("measure", address, "--json", "--ibge", "4299012", "--period", "2026-T3"))
	if m.State != measurement.Measured || *m.Index != 81.8 || m.Band != "B" || m.Period != "2026-T3" || m.Traffic.Requests != len(r.hits()) || m.Versions.Browser == "" {
		t.Errorf("%+v", m.Summary)
	}
	pages := decode[[]measurement.Page](t, r.obadi("check", "--json", address+"nada", address+"contato", "http://ninguem.test/"))
	if len(pages) != 3 || pages[0].Reason != measurement.NotFound || *pages[1].Score != 81.8 || pages[1].Barriers[0].Count != 10 || pages[2].Reason != measurement.DNSFailure {
		t.Errorf("%+v", pages)
	}
	if report := r.obadi("check", address); !strings.Contains(report, "Score: 81.8") || !strings.Contains(report, "image-alt") {
		t.Errorf("the report is:\n%s", report)
	}

	r.town("4299012", "Vila Exemplo", address)
	r.obadi("suspend", "4299012", "--reason", "asked by e-mail")
	asked := len(r.hits())
	if report := r.obadi("measure", address) + r.obadi("check", address+"contato"); !strings.Contains(report, "suspensa") || len(r.hits()) != asked {
		t.Errorf("%d requests to a suspended town:\n%s", len(r.hits())-asked, report)
	}
	r.obadi("audit")
}
