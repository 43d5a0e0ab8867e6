package incidents_test

import (
	"os"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/charmap"

	"obadi.com.br/obadi/incidents"
)

const sample = `---
titulo: Falha #2: lentidão
data: 2026-09-06
resumo: O robô errou: “muito”.
fim: 2026-09-07
ufs: [SC, PR]
entidades_afetadas: 1234
municipios: [4299012, 4199014]
periodo: 2026-T3
---
Explicação.
`

func read(content string) ([]incidents.Incident, []incidents.Problem) {
	return incidents.Read(fstest.MapFS{"a.md": {Data: []byte(content)}})
}

func change(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(sample) }

func TestEmbeddedLogIsSound(t *testing.T) {
	log, problems := incidents.Read(incidents.Embedded())
	if len(problems) > 0 || len(log) == 0 {
		t.Fatal(len(log), problems)
	}
	if first := log[len(log)-1]; first.Slug != "2026-09-06-sobrecarga-em-santa-catarina" || first.Affected != 154 {
		t.Errorf("%+v", first)
	}
}

func TestFilesAsPeopleTypeThem(t *testing.T) {
	want := []incidents.Incident{{
		Slug: "a", Title: "Falha #2: lentidão", Summary: "O robô errou: “muito”.", Date: "2026-09-06", End: "2026-09-07",
		UFs: []string{"SC", "PR"}, Affected: 1234, Municipalities: []string{"4299012", "4199014"}, Period: "2026-T3",
		HTML: "<p>Explicação.</p>\n",
	}}
	windows, _ := charmap.Windows1252.NewEncoder().String(sample)
	for name, content := range map[string]string{
		"plain":         sample,
		"BOM and CRLF":  "\ufeff\r\n" + change("\n", " \r\n"),
		"Windows-1252":  windows,
		"keys":          change("titulo:", "TÍTULO :", "entidades_afetadas: ", "Entidades afetadas:", "fim:", " Fim:"),
		"dates":         change("2026-09-06", "06/09/2026 # domingo", "2026-09-07", `"2026-09-07T23:30:00-03:00"`),
		"quotes":        change("Falha #2: lentidão", `"Falha #2: lentid\u00e3o" # nota`, "1234", "'1.234'"),
		"folded":        change("O robô ", ">-\n  O robô\n\n  "),
		"lists":         change("[SC, PR]", "Santa Catarina e pr; sc", "[4299012, 4199014]", "\n- 4299012 # um\n- \"4199014\""),
		"empty options": change("fim:", "# nota\natualizado: # depois\nfim:"),
	} {
		if got, problems := read(content); len(problems) > 0 || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %+v %v", name, got, problems)
		}
	}
}

func TestMistakesNameLineAndCause(t *testing.T) {
	for want, content := range map[string]string{
		"a.md:1: the file must begin":           "",
		"a.md:1: the front matter":              change("T3\n---", "T3"),
		"a.md:1: data is missing":               change("data: 2026-09-06\n", ""),
		"a.md:2: titulo is empty":               change("Falha #2: lentidão", `""`),
		`a.md:3: data: "31/02/2026" is not`:     change("2026-09-06", "31/02/2026"),
		"a.md:5: fim (2026-09-05) is before":    change("09-07", "09-05"),
		"a.md:5: data is already given":         change("fim:", "Data:"),
		`a.md:5: expected "key: value"`:         change("fim:", "fim"),
		"a.md:5: the file is marked as a draft": change("fim:", "rascunho:"),
		`a.md:6: ufs: "XX"`:                     change("PR", "XX"),
		`a.md:7: entidades_afetadas: "1,5"`:     change("1234", "1,5"),
		`a.md:11: municipios: "419901"`:         change("[4299012, 4199014]", "\n  - 4299012\n\n  - 419901"),
		`a.md:9: periodo: "2026-T5"`:            change("T3", "T5"),
		"a.md:12: a table has at most":          sample + strings.Repeat("|a", 40),
		"a.md:12: quotes or lists":              sample + strings.Repeat(">", 99),
		"a.md:14: the paragraph has":            sample + strings.Repeat(strings.Repeat("*a_ ", 1000)+"\n", 9),
		"a.md:12: the line is longer":           sample + strings.Repeat("[", 9000),
		"a.md: it is larger than 128 KiB":       sample + strings.Repeat("a\n", 1<<16),
	} {
		if log, problems := read(content); len(log) > 0 || len(problems) != 1 || !strings.HasPrefix(problems[0].String(), want) {
			t.Errorf("want %s; got %d incidents and %v", want, len(log), problems)
		}
	}
}

func TestOneBrokenFileCostsTheOthersNothing(t *testing.T) {
	log, problems := incidents.Read(fstest.MapFS{
		"a.md":          {Data: []byte(change("2026-09-06", "2026-09-07", "periodo", "autoria"))},
		"b.md":          {Data: []byte("\x00\xff")},
		"c.md.txt":      {Data: []byte(sample)},
		"Nova Ação.MD":  {Data: []byte(sample)},
		"nova-acao.md":  {Data: []byte(sample)},
		"README.md":     {},
		".#a.md":        {},
		"pasta.md/x.md": {},
	})
	var got []string
	for _, incident := range log {
		got = append(got, incident.Slug)
	}
	for _, problem := range problems {
		got = append(got, problem.File)
	}
	if want := "a nova-acao a.md b.md c.md.txt nova-acao.md"; strings.Join(got, " ") != want {
		t.Errorf("incidents and problems: %v, want %s", got, want)
	}
	if _, problems := incidents.Read(os.DirFS(t.TempDir() + "/missing")); len(problems) != 1 {
		t.Errorf("a missing folder gave %v", problems)
	}
}
