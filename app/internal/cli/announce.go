package cli

import (
	"context"
	"strconv"
	"sync"
	"time"

	"obadi.com.br/obadi/app/internal/store"
)

const announceAgain = 5 * time.Second

// announce records the crawler's settings that the portal publishes, for
// whichever process serves it. On a full disk it goes on trying until stop is called.
func (p *program) announce(ctx context.Context) (stop func(), err error) {
	if err := p.writeSettings(ctx); !store.IsFull(err) {
		return func() {}, err
	}
	ctx, cancel := context.WithCancel(ctx)
	var trying sync.WaitGroup
	trying.Go(func() {
		for ticker := time.Tick(announceAgain); p.writeSettings(ctx) != nil; {
			select {
			case <-ctx.Done():
				return
			case <-ticker:
			}
		}
	})
	return func() { cancel(); trying.Wait() }, nil
}

func (p *program) writeSettings(ctx context.Context) error {
	missing := "refuse"
	if p.robot.EnterMissingRobots {
		missing = "enter"
	}
	for name, value := range map[store.Setting]string{
		store.MissingRobots:    missing,
		store.LedgerDays:       strconv.Itoa(p.ledgerDays),
		store.EvidenceQuarters: strconv.Itoa(p.evidenceQuarters),
	} {
		if err := p.store.Set(ctx, name, value); err != nil {
			return err
		}
	}
	return nil
}

// announced is the figure that the folder's last crawler kept to, or own if none has run.
func (p *program) announced(ctx context.Context, name store.Setting, own int) int {
	value, _ := p.store.Setting(ctx, name) // Unknown is as unset.
	if figure, err := strconv.Atoi(value); err == nil {
		return figure
	}
	return own
}
