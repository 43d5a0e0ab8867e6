package browser

import (
	"context"
	"errors"
	"mime"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"

	"obadi.com.br/obadi/measurement"
	"obadi.com.br/obadi/measurement/checks"
)

const (
	origin = "https://cidade.test"
	robot  = "ObadiBot/0.1.1 (+https://www.obadi.com.br/robo)"
)

func start(tb testing.TB, opts Options) *Browser {
	tb.Helper()
	var err error
	if opts.Binary, err = Find(opts.Binary); err != nil {
		tb.Fatal(err)
	}
	if opts.Engine.Source == "" {
		if opts.Engine, err = checks.LoadEngine(tb.Context()); err != nil {
			tb.Fatal(err)
		}
	}
	opts.UserAgent = robot
	b, err := Launch(tb.Context(), opts)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if err := b.Close(); err != nil {
			tb.Error(err)
		}
	})
	return b
}

// site stands where the gateway would: it serves files by path, and logs what it is asked for.
type site struct {
	files map[string]string
	mu    sync.Mutex
	log   []Request
}

func (s *site) fetch(_ context.Context, request Request) (Response, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.log = append(s.log, request)
	name, _, _ := strings.Cut(strings.TrimPrefix(request.URL, origin), "?")
	body, found := s.files[name]
	if !found {
		return Response{}, errors.New("refused")
	}
	return Response{request.URL, http.StatusOK, http.Header{"Content-Type": {mime.TypeByExtension(path.Ext(name))}}, []byte(body)}, nil
}

func (s *site) asked(part string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(slices.DeleteFunc(slices.Clone(s.log), func(r Request) bool { return !strings.Contains(r.URL, part) }))
}

func (s *site) job(html string) Job {
	header := http.Header{"Content-Type": {"text/html; charset=utf-8"}}
	return Job{URL: origin + "/", Document: Response{origin + "/", http.StatusOK, header, []byte(html)}, Fetch: s.fetch}
}

func document(body string) string {
	return `<!doctype html><html lang="pt-BR"><head><title>Cidade fictícia</title></head><body>` + body + `</body></html>`
}

func open(tb testing.TB, b *Browser, job Job) Result {
	tb.Helper()
	result, err := b.Open(tb.Context(), job)
	if err != nil || result.Reason != "" {
		tb.Fatalf("reason %q (%s), error %v", result.Reason, result.Cause, err)
	}
	return result
}

func render(tb testing.TB, b *Browser, job Job) Result {
	tb.Helper()
	job.Audit.Skip = true
	return open(tb, b, job)
}

func counts(findings []measurement.Finding) map[string]int {
	byRule := map[string]int{}
	for _, finding := range findings {
		byRule[finding.Rule] = finding.Count
	}
	return byRule
}
