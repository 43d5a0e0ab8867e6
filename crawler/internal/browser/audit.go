package browser

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"obadi.com.br/obadi/measurement"
	"obadi.com.br/obadi/measurement/checks"
)

//go:embed js/audit.js
var auditJS string

// report is what js/audit.js keeps of axe-core's results.
type report struct {
	Violations []outcome `json:"violations"`
	Incomplete []outcome `json:"incomplete"`
	Errors     []string  `json:"errors"`
}

type outcome struct {
	Rule  string   `json:"rule"`
	Count int      `json:"count"`
	Paths []string `json:"paths"`
}

// auditRun is one audit of a page with its frames.
type auditRun struct {
	*page
	// rules is the JSON list of the rules to run.
	rules  string
	loaded []*proto.PageFrame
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
	below, err := run.frame(top, "undefined")
	if err != nil {
		return err
	}
	found, err := ask[report](top, "obadiAudit.finish(["+strings.Join(below, ",")+"])")
	if err != nil {
		return err
	}
	result.Barriers, result.Review = findings(found.Violations), findings(found.Incomplete)
	result.RuleErrors = slices.Compact(slices.Sorted(slices.Values(found.Errors)))
	return nil
}

// frame runs the rules in one frame, where the result stays, and returns those
// of the frames below it as JSON, in the order that axe.finishRun expects.
func (r auditRun) frame(w world, scope string) ([]string, error) {
	for _, script := range []string{auditJS, r.opts.Engine.Source + "\n;0"} {
		if _, err := w.evaluate(script); err != nil {
			return nil, err
		}
	}
	scopes, err := ask[[]json.RawMessage](w, fmt.Sprintf("obadiAudit.run(%s, %s)", scope, r.rules))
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
func (r auditRun) child(parent world, i int, scope string) ([]string, error) {
	untested := []string{"null"}
	w, ok := r.enterChild(parent, i)
	if !ok {
		return untested, r.session.ctx.Err()
	}
	below, err := r.frame(w, scope)
	var own json.RawMessage
	if err == nil {
		own, err = ask[json.RawMessage](w, "obadiAudit.partial")
	}
	if err != nil {
		if _, gone := w.evaluate("0"); gone != nil {
			return untested, r.session.ctx.Err()
		}
		return nil, err
	}
	return append([]string{string(own)}, below...), nil
}

func (r auditRun) enterChild(parent world, i int) (world, bool) {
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

func findings(outcomes []outcome) []measurement.Finding {
	var all []measurement.Finding
	for _, o := range outcomes {
		rule, _ := checks.Find(o.Rule)
		all = append(all, measurement.Finding{
			Rule: o.Rule, Weight: rule.Weight, Count: o.Count,
			WCAG: rule.WCAG, EMAG: rule.EMAG, ACT: rule.ACT, Elements: o.Paths,
		})
	}
	slices.SortFunc(all, func(a, b measurement.Finding) int {
		return cmp.Or(cmp.Compare(b.Weight, a.Weight), cmp.Compare(a.Rule, b.Rule))
	})
	return all
}
