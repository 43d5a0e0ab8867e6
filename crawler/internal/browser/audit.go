package browser

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"obadi.com.br/obadi/measurement/checks"
)

//go:embed js/audit.js
var auditJS string

// audited is a document that axe-core has run in.
type audited struct {
	world
	// path goes before the paths of its elements. It is empty for the top document.
	path string
}

// auditRun is one audit of a page with its frames.
type auditRun struct {
	*page
	// rules is the JSON list of the rules to run.
	rules  string
	loaded []*proto.PageFrame
	// documents are those audited, the top one first.
	documents []audited
	found     tally
}

func (p *page) audit(result *Result) error {
	var ids []string
	for _, rule := range checks.Rules() {
		if rule.Weight > 0 || p.job.Audit.AllRules {
			ids = append(ids, rule.ID)
		}
	}
	rules, err := json.Marshal(ids)
	if err != nil {
		return err
	}
	run := auditRun{page: p, rules: string(rules)}
	if run.loaded, err = p.frames(); err != nil {
		return err
	}
	top, err := p.enter(p.tab.frame)
	if err != nil {
		return err
	}
	below, err := run.frame(audited{world: top}, "undefined")
	if err != nil {
		return err
	}
	found, err := ask[[]outcome](top, "obadiAudit.finish(["+strings.Join(below, ",")+"])")
	if err != nil {
		return err
	}
	run.found.add("", found)
	if !p.job.Audit.AxeOnly {
		if err := run.ownRules(); err != nil {
			return err
		}
	}
	run.found.report(result)
	return nil
}

// frame runs the rules in one frame, where the result stays, and returns those
// of the frames below it as JSON, in the order that axe.finishRun expects.
func (r *auditRun) frame(w audited, scope string) ([]string, error) {
	r.documents = append(r.documents, w)
	for _, script := range []string{auditJS, r.opts.Engine.Source + "\n;0"} {
		if _, err := w.evaluate(script); err != nil {
			return nil, err
		}
	}
	scopes, err := ask[[]json.RawMessage](w.world, fmt.Sprintf("obadiAudit.run(%s, %s)", scope, r.rules))
	if err != nil {
		return nil, err
	}
	var below []string
	for i, scope := range scopes {
		partials, err := r.child(w, i, string(scope))
		if err != nil {
			return nil, err
		}
		below = append(below, partials...)
	}
	return below, nil
}

// child audits the i-th frame of a document. A frame with nothing in it gives
// null, which axe-core reads as not tested.
func (r *auditRun) child(parent audited, i int, scope string) ([]string, error) {
	untested := []string{"null"}
	w, ok := r.enterChild(parent.world, i)
	if !ok {
		return untested, r.session.ctx.Err()
	}
	path, err := ask[string](parent.world, fmt.Sprintf("obadiAudit.pathOf(obadiAudit.frames[%d])", i))
	if err != nil {
		return nil, err
	}
	below, err := r.frame(audited{w, parent.path + path + " > "}, scope)
	var own json.RawMessage
	if err == nil {
		own, err = ask[json.RawMessage](w, "obadiAudit.partial")
	}
	if err != nil {
		if w.gone() {
			return untested, r.session.ctx.Err()
		}
		return nil, err
	}
	return append([]string{string(own)}, below...), nil
}

func (r *auditRun) enterChild(parent world, i int) (world, bool) {
	element, err := parent.evaluate(fmt.Sprintf("obadiAudit.frames[%d]", i))
	if err != nil {
		return world{}, false
	}
	described, err := proto.DOMDescribeNode{ObjectID: element.ObjectID}.Call(parent)
	if err != nil || !slices.ContainsFunc(r.loaded, func(f *proto.PageFrame) bool { return f.ID == described.Node.FrameID }) {
		return world{}, false
	}
	w, err := r.enter(described.Node.FrameID)
	if err != nil {
		return world{}, false
	}
	blank, err := ask[bool](w, "obadiPage.isBlank()")
	return w, err == nil && !blank
}
