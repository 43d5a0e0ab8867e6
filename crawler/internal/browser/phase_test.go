package browser

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestWaitingForTheGatewayNeverCounts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := &page{opts: Options{PageTimeout: 30 * time.Second}, tab: &tab{alive: t.Context()}, traffic: newTraffic(t.Context(), nil, Job{})}
		defer p.traffic.stop()
		began := time.Now()
		err := p.phase(t.Context(), func() error {
			time.Sleep(10 * time.Second)
			p.traffic.mu.Lock()
			p.traffic.begin()
			p.traffic.mu.Unlock()
			time.Sleep(time.Hour)
			p.traffic.end()
			<-p.session.ctx.Done()
			return p.session.ctx.Err()
		})
		if took := time.Since(began); !errors.Is(err, errHung) || took != time.Hour+30*time.Second {
			t.Errorf("error %v after %v", err, took)
		}
	})
}
