package registry

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"obadi.com.br/obadi/app/internal/registry/sheet"
	"obadi.com.br/obadi/data"
)

const downloadTimeout = 5 * time.Minute

// Files holds the contents of the sources, by their ID.
type Files map[string][]byte

// Fetch gets the sources and verifies each against its pinned hash. from is a
// folder or a web address with copies of them, or "" for their own addresses.
func Fetch(ctx context.Context, sources []data.Source, from string) (Files, error) {
	files := Files{}
	for _, source := range sources {
		var raw []byte
		var err error
		switch {
		case from == "":
			raw, err = download(ctx, source.Download)
		case IsWeb(from):
			raw, err = download(ctx, strings.TrimSuffix(from, "/")+"/"+source.File)
		default:
			raw, err = ReadFile(filepath.Join(from, source.File))
		}
		if err != nil {
			return nil, fmt.Errorf("cannot get %s: %w", source.File, err)
		}
		sum := sha256.Sum256(raw)
		if got := hex.EncodeToString(sum[:]); got != source.SHA256 {
			return nil, fmt.Errorf("%s is not the pinned file: its SHA-256 hash is %s, not %s", source.File, got, source.SHA256)
		}
		files[source.ID] = raw
	}
	return files, nil
}

// IsWeb tells a web address from a folder.
func IsWeb(from string) bool {
	return strings.HasPrefix(from, "http://") || strings.HasPrefix(from, "https://")
}

func download(ctx context.Context, address string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, downloadTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answered %s", request.URL.Redacted(), response.Status)
	}
	return readLimited(response.Body)
}

// ReadFile reads a list or a source, or standard input for "-", within the limit on size.
func ReadFile(name string) ([]byte, error) {
	if name == "-" {
		return readLimited(os.Stdin)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return readLimited(file)
}

func readLimited(r io.Reader) ([]byte, error) {
	raw, err := io.ReadAll(io.LimitReader(r, sheet.MaxBytes+1))
	if len(raw) > sheet.MaxBytes {
		return nil, sheet.ErrTooLarge
	}
	return raw, err
}
