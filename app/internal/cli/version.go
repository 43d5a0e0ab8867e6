package cli

import (
	"fmt"
	"runtime/debug"
)

// version is set by the Makefile.
var version string

// programVersion is what each result records.
func programVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "dev"
}

type versionCommand struct{}

func (versionCommand) Run(c *console) error {
	_, err := fmt.Fprintln(c.out, "obadi", programVersion())
	return err
}
