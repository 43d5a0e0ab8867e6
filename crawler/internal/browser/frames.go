package browser

import (
	"strings"

	"github.com/go-rod/rod/lib/proto"
)

// maxFrames bounds the frames of one page that are run, read and audited.
const maxFrames = 50

// frames lists the top frame, then the others that hold a document of the site's and not an error page of Chromium's.
func (p *page) frames() ([]*proto.PageFrame, error) {
	tree, err := proto.PageGetFrameTree{}.Call(p.session)
	if err != nil {
		return nil, err
	}
	var frames []*proto.PageFrame
	for queue := []*proto.PageFrameTree{tree.FrameTree}; len(queue) > 0 && len(frames) < maxFrames; queue = queue[1:] {
		if frame := queue[0].Frame; frame.UnreachableURL == "" || frame.ID == p.tab.frame {
			frames = append(frames, frame)
			queue = append(queue, queue[0].ChildFrames...)
		}
	}
	return frames, nil
}

// askFrame evaluates an expression in a frame. One that a script took away meanwhile gives the zero value.
func askFrame[T any](p *page, frame *proto.PageFrame, expression string) (value T, err error) {
	w, err := p.enter(frame.ID)
	if err == nil {
		value, err = ask[T](w, expression)
	}
	if frame.ID != p.tab.frame {
		return value, p.session.ctx.Err()
	}
	return value, err
}

// snapshot is what js/page.js reads from a document at rest.
type snapshot struct {
	URL      string `json:"url"`
	HTML     string `json:"html"`
	Text     string `json:"text"`
	Charset  string `json:"charset"`
	Redirect string `json:"redirect"`
}

// read stills every document and takes its content.
func (p *page) read() (Result, error) {
	frames, err := p.frames()
	if err != nil {
		return Result{}, err
	}
	var result Result
	var texts []string
	for _, frame := range frames {
		document, err := askFrame[snapshot](p, frame, "obadiPage.snapshot()")
		if err != nil {
			return Result{}, err
		}
		if frame.ID == p.tab.frame {
			result.HTML, result.Charset, result.Redirect = document.HTML, document.Charset, document.Redirect
		} else if document.HTML != "" {
			result.Frames = append(result.Frames, FrameDocument{document.URL, document.HTML, document.Charset})
		}
		texts = append(texts, document.Text)
	}
	result.Text = strings.TrimSpace(strings.Join(texts, "\n"))
	return result, nil
}
