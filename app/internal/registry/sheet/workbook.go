package sheet

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/xuri/excelize/v2"
)

func readWorkbook(raw []byte, isHeader func([]string) bool) (tables []Table, err error) {
	if err := inspect(raw); err != nil {
		return nil, err
	}
	// The library indexes by numbers that it takes from the file.
	defer func() {
		if cause := recover(); cause != nil {
			tables, err = nil, damaged(fmt.Errorf("%v", cause))
		}
	}()
	book, err := excelize.OpenReader(bytes.NewReader(raw), excelize.Options{UnzipSizeLimit: maxUnpackedBytes, UnzipXMLSizeLimit: maxUnpackedBytes})
	if err != nil {
		return nil, damaged(err)
	}
	defer func() { _ = book.Close() }()
	names, cells, size := book.GetSheetList(), 0, 0
	for _, name := range names {
		if visible, _ := book.GetSheetVisible(name); !visible {
			continue
		}
		prefix := ""
		if len(names) > 1 {
			prefix = fmt.Sprintf("sheet %q, ", name)
		}
		b := builder{isHeader: isHeader, cells: cells, size: size}
		switch table, err := readSheet(book, name, prefix, &b); {
		case err == nil:
			tables, cells = append(tables, table), b.cells
		case !errors.Is(err, ErrNoHeader):
			return nil, err
		case b.titles > 0:
			tables = append(tables, Table{Header: Row{Place: fmt.Sprintf("sheet %q", name)}})
		}
		size = b.size
	}
	if cells == 0 {
		return nil, ErrNoHeader
	}
	return tables, nil
}

func readSheet(book *excelize.File, name, prefix string, b *builder) (Table, error) {
	rows, err := book.Rows(name)
	if err != nil {
		return Table{}, damaged(err)
	}
	defer func() { _ = rows.Close() }()
	for n := 1; rows.Next(); n++ {
		if n > excelize.TotalRows {
			return Table{}, damaged(excelize.ErrMaxRows)
		}
		// Raw, because a number's format may round it.
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return Table{}, damaged(err)
		}
		if len(cells) == 0 {
			continue
		}
		if err := b.add(fmt.Sprintf("%srow %d", prefix, n), cells); err != nil {
			return Table{}, err
		}
	}
	if err := rows.Error(); err != nil {
		return Table{}, damaged(err)
	}
	return b.finish()
}

// inspect refuses an archive that is no workbook, unpacks too large, or has a
// broken sheet, which the library would read up to the break without a word.
// archive/zip holds each part to the size that it declares.
func inspect(raw []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(raw), int64(len(raw)))
	if err != nil {
		return damaged(err)
	}
	var size uint64
	var sheets []*zip.File
	for _, part := range archive.File {
		if size += min(part.UncompressedSize64, maxUnpackedBytes+1); size > maxUnpackedBytes {
			return errUnpacksTooLarge
		}
		if name := strings.ToLower(part.Name); strings.Contains(name, "worksheets") && strings.HasSuffix(name, ".xml") {
			sheets = append(sheets, part)
		}
	}
	if sheets == nil {
		return errors.New("this archive is not an xlsx workbook: unpack a .zip, and save an .ods or .numbers file as .xlsx or CSV")
	}
	for _, part := range sheets {
		if err := wellFormed(part); err != nil {
			return damaged(err)
		}
	}
	return nil
}

func wellFormed(part *zip.File) error {
	content, err := part.Open()
	if err != nil {
		return err
	}
	defer func() { _ = content.Close() }()
	for decoder := xml.NewDecoder(content); err == nil; {
		_, err = decoder.Token()
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func damaged(cause error) error { return fmt.Errorf("the workbook is damaged: %w", cause) }
