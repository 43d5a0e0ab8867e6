package incidents

import (
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/unicode/norm"

	"obadi.com.br/obadi/data/text"
)

// entry is one key of the front matter. Entries are cut apart before YAML sees
// them, so that a colon or a # in a title is just text, and each mistake gets
// its own line.
type entry struct {
	key  string
	line int
	// lines holds what follows the colon, and then the lines that continue it.
	lines []string
}

var (
	fence      = regexp.MustCompile(`^(-{3,}|\.{3}|—-?)\s*$`)
	keyLine    = regexp.MustCompile(`^(\s*)["']?(\pL[\pL\d_ -]{0,40}?)["']?\s*:(.*)$`)
	comment    = regexp.MustCompile(`(^|\s)#.*`)
	blockStart = regexp.MustCompile(`^[|>][+-]?\d?[+-]?(\s+#.*)?$`)
	// Word processors put in no-break spaces, which Markdown does not take for spaces.
	blanks = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u00a0", " ")
	// Text pasted from a terminal brings its colours along.
	controls = regexp.MustCompile(`\x1b\[[\d;]*m|[\x00-\x08\x0b-\x1f\x7f\x{feff}]`)
)

func (r *reader) parse(content string) Incident {
	lines := strings.Split(controls.ReplaceAllString(blanks.Replace(norm.NFC.String(content)), ""), "\n")
	open := 0
	for open < len(lines)-1 && strings.TrimSpace(lines[open]) == "" {
		open++
	}
	if !fence.MatchString(strings.TrimSpace(lines[open])) {
		r.fail(open+1, "the file must begin with a line of ---, followed by titulo, data and resumo")
		return Incident{}
	}
	for end := open + 1; end < len(lines); end++ {
		if fence.MatchString(lines[end]) {
			incident := r.fields(r.entries(lines[open+1:end], open+2), open+1)
			incident.HTML = r.render(lines[end+1:], end+2)
			r.findBlanks(lines)
			return incident
		}
	}
	r.fail(open+1, "the front matter that opens here is never closed by a line of ---")
	return Incident{}
}

// findBlanks reports what a skeleton or a draft left for a person to write, once it is no draft.
func (r *reader) findBlanks(lines []string) {
	for i, line := range lines {
		if !r.draft && strings.Contains(line, "PREENCHER:") {
			r.warn(i+1, "this is still to be written: replace what follows PREENCHER")
		}
	}
}

func (r *reader) entries(lines []string, first int) []entry {
	var entries []entry
	margin := 0
	for i, line := range lines {
		found := keyLine.FindStringSubmatch(line)
		switch {
		case strings.TrimSpace(line) == "" || strings.HasPrefix(line, "#"):
			if len(entries) > 0 {
				last := &entries[len(entries)-1]
				last.lines = append(last.lines, "")
			}
		case found != nil && (len(entries) == 0 || len(found[1]) <= margin || strayKey(found[2], entries[len(entries)-1])):
			if len(entries) == 0 {
				margin = len(found[1])
			}
			entries = append(entries, entry{keyOf(found[2]), first + i, []string{strings.TrimSpace(found[3])}})
		case len(entries) > 0 && strings.ContainsAny(line[:1], " \t-]"):
			last := &entries[len(entries)-1]
			last.lines = append(last.lines, strings.TrimSpace(line))
		case !strings.HasPrefix(strings.TrimSpace(line), "#"):
			r.fail(first+i, "expected \"key: value\"; indent a line that continues the one above")
		}
	}
	return entries
}

func keyOf(written string) string { return strings.ReplaceAll(text.Fold(written), " ", "_") }

// strayKey recognises a key that was indented by accident, which would
// otherwise vanish into the value above it.
func strayKey(written string, above entry) bool {
	return (known(keyOf(written)) || marksDraft(keyOf(written))) && !blockStart.MatchString(above.lines[0])
}

// prose is the entry as one line of text.
func (e entry) prose() string {
	lines := e.lines
	if blockStart.MatchString(lines[0]) || lines[0] == "#" || strings.HasPrefix(lines[0], "# ") {
		lines = lines[1:]
	}
	value := strings.TrimSpace(strings.Join(lines, " "))
	// "Lento" demais is no quoted string, and stays as it was typed.
	if quoted.MatchString(value) {
		var unquoted string
		if yaml.Unmarshal([]byte(value), &unquoted) == nil {
			value = unquoted
		}
	}
	return strings.Join(strings.Fields(value), " ")
}

var quoted = regexp.MustCompile(`^("([^"\\]|\\.)*"|'([^']|'')*')(\s+#.*)?$`)

// scalar is the entry as a date, a number or a code: without comments or quotes.
func (e entry) scalar() string {
	var value strings.Builder
	for _, line := range e.lines {
		value.WriteString(comment.ReplaceAllString(line, "") + " ")
	}
	return strings.Trim(value.String(), " \t\"'“”‘’")
}

// item is a member of a list, and the line that it stands on.
type item struct {
	value string
	line  int
}

var separator = regexp.MustCompile(`^-|\se\s|[,;/\[\]"'“”‘’]`)

// items is the entry as a list: in brackets, one a line, or just with commas.
func (e entry) items() []item {
	var items []item
	for i, line := range e.lines {
		for _, value := range separator.Split(comment.ReplaceAllString(line, ""), -1) {
			if value = strings.TrimSpace(value); value != "" {
				items = append(items, item{value, e.line + i})
			}
		}
	}
	return items
}
