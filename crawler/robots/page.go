package robots

import (
	"regexp"
	"strings"
)

// maxStrayText is how much other text may stand in the markup around a real file:
// enough for a title or a PHP warning, too little for an article about robots.txt.
const maxStrayText = 600

var (
	markup = regexp.MustCompile(`(?im)^\s*<[a-z!?]|<(html|body|br|div|p|h1)[\s/>]`)
	unseen = regexp.MustCompile(`(?is)<script\b.*?</script>|<style\b.*?</style>`)
	anyTag = regexp.MustCompile(`<[A-Za-z!?/][^<>]*>`)
	// otherField is an extension such as Host or Content-Signal.
	otherField = regexp.MustCompile(`^[A-Za-z][A-Za-z-]*\s*:`)
	complaint  = regexp.MustCompile(`(?i)^(error?|warning|notice|status|message)\s*:`)
)

// IsPage reports whether something else stands in the file's place: an HTML
// page, JSON, a picture, a bare "Not Found". An empty file, a file of comments
// and a real robots.txt inside stray HTML are all robots.txt files.
func IsPage(body []byte) bool {
	content := decode(body)
	if markup.MatchString(withoutComments(content)) {
		lines := survey(anyTag.ReplaceAllString(unseen.ReplaceAllString(content, "\n"), "\n"))
		return !lines.opensWithField && (lines.agents == 0 || lines.strayText > max(maxStrayText, lines.fieldText))
	}
	lines := survey(content)
	if lines.fieldText > 0 || lines.strayText == 0 {
		return false
	}
	first := strings.TrimFunc(content, isBlank)
	return !strings.HasPrefix(first, "#") && (!otherField.MatchString(first) || complaint.MatchString(first))
}

func withoutComments(content string) string {
	var out strings.Builder
	for line := range strings.Lines(content) {
		if !strings.HasPrefix(strings.TrimSpace(line), "#") {
			out.WriteString(line)
		}
	}
	return out.String()
}

// makeup says what a body's lines are.
type makeup struct {
	opensWithField       bool
	agents               int
	fieldText, strayText int
}

func survey(content string) makeup {
	var m makeup
	for line := range strings.Lines(content) {
		kind, value, written := splitLine(line)
		// Without its colon, "Sitemap XML" or "Allow cookies" is only a page's text.
		if kind == unknown || (!strings.Contains(written, ":") && !strings.ContainsAny(value, "/*")) {
			m.strayText += len(written)
			continue
		}
		m.opensWithField = m.opensWithField || m.strayText == 0
		m.fieldText += len(written)
		// A block notice echoes the visitor's own header, which always has a version in it.
		if kind == userAgent && !strings.Contains(value, "(") {
			m.agents++
		}
	}
	return m
}
