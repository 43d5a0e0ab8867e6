package data

import _ "embed" // The corrections ship inside the binary.

//go:embed corrections.csv
var corrections string

// Corrections is the maintainers' list of what the sources get wrong, as a file
// that `obadi registry import` could read. Every sync lays it over them.
func Corrections() []byte { return []byte(corrections) }
