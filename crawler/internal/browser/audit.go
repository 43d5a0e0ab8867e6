package browser

import (
	"context"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"obadi.com.br/obadi/measurement/checks"
)

// audited is a document that axe-core has run in.
type audited struct {
	world
	// path goes before the paths of its elements. It is empty for the top document.
	path string
}

// own picks the paths that start in the document, and makes them its own.
func (a audited) own(paths []string) (inside []string) {
	for _, path := range paths {
		if rest, found := strings.CutPrefix(path, a.path); found {
			inside = append(inside, rest)
		}
	}
	return inside
}

// auditRun is one audit of a page with its frames.
type auditRun struct {
	*page
	rules  []string
	loaded []*proto.PageFrame
	// documents are those audited, the top one first.
	documents []audited
	found     tally
	// photographed counts the kinds of element whose focus was.
	photographed int
	// cause says why a check of the live page did not finish.
	cause string
}

func (p *page) audit(ctx context.Context, result *Result) error {
	run := auditRun{page: p}
	for _, rule := range checks.Rules() {
		if rule.Weight > 0 || p.job.Audit.AllRules {
			run.rules = append(run.rules, rule.ID)
		}
	}
	if err := p.phase(ctx, run.still); err != nil {
		return err
	}
	if !p.job.Audit.AxeOnly {
		run.live(ctx)
	}
	run.found.report(result)
	result.Cause = run.cause
	return nil
}

// still runs the rules that only read the page.
func (r *auditRun) still() (err error) {
	if r.loaded, err = r.frames(); err != nil {
		return err
	}
	var top audited
	if top.world, err = r.enter(r.tab.frame); err != nil {
		return err
	}
	if err := r.install(top); err != nil {
		return err
	}
	covered, err := ask[bool](top.world, "obadiDialog.find()")
	if err == nil && covered {
		if err = r.pass(top, "{include: obadiDialog.front}"); err == nil {
			_, err = top.evaluate("obadiDialog.setAside()")
		}
	}
	if err != nil {
		return err
	}
	if err := r.pass(top, "document"); err != nil || r.job.Audit.AxeOnly {
		return err
	}
	return r.inEachDocument(r.ownRules)
}

// install loads the engine into a document.
func (r *auditRun) install(document audited) error {
	r.documents = append(r.documents, document)
	for _, script := range []string{
		scripts("dom", "audit", "dialog", "engine", "shortcuts"),
		r.opts.Engine.Source + "\n;0",
		call("obadiAudit.prepare", !r.job.Audit.AxeOnly),
	} {
		if _, err := document.evaluate(script); err != nil {
			return err
		}
	}
	return nil
}

// pass runs axe-core on a part of the top document, with the frames in it.
func (r *auditRun) pass(top audited, scope string) error {
	below, err := r.frame(top, scope)
	if err != nil {
		return err
	}
	found, err := ask[[]outcome](top.world, "obadiAudit.finish(["+strings.Join(below, ",")+"])")
	r.found.add("", found)
	return err
}

// ownRules runs the obadi-* rules of js/rule-*.js.
func (r *auditRun) ownRules(document audited) error {
	if _, err := document.evaluate(scripts("rules", "rule-*")); err != nil {
		return err
	}
	found, err := ask[[]outcome](document.world, call("obadiRules.run", r.rules))
	r.found.add(document.path, found)
	return err
}

// inEachDocument passes over a frame that a script takes away meanwhile.
func (r *auditRun) inEachDocument(work func(audited) error) error {
	for _, document := range r.documents {
		if err := work(document); err != nil && (document.path == "" || r.session.ctx.Err() != nil || !document.gone()) {
			return err
		}
	}
	return nil
}
