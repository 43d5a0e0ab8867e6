// Package static embeds the portal's stylesheet, its icon and the picture of a shared link.
package static

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"sync"
)

//go:embed css/*.css icone.svg previa.png
var embedded embed.FS

type file struct {
	content []byte
	url     string
}

// The sheets in css are served as one, in the order of their names, to cost a phone one request.
var files = sync.OnceValue(func() map[string]file {
	served := map[string]file{}
	for name, pattern := range map[string]string{"obadi.css": "css/*.css", "icone.svg": "icone.svg", "previa.png": "previa.png"} {
		var content []byte
		// Neither call can fail: the compiler checked these patterns.
		parts, _ := fs.Glob(embedded, pattern)
		for _, part := range parts {
			raw, _ := embedded.ReadFile(part)
			content = append(content, raw...)
		}
		sum := sha256.Sum256(content)
		served[name] = file{content: content, url: fmt.Sprintf("/estatico/%s?v=%x", name, sum[:5])}
	}
	return served
})

// File is the content served under a name, such as "obadi.css".
func File(name string) ([]byte, bool) {
	f, ok := files()[name]
	return bytes.Clone(f.content), ok
}

// URL is a file's address on the portal. It changes with the content, so browsers may keep it for good.
func URL(name string) string { return files()[name].url }
