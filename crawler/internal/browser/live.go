package browser

import (
	"context"
	"errors"

	"github.com/go-rod/rod/lib/proto"
)

const (
	reflow = "obadi-reflow"
	// narrowWidth is a 1280 px window at 400% zoom.
	narrowWidth = 320
)

// live runs the checks that scroll, resize or move the focus. They come last, so
// that what they set off cannot change other findings. A page that hangs under
// one keeps those, and the rules that did not finish are recorded as errors.
func (r *auditRun) live(ctx context.Context) {
	steps := []struct {
		rules []string
		run   func() error
	}{
		{[]string{minimumContrast}, r.contrastFromPixels},
		{[]string{hiddenFocus}, r.focusInHidden},
		{[]string{reflow}, r.narrow},
		{[]string{keyboardTrap, visibleFocus}, r.keyboard},
	}
	finished := make([]bool, len(steps))
	err := r.phase(ctx, func() error {
		for i := range r.documents {
			r.documents[i].session = r.session
		}
		// A document with only inline handlers has no world of its own yet, and so no clock to wake. This makes one.
		if err := r.session.send(proto.RuntimeEnable{}, proto.RuntimeDisable{}); err != nil {
			return err
		}
		failures := r.inEachDocument(func(document audited) error {
			_, err := document.evaluate(scripts("live", "contrast", "hidden", "reflow", "indicator", "keyboard") + ";obadiLive.wake()")
			return err
		})
		if failures != nil {
			return failures
		}
		for i, step := range steps {
			err := step.run()
			finished[i], failures = err == nil, errors.Join(failures, err)
		}
		return failures
	})
	if err == nil {
		return
	}
	r.cause = err.Error()
	r.tab.crash() // It may be stuck, or still narrow.
	for i, step := range steps {
		for _, rule := range step.rules {
			if !finished[i] {
				r.found.add("", []outcome{{Rule: rule, Kind: threw}})
			}
		}
	}
}

// narrow judges the page at 320 px, and gives it its width back.
func (r *auditRun) narrow() error {
	if err := r.session.send(window(narrowWidth)); err != nil {
		return err
	}
	top := r.documents[0].world
	found, err := ask[[]outcome](top, "obadiReflow.judge()")
	r.found.add("", found)
	if err := errors.Join(err, r.session.send(window(windowWidth))); err != nil {
		return err
	}
	_, err = top.evaluate("obadiLive.settle()")
	return err
}

func window(width int) proto.Request {
	return proto.EmulationSetDeviceMetricsOverride{
		Width: width, Height: windowHeight, DeviceScaleFactor: 1, ScreenWidth: new(windowWidth), ScreenHeight: new(windowHeight),
	}
}
