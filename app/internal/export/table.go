package export

import (
	"context"
	"strconv"
	"strings"
	"unicode"
)

// Field describes a column, as Frictionless's Table Schema does.
type Field struct {
	Name        string `json:"name"`
	Type        string `json:"type"`
	Description string `json:"description"`
}

// The types of field.
const (
	text     = "string"
	integer  = "integer"
	number   = "number"
	boolean  = "boolean"
	date     = "date"
	datetime = "datetime"
)

// table is one file of a download. An empty cell is a value that does not apply.
type table struct {
	name, description string
	fields            []Field
	key               []string
	// rows hands each row to put, which must not keep it.
	rows func(ctx context.Context, put func([]string) error) error
}

func (t table) header() []string {
	names := make([]string, len(t.fields))
	for i, field := range t.fields {
		names[i] = field.Name
	}
	return names
}

type column[T any] struct {
	name, kind, description string
	cell                    func(T) string
}

// newTable is the only way from values to cells, so none can skip harmless.
func newTable[T any](name, description string, columns []column[T], each func(context.Context, func(T) error) error, key ...string) table {
	t := table{name: name, description: description, key: key}
	for _, c := range columns {
		t.fields = append(t.fields, Field{Name: c.name, Type: c.kind, Description: c.description})
	}
	t.rows = func(ctx context.Context, put func([]string) error) error {
		row := make([]string, len(columns))
		return each(ctx, func(item T) error {
			for i, c := range columns {
				row[i] = harmless(c.cell(item))
			}
			return put(row)
		})
	}
	return t
}

// harmless puts an apostrophe before whatever a spreadsheet could run as a formula.
// A Brazilian one splits lines at semicolons, so a cell may also begin after any of those.
func harmless(cell string) string {
	var safe strings.Builder
	safe.Grow(len(cell))
	atStart := true
	for _, r := range strings.TrimSpace(cell) {
		if unicode.IsControl(r) || r == 0xFFFE || r == 0xFFFF {
			r = ' '
		}
		if atStart && strings.ContainsRune("=+-@＝＋－＠", r) {
			safe.WriteByte('\'')
		}
		atStart = r == ';' || (atStart && (r == '"' || unicode.IsSpace(r) || unicode.Is(unicode.Cf, r)))
		safe.WriteRune(r)
	}
	return safe.String()
}

// of is a cell of something that may be absent.
func of[T any](value *T, cell func(T) string) string {
	if value == nil {
		return ""
	}
	return cell(*value)
}

func oneDecimal(value float64) string { return strconv.FormatFloat(value, 'f', 1, 64) }

func joined[T ~string](values []T) string {
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = string(value)
	}
	return strings.Join(words, "|")
}
