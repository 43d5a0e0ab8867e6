package registry

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"obadi.com.br/obadi/data/text"
)

// column is something that a list may say of a town. The order is the export's.
type column int

const (
	codeColumn column = iota
	nameColumn
	ufColumn
	capitalColumn
	populationColumn
	latitudeColumn
	longitudeColumn
	siteColumn
	sourceColumn
	columnCount
)

// usualNames holds, for each column, patterns for its squeezed header, the most
// telling first: IBGE's own list has "Município" for a part of the code, beside
// "Nome_Município".
var usualNames = [columnCount][]*regexp.Regexp{
	codeColumn: patterns(
		`(codigo|cod|cd|co|id|n|no|numero)?(municipio|munic|mun|cidade)?(ibge|completo)(municipio|cidade|code|id|codigo|cod)?(7|7digitos)?|geocodigo(municipio)?|geocode|(cd)?geocmu`,
		`(codigo|cod|cd|co|id)(municipio|municipal|munic|mun|cidade)(7|7digitos)?|(municipality|municipio|city)(code|id|codigo)`,
		`codigo|cod|code`),
	nameColumn:       patterns(`(nome|nm|no)(municipio|munic|mun|cidade)|municipionome`, `municipios?|cidade|municipality|city`, `nome|name`, `localidade|prefeitura`),
	ufColumn:         patterns(`(sigla|sg)(uf|estado)?|ufsigla`, `uf`, `estado|state|statecode|unidadefedera(cao|tiva)`, `(nome|nm|codigo|cod|cd|co)(uf|estado)`),
	capitalColumn:    patterns(`e?capital(estado|estadual)?`),
	populationColumn: patterns(`(populacao|pop|population|habitantes)(estimada|residente|total)*(\d{4})?(pessoas|hab|habitantes)?`),
	latitudeColumn:   patterns(`lat|latitude`),
	longitudeColumn:  patterns(`lon|lng|long|longitude`),
	siteColumn: patterns(
		`(endereco|url|link)?(site|sitio|url|website|homepage)(eletronico|web|institucional)?(prefeitura|municipio|municipal)*`,
		`(endereco|url|link)?(portal|pagina|link|dominio|web)(web|internet|inicial)?(prefeitura|municipio|municipal)*`,
		`endereco(eletronico|internet)`, `endereco`),
	sourceColumn: patterns(`(url|site)fonte|fonte(url|site|endereco)`),
}

func patterns(sources ...string) []*regexp.Regexp {
	compiled := make([]*regexp.Regexp, len(sources))
	for i, source := range sources {
		compiled[i] = regexp.MustCompile(`^(` + source + `)$`)
	}
	return compiled
}

var aside = regexp.MustCompile(`\(.*\)|\[.*\]`)

// meaning finds the column that a header names, and how telling the name is: 0 is best.
func meaning(header string) (c column, rank int, ok bool) {
	if len(header) > 100 {
		return 0, 0, false
	}
	for _, form := range []string{header, aside.ReplaceAllString(header, "")} {
		words := slices.DeleteFunc(strings.Fields(text.Fold(form)), func(word string) bool {
			return word == "do" || word == "da" || word == "de" || word == "na" || word == "oficial"
		})
		key := strings.Join(words, "")
		for c, names := range usualNames {
			if rank := slices.IndexFunc(names, func(name *regexp.Regexp) bool { return name.MatchString(key) }); rank >= 0 {
				return column(c), rank, true
			}
		}
	}
	return 0, 0, false
}

// isHeader takes a row that names the code and something else.
func isHeader(cells []string) bool {
	var code, other bool
	for _, cell := range cells {
		if c, _, ok := meaning(cell); ok {
			code, other = code || c == codeColumn, other || c != codeColumn
		}
	}
	return code && other
}

// layout says how a table's rows are arranged.
type layout struct {
	// index is where each column is, or -1.
	index [columnCount]int
	// splitCode is set for IBGE's population estimates, which give the state's two digits apart from the other five.
	splitCode bool
}

func layoutOf(header []string) (layout, error) {
	var at, ranks, rival [columnCount]int
	for c := range at {
		at[c], rival[c] = -1, -1
	}
	for i, cell := range header {
		switch c, rank, ok := meaning(cell); {
		case !ok:
		case at[c] < 0 || rank < ranks[c]:
			at[c], ranks[c], rival[c] = i, rank, -1
		case rank == ranks[c] && c != ufColumn: // The state is only checked against the code, so either will do.
			rival[c] = i
		}
	}
	for c, i := range rival {
		if i >= 0 {
			return layout{}, fmt.Errorf("the columns %q and %q could both be %s: remove or rename one", header[at[c]], header[i], exportHeader[c])
		}
	}
	return layout{index: at, splitCode: text.Squeeze(header[at[codeColumn]]) == "codmunic"}, nil
}

// unread lists the named columns that the layout leaves out.
func (at layout) unread(header []string) (names []string) {
	for i, cell := range header {
		if cell != "" && !slices.Contains(at.index[:], i) {
			names = append(names, fmt.Sprintf("%.40q", cell))
		}
	}
	return names
}
