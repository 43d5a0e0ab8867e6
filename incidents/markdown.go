package incidents

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Markdown's cost grows with the square of these, and no prose comes near them.
const (
	maxLineBytes = 8 << 10
	maxColumns   = 30
	maxNesting   = 40
	maxMarks     = 5000
)

// render turns the body, which begins on line first, into HTML.
func (r *reader) render(lines []string, first int) string {
	marks := 0
	for i, line := range lines {
		lead := line[:len(line)-len(strings.TrimLeft(line, ">-+*0123456789.) \t"))]
		if marks += strings.Count(line[len(lead):], "*") + strings.Count(line, "_") + strings.Count(line, "~"); strings.Trim(line, " \t") == "" {
			marks = 0
		}
		switch {
		case marks > maxMarks:
			r.fail(first+i, "the paragraph has more than %d emphasis marks: break it", maxMarks)
			return ""
		case len(line) > maxLineBytes:
			r.fail(first+i, "the line is longer than %d KiB: break it", maxLineBytes>>10)
		case strings.Count(line, "|") > maxColumns+1:
			r.fail(first+i, "a table has at most %d columns", maxColumns)
		case strings.Count(lead, ">")+len(strings.Fields(lead)) > maxNesting:
			r.fail(first+i, "quotes or lists are nested too deeply")
		}
	}
	if r.broken {
		return ""
	}
	source := []byte(strings.Join(lines, "\n"))
	markdown := newMarkdown()
	document := markdown.Parser().Parse(text.NewReader(source))
	tame(document, source)
	var html strings.Builder
	if err := markdown.Renderer().Render(&html, source, document); err != nil {
		r.fail(first, "the text cannot be rendered: %v", err)
	}
	return frameTables(html.String())
}

// newMarkdown lacks the parsers of raw HTML, which therefore stays visible as text.
func newMarkdown() goldmark.Markdown {
	blocks := slices.DeleteFunc(parser.DefaultBlockParsers(), func(p util.PrioritizedValue) bool { return p.Value == parser.NewHTMLBlockParser() })
	inlines := slices.DeleteFunc(parser.DefaultInlineParsers(), func(p util.PrioritizedValue) bool { return p.Value == parser.NewRawHTMLParser() })
	return goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(blocks...),
			parser.WithInlineParsers(inlines...),
			parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
		)),
		goldmark.WithExtensions(
			// A style attribute would be refused by a content security policy.
			extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
			extension.Strikethrough, extension.Linkify,
		),
	)
}

// tame makes links and images harmless, and fits the headings under an h1
// with no level skipped.
func tame(document ast.Node, source []byte) {
	var nodes []ast.Node
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // It never fails.
		if entering {
			nodes = append(nodes, node)
		}
		return ast.WalkContinue, nil
	})
	var above []int
	for _, node := range nodes {
		switch n := node.(type) {
		case *ast.Heading:
			for len(above) > 0 && above[len(above)-1] >= n.Level {
				above = above[:len(above)-1]
			}
			above = append(above, n.Level)
			n.Level = min(len(above)+1, 6)
		case *ast.AutoLink:
			if !harmless(n.URL(source)) || insideLink(n) {
				spell(n, string(n.Label(source)), "")
			}
		case *ast.Link:
			relink(n, "[", n.Destination, n.Title)
		case *ast.Image:
			// A remote image would tell its host who reads the log.
			relink(n, "![", n.Destination, n.Title)
		}
	}
}

// relink replaces node with a link that has a name or, if that is unsafe, with what was typed.
func relink(node ast.Node, opening string, destination, title []byte) {
	switch {
	case !harmless(destination):
		spell(node, opening, "]("+string(destination)+")")
	case insideLink(node):
		spell(node, "", "")
	default:
		link := ast.NewLink()
		link.Destination, link.Title = destination, title
		if !node.HasChildren() {
			link.AppendChild(link, literal(string(destination)))
		}
		for node.HasChildren() {
			link.AppendChild(link, node.FirstChild())
		}
		node.Parent().ReplaceChild(node.Parent(), node, link)
	}
}

// spell replaces node with its children, between two pieces of text.
func spell(node ast.Node, before, after string) {
	parent := node.Parent()
	parent.InsertBefore(parent, node, literal(before))
	for node.HasChildren() {
		parent.InsertBefore(parent, node, node.FirstChild())
	}
	parent.ReplaceChild(parent, node, literal(after))
}

func literal(s string) ast.Node {
	node := ast.NewString([]byte(s))
	node.SetRaw(true) // No Markdown escapes; HTML is still escaped.
	return node
}

func insideLink(node ast.Node) bool {
	for node = node.Parent(); node != nil; node = node.Parent() {
		if node.Kind() == ast.KindLink {
			return true
		}
	}
	return false
}

// harmless judges a destination as it will be written, with its entities resolved.
func harmless(destination []byte) bool {
	u, err := url.Parse(string(util.URLEscape(destination, true)))
	return err == nil && slices.Contains([]string{"", "http", "https", "mailto", "tel"}, u.Scheme)
}

// frameTables gives each table a frame that a keyboard can scroll on a narrow
// screen. Only the renderer's own tags can match: the text's are escaped.
func frameTables(html string) string {
	parts := strings.Split(html, "<table>")
	for i := 1; i < len(parts); i++ {
		parts[i] = fmt.Sprintf(`<div class="tabela" role="region" tabindex="0" aria-label="Tabela %d"><table>%s`, i, parts[i])
	}
	return strings.NewReplacer("</table>", "</table></div>", "<th>", `<th scope="col">`, "<th ", `<th scope="col" `).Replace(strings.Join(parts, ""))
}
