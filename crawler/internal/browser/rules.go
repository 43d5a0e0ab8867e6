package browser

import (
	"embed"
	"io/fs"
	"strings"
	"sync"
)

//go:embed js/rule*.js
var ruleScripts embed.FS

// ownRulesJS is js/rules.js, followed by the scripts that register with it.
var ownRulesJS = sync.OnceValue(func() string {
	names, _ := fs.Glob(ruleScripts, "js/rule-*.js") // The pattern is well formed.
	var all strings.Builder
	for _, name := range append([]string{"js/rules.js"}, names...) {
		script, _ := ruleScripts.ReadFile(name) // It is embedded.
		all.Write(script)
		all.WriteString("\n;")
	}
	return all.String() + "0"
})

// ownRules runs the obadi-* rules that only read a document.
func (r *auditRun) ownRules() error {
	for _, document := range r.documents {
		_, err := document.evaluate(ownRulesJS())
		var found []outcome
		if err == nil {
			found, err = ask[[]outcome](document.world, "obadiRules.run("+r.rules+")")
		}
		if err != nil && (document.path == "" || !document.gone()) {
			return err
		}
		r.found.add(document.path, found)
	}
	return nil
}

// gone reports whether a script has taken the world's document away.
func (w world) gone() bool {
	_, err := w.evaluate("0")
	return err != nil
}
