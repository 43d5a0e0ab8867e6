package browser

import (
	"context"
	_ "embed"
	"sync/atomic"
	"time"

	"github.com/go-rod/rod/lib/proto"
)

var (
	//go:embed js/restrain.js
	restrainJS string
	//go:embed js/clock.js
	clockJS string
	//go:embed js/stay.js
	stayJS string
	//go:embed js/page.js
	pageJS string
)

// leaveTimeout is how long a page gets to unload before its tab is thrown away.
const leaveTimeout = 3 * time.Second

// tab is reused from page to page, which keeps its caches warm, until a page hangs or crashes it.
type tab struct {
	context proto.BrowserBrowserContextID
	session proto.TargetSessionID
	frame   proto.PageFrameID
	// alive ends when the tab crashes.
	alive context.Context
	crash context.CancelFunc
	// popups belongs to dispatch.
	popups map[proto.PageFrameID]bool
	// traffic is that of the open page, or nil between pages.
	traffic atomic.Pointer[traffic]
}

func (b *Browser) currentTab(ctx context.Context) (*tab, error) {
	if t := b.tab.Load(); t != nil {
		if t.alive.Err() == nil {
			return t, nil
		}
		b.discard(t)
	}
	s, done := b.session(ctx, commandTimeout)
	defer done()
	private, err := proto.TargetCreateBrowserContext{}.Call(s)
	if err != nil {
		return nil, err
	}
	if err := s.send(proto.BrowserSetDownloadBehavior{
		Behavior: proto.BrowserSetDownloadBehaviorBehaviorDeny, BrowserContextID: private.BrowserContextID,
	}); err != nil {
		return nil, err
	}
	target, err := proto.TargetCreateTarget{URL: "about:blank", BrowserContextID: private.BrowserContextID}.Call(s)
	if err != nil {
		return nil, err
	}
	attached, err := proto.TargetAttachToTarget{TargetID: target.TargetID, Flatten: true}.Call(s)
	if err != nil {
		return nil, err
	}
	s.id = attached.SessionID
	if err := s.send(b.tabSetup()...); err != nil {
		return nil, err
	}
	t := &tab{
		context: private.BrowserContextID, session: s.id,
		frame: proto.PageFrameID(target.TargetID), popups: map[proto.PageFrameID]bool{},
	}
	t.alive, t.crash = context.WithCancel(b.root.ctx)
	b.tab.Store(t)
	return t, nil
}

func (b *Browser) tabSetup() []proto.Request {
	setup := []proto.Request{
		proto.PageEnable{},
		proto.InspectorEnable{},
		// Only the events are wanted, and no copy of the bodies.
		proto.NetworkEnable{MaxTotalBufferSize: new(1), MaxResourceBufferSize: new(1), MaxPostDataSize: new(1)},
		proto.EmulationSetDeviceMetricsOverride{
			Width: 1280, Height: 800, DeviceScaleFactor: 1, ScreenWidth: new(1280), ScreenHeight: new(800),
		},
		proto.EmulationSetEmulatedMedia{Features: []*proto.EmulationMediaFeature{{Name: "prefers-color-scheme", Value: "light"}}},
		proto.EmulationSetUserAgentOverride{UserAgent: b.opts.UserAgent, AcceptLanguage: "pt-BR,pt"},
		proto.EmulationSetLocaleOverride{Locale: "pt-BR"},
		proto.EmulationSetTimezoneOverride{TimezoneID: "America/Sao_Paulo"},
		proto.EmulationSetFocusEmulationEnabled{Enabled: true},
		proto.PageAddScriptToEvaluateOnNewDocument{Source: clockJS},
		proto.PageAddScriptToEvaluateOnNewDocument{Source: stayJS, WorldName: worldName},
	}
	if !b.opts.unguarded {
		setup = append(setup, proto.PageAddScriptToEvaluateOnNewDocument{Source: restrainJS})
	}
	return setup
}

// leave ends the page, so that it costs nothing between calls to Open, and
// forgets what it stored, so that no page's result depends on those before it.
func (b *Browser) leave(t *tab) {
	s, done := b.session(t.alive, leaveTimeout)
	defer done()
	root := s
	s.id = t.session
	w, err := s.world(t.frame)
	if err == nil {
		_, err = w.evaluate(pageJS + "obadiPage.forget()")
	}
	if err == nil {
		err = s.send(proto.PageNavigate{URL: "about:blank"})
	}
	if err == nil {
		// This answers only once the page is really gone.
		_, err = s.world(t.frame)
	}
	if err == nil {
		err = root.send(proto.StorageClearCookies{BrowserContextID: t.context})
	}
	if err != nil {
		b.discard(t)
	}
}

// discard ends a tab with its processes, which nothing that a script does can prevent.
func (b *Browser) discard(t *tab) {
	b.tab.Store(nil)
	t.crash()
	b.tell("", proto.TargetDisposeBrowserContext{BrowserContextID: t.context})
}
