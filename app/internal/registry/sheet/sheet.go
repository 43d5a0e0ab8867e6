// Package sheet reads a table as people save it: text with any usual separator
// and encoding, or an xlsx workbook.
package sheet

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"obadi.com.br/obadi/data/text"
)

// The limits, each several times what the national list needs.
const (
	MaxBytes         = 16 << 20
	maxUnpackedBytes = 64 << 20
	maxRows          = 100_000
	maxColumns       = 256
	maxCells         = 2_000_000
	// maxTitleRows is how far down the header is looked for, in rows that are not empty.
	maxTitleRows = 50
)

// ErrTooLarge refuses a file of over MaxBytes.
var ErrTooLarge = fmt.Errorf("the file is larger than the limit of %d MiB", MaxBytes>>20)

var errUnpacksTooLarge = fmt.Errorf("the file unpacks to more than the limit of %d MiB", maxUnpackedBytes>>20)

// ErrNoHeader says that no row near the top passed for the header.
var ErrNoHeader = errors.New("no header")

// Row is a row that is not empty. Its cells are trimmed, and a row of a text file has as many as were written.
type Row struct {
	// Place names it for a person: "row 7", or `sheet "SC", row 7`.
	Place string
	Cells []string
}

// Table is a header and the rows under it. A sheet that is not empty and has no header gives only the header's Place.
type Table struct {
	Header Row
	Rows   []Row
}

// Read finds the file's tables: one in a text file, and one in each visible
// sheet of a workbook. isHeader tells a header from a title.
func Read(raw []byte, isHeader func(cells []string) bool) ([]Table, error) {
	switch {
	case len(raw) > MaxBytes:
		return nil, ErrTooLarge
	case bytes.HasPrefix(raw, []byte("PK\x03\x04")):
		return readWorkbook(raw, isHeader)
	case bytes.HasPrefix(raw, []byte("\xd0\xcf\x11\xe0")):
		return nil, errors.New("this is an old .xls workbook, or one with a password: save it as .xlsx or CSV, with no password")
	}
	content := text.Decode(raw)
	switch {
	case strings.TrimSpace(content) == "":
		return nil, errors.New("the file is empty")
	case strings.HasPrefix(content, "%PDF"), strings.Contains(strings.TrimRight(content, "\x00"), "\x00"):
		return nil, errors.New("the file is neither text nor an xlsx workbook: save it as CSV or .xlsx")
	}
	table, err := readText(content, isHeader)
	return []Table{table}, err
}

// builder gathers a table's rows, within the limits.
type builder struct {
	isHeader      func([]string) bool
	table         Table
	titles, cells int
	// size counts every cell met and its text: a workbook can name one long text, or one far column, in each of its rows.
	size int
}

func (b *builder) headed() bool { return b.table.Header.Cells != nil }

func (b *builder) add(place string, cells []string) error {
	for _, cell := range cells {
		b.size += 1 + len(cell)
	}
	if b.size > maxUnpackedBytes {
		return errUnpacksTooLarge
	}
	if len(cells) > maxColumns {
		if slices.ContainsFunc(cells[maxColumns:], filled) {
			return fmt.Errorf("%s: it has more than the limit of %d columns", place, maxColumns)
		}
		cells = cells[:maxColumns]
	}
	if !slices.ContainsFunc(cells, filled) {
		return nil
	}
	row := Row{Place: place, Cells: make([]string, len(cells))}
	for i, cell := range cells {
		row.Cells[i] = trim(cell)
	}
	switch b.cells += len(cells); {
	case len(b.table.Rows) == maxRows || b.cells > maxCells:
		return fmt.Errorf("the file has more than the limit of %d rows or %d cells", maxRows, maxCells)
	case b.headed():
		b.table.Rows = append(b.table.Rows, row)
	case b.isHeader(row.Cells):
		b.table.Header = row
	case b.titles == maxTitleRows:
		return ErrNoHeader
	default:
		b.titles++
	}
	return nil
}

func (b *builder) finish() (Table, error) {
	if !b.headed() {
		return Table{}, ErrNoHeader
	}
	return b.table, nil
}

func filled(cell string) bool { return trim(cell) != "" }

// trim also drops the invisible marks that come with pasted text.
func trim(cell string) string {
	return strings.Trim(cell, " \t\r\n\x00\x1a\u00a0\u200b\u200e\u200f\u202f\ufeff")
}
