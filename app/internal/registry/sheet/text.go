package sheet

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"
)

// readText takes the separator under which a header appears.
func readText(content string, isHeader func([]string) bool) (Table, error) {
	content = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(content)
	if strings.Count(content, "\n") > 20*maxRows {
		return Table{}, fmt.Errorf("the file has more than the limit of %d rows", maxRows)
	}
	for _, separator := range ";\t,|" {
		if table, err := split(content, separator, isHeader); !errors.Is(err, ErrNoHeader) {
			return table, err
		}
	}
	return Table{}, ErrNoHeader
}

func newReader(content string, separator rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(content))
	r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace = separator, -1, separator != '\t'
	return r
}

func split(content string, separator rune, isHeader func([]string) bool) (Table, error) {
	b := builder{isHeader: isHeader}
	r := newReader(content, separator)
	for {
		from := r.InputOffset()
		cells, err := r.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		var line int
		if broken, ok := errors.AsType[*csv.ParseError](err); ok {
			line = broken.StartLine
			if cells, ok = loosely(content[from:r.InputOffset()], separator); !ok && b.headed() {
				return Table{}, fmt.Errorf("row %d: a quotation mark is opened and not closed", line)
			}
		} else {
			line, _ = r.FieldPos(0)
		}
		if err := b.add(fmt.Sprintf("row %d", line), cells); err != nil {
			return Table{}, err
		}
	}
	if rows := b.table.Rows; !strings.HasSuffix(content, "\n") && cutShort(b.table) {
		return Table{}, fmt.Errorf("%s: the file ends in the middle of this row, as if it was cut short", rows[len(rows)-1].Place)
	}
	return b.finish()
}

// loosely reads a line whose quotation marks are in pairs but not where CSV wants them, as in ="4205407".
// A whole file is never read so, for one stray mark would swallow the rows after it.
func loosely(line string, separator rune) ([]string, bool) {
	line = strings.Trim(line, "\n")
	if strings.Contains(line, "\n") || strings.Count(line, `"`)%2 != 0 {
		return nil, false
	}
	var cells []string
	quoted, from := false, 0
	for i, r := range line + string(separator) {
		if r == '"' {
			quoted = !quoted
		}
		if r != separator || quoted {
			continue
		}
		cell := trim(line[from:i])
		if len(cell) >= 2 && cell[0] == '"' && cell[len(cell)-1] == '"' {
			cell = strings.ReplaceAll(cell[1:len(cell)-1], `""`, `"`)
		}
		cells, from = append(cells, cell), i+1
	}
	return cells, true
}

// cutShort reports whether the last row, and no other, starts like data and has fewer cells than the header.
func cutShort(t Table) bool {
	for i, row := range t.Rows {
		if len(row.Cells) < len(t.Header.Cells) {
			return i > 0 && i == len(t.Rows)-1 && strings.IndexAny(row.Cells[0], "0123456789") == 0
		}
	}
	return false
}
