package browser

import (
	"embed"
	"encoding/json"
	"io/fs"
	"path"
	"strings"
)

//go:embed js/*.js
var scriptFiles embed.FS

// scripts joins the named files of js/ into one script. A name may be a pattern.
func scripts(names ...string) string {
	var all strings.Builder
	for _, name := range names {
		files, _ := fs.Glob(scriptFiles, path.Join("js", name+".js")) // The patterns are constants.
		for _, file := range files {
			script, _ := scriptFiles.ReadFile(file) // Glob has just found it.
			all.Write(script)
			all.WriteString("\n;")
		}
	}
	return all.String() + "0"
}

// call spells a call to a function of those scripts.
func call[T int | bool | []string](function string, arguments ...T) string {
	list, _ := json.Marshal(arguments) // These types always encode.
	return function + "(..." + string(list) + ")"
}
