package cli

import (
	"cmp"
	"os"
	"os/user"

	"obadi.com.br/obadi/app/internal/store"
)

// operator is who runs the command, for the log of changes.
func operator() string {
	name := "unknown"
	if u, err := user.Current(); err == nil {
		name = u.Username
	}
	return cmp.Or(os.Getenv("OBADI_OPERATOR"), os.Getenv("SUDO_USER"), name)
}

// logChange records that the operator did action to target.
func (p *program) logChange(c *console, action, target, why string) error {
	return p.store.LogChange(c.ctx, store.Change{At: p.now(), Who: operator(), Action: action, Target: target, Why: why})
}
