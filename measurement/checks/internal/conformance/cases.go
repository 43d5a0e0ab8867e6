package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"obadi.com.br/obadi/measurement"
)

// testCase is one row of cases.tsv, and what Obadi made of it.
type testCase struct {
	rule, name, path string
	approved, fails  bool
	page             measurement.Page
}

// flaggedBy lists the barriers that claim a failure of the case's rule.
func (c testCase) flaggedBy() []string {
	var rules []string
	for _, barrier := range c.page.Barriers {
		if slices.Contains(barrier.ACT, c.rule) {
			rules = append(rules, barrier.Rule)
		}
	}
	return rules
}

func readCases(folder string) ([]testCase, error) {
	table, err := os.ReadFile(filepath.Join(folder, "cases.tsv"))
	if err != nil {
		return nil, err
	}
	var cases []testCase
	for i, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		cell := strings.Split(strings.TrimSpace(row), "\t")
		if len(cell) != 5 {
			return nil, fmt.Errorf("line %d of cases.tsv does not hold rule, approved, expected, path and rule_name", i+2)
		}
		cases = append(cases, testCase{rule: cell[0], approved: cell[1] == "1", fails: cell[2] == "failed", path: cell[3], name: cell[4]})
	}
	return cases, nil
}

// answer serves the cases on loopback and fills in their pages. The hosts file
// keeps the real sites that some of them name from being resolved.
func answer(ctx context.Context, o options, cases []testCase) error {
	site := http.NewServeMux()
	site.Handle("/", http.FileServer(http.Dir(o.folder)))
	site.HandleFunc("/robots.txt", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "User-agent: *\nAllow: /\n") })
	server := httptest.NewServer(site)
	defer server.Close()

	work, err := os.MkdirTemp("", "obadi-conformance-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(work) }()
	hosts := filepath.Join(work, "hosts")
	if err := os.WriteFile(hosts, []byte("127.0.0.1 act.test\n"), 0o600); err != nil {
		return err
	}
	args := []string{
		"check", "--all-rules", "--json", "--hosts", hosts, "--page-interval=0s", "--request-interval=0s",
		"--data", filepath.Join(work, "data"), "--lock-dir", filepath.Join(work, "turns"),
	}
	if o.axeOnly {
		args = append(args, "--axe-only")
	}
	for _, c := range cases {
		args = append(args, strings.Replace(server.URL, "127.0.0.1", "act.test", 1)+c.path)
	}
	var log bytes.Buffer
	check := exec.CommandContext(ctx, o.obadi, args...)
	check.Stderr = &log
	printed, err := check.Output()
	if err != nil {
		return fmt.Errorf("%s check: %w\n%s", o.obadi, err, &log)
	}
	var pages []measurement.Page
	if err := json.Unmarshal(printed, &pages); err != nil {
		return fmt.Errorf("read what check printed: %w", err)
	}
	if len(pages) != len(cases) {
		return fmt.Errorf("check printed %d pages for %d cases", len(pages), len(cases))
	}
	for i, page := range pages {
		cases[i].page = page
	}
	return nil
}
