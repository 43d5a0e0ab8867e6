package gateway

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"obadi.com.br/obadi/crawler/ledger"
	"obadi.com.br/obadi/crawler/policy"
	"obadi.com.br/obadi/measurement"
)

// menuLinks is how many links show that an answer is a page of the site, not a firewall's.
const menuLinks = 3

// Got is what came of a Want. It is the zero value where the batch ended first.
type Got struct {
	Response
	Failure *Failure
	// Took is how long the server took to begin its last answer.
	Took time.Duration
	// Beside is how many requests were in flight when that one started, itself included.
	Beside int
}

// errand is a Want on its way through its redirects.
type errand struct {
	call
	got  *Got
	hops int
}

func (e *errand) done() bool { return e.got.Status != 0 || e.got.Failure != nil }

func (e *errand) fail(reason measurement.Reason) {
	e.got.Failure = &Failure{Reason: reason, URL: e.address}
}

// aim points the errand at an address, unless the robot never asks for it.
func (s *Session) aim(e *errand, address string, want Want) {
	t, ok := parseTarget(address)
	if !ok {
		e.got.Failure = &Failure{Reason: measurement.HTTPError, URL: address}
		return
	}
	if t.fragment == "" {
		t.fragment = e.fragment
	}
	e.call = call{target: t, kind: ledger.Page, lease: true, scanned: &want}
	if reason := s.screen(t, ledger.Page); reason != "" {
		e.fail(reason)
	} else if e.hops > policy.MaxRedirects {
		e.fail(measurement.TooManyRedirects)
	}
}

// Batch fetches a scan's documents, side by side where the site allows it. They
// pass every check that a page passes, but stay out of the archive. With an
// error, which ends the run, it still returns what had come.
func (s *Session) Batch(ctx context.Context, wants []Want) ([]Got, error) {
	got := make([]Got, len(wants))
	done, err := s.serve(ctx, true)
	if err != nil {
		return got, err
	}
	defer done()
	s.budget.page = pageBudget{}
	errands := make([]*errand, len(wants))
	for i, want := range wants {
		errands[i] = &errand{got: &got[i]}
		s.aim(errands[i], want.URL, want)
	}
	for {
		if errands = slices.DeleteFunc(errands, (*errand).done); len(errands) == 0 {
			return got, nil
		}
		err := s.advance(ctx, errands)
		if failure, ok := errors.AsType[*Failure](err); ok {
			errands[0].got.Failure = failure
		} else if err != nil && !errors.Is(err, errAgain) {
			return got, err
		}
	}
}

// advance makes the next request of the first errand, and of those that may go with it.
func (s *Session) advance(ctx context.Context, errands []*errand) error {
	if err := s.giveWay(ctx); err != nil {
		return err
	}
	lead := errands[0]
	if o := s.origins[lead.origin()]; o != nil && s.due(o) {
		return s.reread(o)
	}
	o, err := s.permit(ctx, lead.target, true, 0)
	if err != nil {
		return err
	}
	p, err := s.resolve(ctx, lead.host())
	if err != nil {
		return err
	}
	if _, err := s.terms(ctx, lead.target, p); err != nil {
		return err
	}
	if p.failure != "" {
		return &Failure{Reason: p.failure, URL: lead.address}
	}
	if err := s.lease(ctx, &lead.call, p); err != nil {
		return err
	}
	sl, err := s.pace(ctx, &lead.call, p)
	if err != nil {
		return err
	}
	o.used = true
	group := slices.DeleteFunc(slices.Clone(errands), func(e *errand) bool {
		return e.origin() != lead.origin() || !s.decide(o, e.target).Allowed
	})
	flights, err := s.fly(ctx, group[:min(len(group), policy.ScanAtOnce)], p, sl)
	sl.release()
	for _, f := range flights {
		if failed := s.arrive(ctx, f); err == nil {
			err = failed
		}
	}
	return err
}

// arrive takes an answer to its errand.
func (s *Session) arrive(ctx context.Context, f *flight) error {
	e, a := f.errand, f.answer
	switch {
	case a.Failure != "" && s.ctx.Err() != nil:
		// An answer cut short by our own stopping says nothing of the site.
		return context.Cause(s.ctx)
	case a.closed:
		e.redialled = true
		return nil
	case a.issuerURL != "":
		return s.fetchIssuer(ctx, a.issuerURL)
	}
	judged := a
	if a.Status == http.StatusOK && bytes.Count(a.Body, []byte("<a ")) >= menuLinks {
		// Looking for a challenge costs more than all else that is done with a page.
		judged.Body = nil
	}
	err := s.observe(&e.call, judged)
	e.got.Took, e.got.Beside = a.latency, f.beside
	location, moved := redirect(a.Record)
	switch {
	case a.Failure != "":
		e.fail(a.Failure)
	case moved:
		e.hops++
		// The validators belong to the address that was asked for.
		s.aim(e, location, Want{Sitemap: e.scanned.Sitemap})
	default:
		s.budget.answered++
		e.got.Response = Response{URL: e.address + e.fragment, Status: a.Status, Header: a.Header, Body: a.Body}
	}
	return err
}
