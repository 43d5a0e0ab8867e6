package browser

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"
)

// session sends commands to the browser, or with an id to one tab, until ctx ends.
type session struct {
	*cdp.Client
	ctx context.Context
	id  proto.TargetSessionID
}

func (s session) GetContext() context.Context         { return s.ctx }
func (s session) GetSessionID() proto.TargetSessionID { return s.id }

// send runs commands in order, for their effect.
func (s session) send(commands ...proto.Request) error {
	for _, command := range commands {
		if _, err := s.Call(s.ctx, string(s.id), command.ProtoReq(), command); err != nil {
			return fmt.Errorf("%s: %w", command.ProtoReq(), err)
		}
	}
	return nil
}

// worldName names the isolated world. It shares a frame's DOM and nothing that
// the page's scripts defined or patched.
const worldName = "obadi"

// world is the isolated world of one frame's current document.
type world struct {
	session
	context proto.RuntimeExecutionContextID
}

func (s session) world(frame proto.PageFrameID) (world, error) {
	created, err := proto.PageCreateIsolatedWorld{FrameID: frame, WorldName: worldName}.Call(s)
	if err != nil {
		return world{}, err
	}
	return world{s, created.ExecutionContextID}, nil
}

func (w world) evaluate(expression string) (*proto.RuntimeRemoteObject, error) {
	answer, err := proto.RuntimeEvaluate{Expression: expression, ContextID: w.context, AwaitPromise: true}.Call(w)
	if err != nil {
		return nil, err
	}
	if answer.ExceptionDetails != nil {
		return nil, fmt.Errorf("script failed: %s", answer.Result.Description)
	}
	return answer.Result, nil
}

// ask evaluates an expression, which may be a promise, and decodes its value.
func ask[T any](w world, expression string) (T, error) {
	var value T
	text, err := w.evaluate("Promise.resolve(" + expression + ").then(JSON.stringify)")
	if err != nil {
		return value, err
	}
	return value, json.Unmarshal([]byte(text.Value.Str()), &value)
}

// gone reports whether a script has taken the world's document away.
func (w world) gone() bool {
	_, err := w.evaluate("0")
	return err != nil
}
