package sitedb

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"obadi.com.br/obadi/measurement"
)

// Text is what a page said at its last real change. A PDF has only a Digest.
type Text struct {
	Digest []byte
	// Dated is that moment by the server's own clock, which is the one that its pages show.
	Dated       time.Time
	Title, Body string
}

// Text reads a page's, which is the zero value if it has none.
func (d *DB) Text(id int64) (t Text, err error) {
	err = d.row(`SELECT digest, dated, title, body FROM texts WHERE id = ?`, args{id}, &t.Digest, moment{&t.Dated}, &t.Title, &t.Body)
	return t, err
}

// PutText replaces a page's text, and indexes it.
func (d *DB) PutText(id int64, t Text) error {
	if err := d.exec(`DELETE FROM texts WHERE id = ?`, id); err != nil {
		return err
	}
	return d.exec(`INSERT INTO texts VALUES (?, ?, ?, ?, ?)`, id, t.Digest, at(t.Dated), t.Title, t.Body)
}

// Twin is another page with that digest, or 0.
func (d *DB) Twin(id int64, digest []byte) (twin int64, err error) {
	err = d.row(`SELECT id FROM texts WHERE digest = ? AND id <> ? LIMIT 1`, args{digest, id}, &twin)
	return twin, err
}

// Drop removes all that was kept of a page's content.
func (d *DB) Drop(id int64) error {
	err := os.Remove(d.File(id))
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return errors.Join(err, d.exec(`DELETE FROM texts WHERE id = ?`, id), d.exec(`DELETE FROM links WHERE id = ?`, id), d.exec(`DELETE FROM barriers WHERE id = ?`, id))
}

// File is where a PDF is stored.
func (d *DB) File(id int64) string {
	return filepath.Join(d.dir, "pdf", strconv.FormatInt(id, 10)+".pdf")
}

// PutFile stores a PDF, whole or not at all.
func (d *DB) PutFile(id int64, body []byte) error {
	partial := filepath.Join(d.dir, "pdf.partial")
	if err := os.MkdirAll(filepath.Dir(d.File(id)), 0o700); err != nil {
		return err
	}
	if err := os.WriteFile(partial, body, 0o600); err != nil {
		return err
	}
	return os.Rename(partial, d.File(id))
}

// PutLinks stores the pages that a page links to.
func (d *DB) PutLinks(id int64, targets []int64) error {
	return putJSON(d, `INSERT INTO links VALUES (?, ?) ON CONFLICT DO UPDATE SET targets = excluded.targets WHERE targets <> excluded.targets`, id, measurement.List[int64](targets))
}

// PutBarriers stores what an audit found on a page.
func (d *DB) PutBarriers(id int64, findings []measurement.Finding) error {
	return putJSON(d, `INSERT OR REPLACE INTO barriers VALUES (?, ?)`, id, measurement.List[measurement.Finding](findings))
}

// Lookalikes adds more to the count of pages with a skeleton, and returns it.
func (d *DB) Lookalikes(skeleton int64, more int) (n int, err error) {
	if err = d.row(`SELECT n FROM lookalikes WHERE skeleton = ?`, args{skeleton}, &n); err == nil && more > 0 {
		n += more
		err = d.exec(`INSERT OR REPLACE INTO lookalikes VALUES (?, ?)`, skeleton, n)
	}
	return n, err
}

// Memory is what the scan has learnt of a site.
type Memory struct {
	// AtOnce is how many pages at once the site bears; 0 until it is probed.
	AtOnce int `json:"at_once"`
	// Hosts are those that its pages are on.
	Hosts []string `json:"hosts"`
	// Comparisons counts the pages seen with and without JavaScript, and Signs is what they taught.
	Comparisons int             `json:"comparisons"`
	Signs       map[string]Sign `json:"signs"`
}

// Sign is what the classifier knows of one trait of pages.
type Sign struct {
	Weight float64 `json:"w"`
	// Static and Scripted count the compared pages that had it.
	Static   int `json:"s"`
	Scripted int `json:"j"`
}

// Memory reads it.
func (d *DB) Memory() (Memory, error) {
	m, raw := Memory{Signs: map[string]Sign{}}, "{}"
	if err := d.row(`SELECT json FROM memory`, nil, &raw); err != nil {
		return m, err
	}
	err := json.Unmarshal([]byte(raw), &m)
	return m, err
}

// PutMemory stores it.
func (d *DB) PutMemory(m Memory) error {
	return putJSON(d, `INSERT OR REPLACE INTO memory VALUES (?, ?)`, 1, m)
}

func putJSON[T any](d *DB, query string, id int64, value T) error {
	raw, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return d.exec(query, id, string(raw))
}
