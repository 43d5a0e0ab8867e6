package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestRegistryImportAndExport(t *testing.T) {
	r := newRehearsal(t)
	folder := t.TempDir()
	file := filepath.Join(folder, "kelvins.csv")
	r.must(os.WriteFile(file, []byte("Código IBGE;Município;Site\n4299013;Vila Exemplo;vila.test\n"), 0o600))
	if code, out, errOut := call(r.Context(), r.args([]string{"registry", "import", file})...); code != exitOK ||
		!strings.HasPrefix(out, "1 added") || !strings.Contains(errOut, "check digit") {
		t.Errorf("%d: %s%s", code, out, errOut)
	}
	for want, args := range map[string][]string{
		"kelvins.csv is not the pinned file": {"registry", "sync", "--from", folder},
		"no such file":                       {"registry", "import", file + "x"},
	} {
		if code, _, errOut := call(r.Context(), r.args(args)...); code != exitFailed || !strings.Contains(errOut, want) {
			t.Errorf("%q: %d, %s", args, code, errOut)
		}
	}
	want := "ibge,nome,uf,capital,populacao,latitude,longitude,url,url_fonte\n4299013,Vila Exemplo,SC,0,,,,https://vila.test/,manual\n"
	if got := r.obadi("registry", "export"); got != want {
		t.Error(got)
	}
}
