package checks

import (
	"context"
	"embed"
	"fmt"
	"os"
	"path/filepath"

	"obadi.com.br/obadi/measurement/checks/internal/axecore"
)

//go:embed engine
var embedded embed.FS

// Engine is axe-core, verified against its pin.
type Engine struct {
	// Source is the script to run in a page.
	Source string
	// Version is stored with every result, as in "axe-core 4.14.1".
	Version string
}

// LoadEngine returns the copy of axe-core that the build embedded. A build
// without one keeps it in the user's cache folder, and gets it through npm the
// first time.
func LoadEngine(ctx context.Context) (Engine, error) {
	source, err := embedded.ReadFile("engine/" + axecore.Script)
	if err != nil || !axecore.Pinned(source) {
		if source, err = cachedEngine(ctx); err != nil {
			return Engine{}, err
		}
	}
	return Engine{Source: string(source), Version: "axe-core " + axecore.Version}, nil
}

func cachedEngine(ctx context.Context) ([]byte, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, fmt.Errorf("no folder to keep axe-core in (%w): set XDG_CACHE_HOME, or build with `make build`", err)
	}
	return axecore.Ensure(ctx, filepath.Join(cache, "obadi", "axe-core-"+axecore.Version))
}
