package export

import (
	"archive/zip"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"time"
)

// archive writes a zip, and keeps the first error.
type archive struct {
	zip      *zip.Writer
	modified time.Time
	entries  []entry
	err      error
}

// entry is a file that an archive holds.
type entry struct {
	name, sha256 string
	bytes        int64
}

func (e *entry) Write(p []byte) (int, error) {
	e.bytes += int64(len(p))
	return len(p), nil
}

// newArchive dates its files by the quarter's last visit, so that the clock changes no byte.
func (q Quarter) newArchive(w io.Writer) *archive {
	a := &archive{zip: zip.NewWriter(w), modified: q.Period.Start()}
	for _, t := range q.Standings {
		if at := t.Summary.MeasuredAt; at != nil && at.After(a.modified) {
			a.modified = *at
		}
	}
	return a
}

func (a *archive) add(name string, write func(io.Writer) error) entry {
	e, sum := entry{name: name}, sha256.New()
	var file io.Writer
	if a.err == nil {
		file, a.err = a.zip.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: a.modified})
	}
	if a.err == nil {
		a.err = write(io.MultiWriter(file, sum, &e))
	}
	e.sha256 = hex.EncodeToString(sum.Sum(nil))
	a.entries = append(a.entries, e)
	return e
}

func (a *archive) addText(name, content string) {
	a.add(name, func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	})
}

func (a *archive) close() error {
	if a.err != nil {
		return a.err
	}
	return a.zip.Close()
}
