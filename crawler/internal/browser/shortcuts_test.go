package browser

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

func TestShortcutsChangeNoFinding(t *testing.T) {
	styles := []string{
		"color:#777", "color:#fff", "color:#111", "color:#0008", "background:#000", "background:#eee", "background:#0008", "background:linear-gradient(red,blue)",
		"opacity:.4", "display:inline", "display:contents", "display:none", "visibility:hidden", "float:left", "height:4px", "width:20px", "overflow:hidden",
		"position:relative;top:-20px", "position:relative;z-index:-1", "margin-top:-18px", "font-size:26px", "text-shadow:0 0 2px #777", "mix-blend-mode:difference",
	}
	random := rand.New(rand.NewPCG(1, 2))
	var box func(depth int) string
	box = func(depth int) string {
		inner := []string{"Aviso", "Edital de obras", "★", "a", ""}[random.IntN(5)]
		for range random.IntN(depth + 1) {
			inner += box(depth - 1)
		}
		class := []string{"veu", "", "", "", "", "", "", ""}[random.IntN(8)]
		return fmt.Sprintf(`<div class="%s" style="%s;%s">%s</div>`, class, styles[random.IntN(len(styles))], styles[random.IntN(7)], inner)
	}
	var body strings.Builder
	for range 150 {
		body.WriteString(box(3))
	}
	job := (&site{}).job(document(`<style>.veu::before{content:"";position:absolute;width:99%;height:40px;background:#888}</style>` + barriers + body.String()))
	job.Audit = Audit{AllRules: true, AxeOnly: true}

	b := start(t, Options{})
	quick := open(t, b, job)
	b.opts.Engine.Source += `;obadiShortcuts = {install() {}, forget() {}}`
	plain := open(t, b, job)
	if !reflect.DeepEqual(quick, plain) || counts(plain.Barriers)[minimumContrast] < 20 || counts(plain.Review)[minimumContrast] < 20 {
		t.Errorf("%v and %v, but without shortcuts %v and %v", counts(quick.Barriers), counts(quick.Review), counts(plain.Barriers), counts(plain.Review))
	}
}
