package browser

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/go-rod/rod/lib/proto"
)

// frame runs the rules in one frame, where the result stays, and returns those
// of the frames below it as JSON, in the order that axe.finishRun expects.
func (r *auditRun) frame(w audited, scope string) ([]string, error) {
	scopes, err := ask[[]json.RawMessage](w.world, call("obadiAudit.choose", r.rules)+".run("+scope+")")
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
	document := audited{w, parent.path + path + " > "}
	var below []string
	if err = r.install(document); err == nil {
		below, err = r.frame(document, scope)
	}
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
