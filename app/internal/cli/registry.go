package cli

import (
	"fmt"
	"io"
	"os"

	"obadi.com.br/obadi/app/internal/registry"
	"obadi.com.br/obadi/app/internal/registry/sheet"
)

const maxWarningsShown = 20

type registryCommands struct {
	Import registryImportCommand `cmd:"" help:"Add or correct municipalities from a CSV or xlsx file."`
	Export registryExportCommand `cmd:"" help:"Print the municipalities as CSV."`
}

type registryImportCommand struct {
	File string `arg:"" help:"The list, with a header such as: Código IBGE, Município, Site. A dash reads standard input."`
	JSON bool   `name:"json" help:"Print the outcome as JSON."`
	commonFlags
}

func (cmd registryImportCommand) Run(c *console) error {
	raw, err := readListFile(cmd.File)
	if err != nil {
		return err
	}
	list, err := registry.ReadList(raw)
	if err != nil {
		return fmt.Errorf("nothing was imported from %s: %w", cmd.File, err)
	}
	p, err := cmd.open(c)
	if err != nil {
		return err
	}
	defer p.close()
	outcome, err := registry.Import(c.ctx, p.store, list)
	if err != nil {
		return fmt.Errorf("nothing was imported from %s: %w", cmd.File, err)
	}
	return p.reportRegistry(c, "registry import", cmd.File, outcome, cmd.JSON)
}

// readListFile reads one byte past the limit, for the reader to refuse.
func readListFile(name string) ([]byte, error) {
	file := os.Stdin
	if name != "-" {
		var err error
		if file, err = os.Open(name); err != nil {
			return nil, err
		}
		defer func() { _ = file.Close() }()
	}
	return io.ReadAll(io.LimitReader(file, sheet.MaxBytes+1))
}

func (p *program) reportRegistry(c *console, action, from string, o registry.Outcome, asJSON bool) error {
	counts := fmt.Sprintf("%d added, %d updated, %d unchanged", o.Added, o.Updated, o.Unchanged)
	if o.Added+o.Updated > 0 {
		if err := p.logChange(c, action, from, counts); err != nil {
			return err
		}
	}
	for _, warning := range o.Warnings[:min(len(o.Warnings), maxWarningsShown)] {
		fmt.Fprintln(c.errOut, "warning:", warning)
	}
	if asJSON {
		return printJSON(c, o)
	}
	if more := len(o.Warnings) - maxWarningsShown; more > 0 {
		fmt.Fprintf(c.errOut, "and %d more warnings, which --json lists\n", more)
	}
	fmt.Fprintf(c.out, "%s. Municipalities in the registry: %d, %d with a site.\n", counts, o.Total, o.WithSite)
	return nil
}

type registryExportCommand struct {
	commonFlags
}

func (cmd registryExportCommand) Run(c *console) error {
	p, err := cmd.open(c)
	if err != nil {
		return err
	}
	defer p.close()
	towns, err := p.store.Towns(c.ctx)
	if err != nil {
		return err
	}
	return registry.Export(c.out, towns)
}
