// Command fetchengine puts the pinned axe-core where the next build embeds it.
// Run it from the top of the checkout. It needs no network once the file is right.
package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"obadi.com.br/obadi/measurement/checks/internal/axecore"
)

func main() {
	if err := fetch(filepath.Join("measurement", "checks", "engine")); err != nil {
		fmt.Fprintln(os.Stderr, "fetchengine:", err)
		os.Exit(1)
	}
}

func fetch(folder string) error {
	if _, err := os.Stat(folder); err != nil {
		return fmt.Errorf("run this from the top of the checkout: %w", err)
	}
	_, err := axecore.Ensure(context.Background(), folder)
	return err
}
