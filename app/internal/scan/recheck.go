package scan

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"obadi.com.br/obadi/app/internal/store/sitedb"
	"obadi.com.br/obadi/crawler"
)

// tokenLength is the shortest word that may be a token though it has no digit.
const tokenLength = 12

// withoutNoise gives a page its stored text back if all that differs moves by
// itself. No list of labels can tell every counter from a fee that went up, so
// a page that differs only in figures is read once more: what has changed again
// within moments is nobody's edit.
func (r *run) withoutNoise(ctx context.Context, p *sitedb.Page, a *crawler.ScanAnswer, shown *crawler.ScanPage) error {
	if p.State != sitedb.Live || p.Type != htmlType || shown.Reason != "" {
		return nil
	}
	old, err := r.DB.Text(p.ID)
	now := r.textOf(a, shown)
	if err != nil || sameText(old, now) {
		return err
	}
	suspects, aligned := differences(old, now)
	if !aligned || len(suspects) == 0 || slices.ContainsFunc(suspects, func(d difference) bool { return !d.figure }) {
		return nil
	}
	answers, err := r.fetch(ctx, []crawler.ScanRequest{{URL: a.URL}})
	if err != nil || answers[0] == nil || answers[0].Page == nil {
		return err
	}
	second := answers[0].Page
	if p.Scripted {
		if second, err = r.site.Render(ctx, answers[0], false); err != nil {
			return err
		}
	}
	moving, _ := differences(now, r.textOf(answers[0], second))
	edited := func(d difference) bool {
		_, moves := slices.BinarySearchFunc(moving, d, func(x, y difference) int { return cmp.Or(x.line-y.line, x.word-y.word) })
		return !moves
	}
	if !slices.ContainsFunc(suspects, edited) {
		shown.Title, shown.Text = old.Title, old.Body
	}
	return nil
}

func (r *run) textOf(a *crawler.ScanAnswer, shown *crawler.ScanPage) sitedb.Text {
	return sitedb.Text{Title: shown.Title, Body: shown.Text, Dated: cmp.Or(a.Date, r.Now())}
}

// difference is a place at which two readings have different words.
type difference struct {
	line, word int
	// figure says that they are numbers or tokens, not prose.
	figure bool
}

// differences lists those that are no known clock or counter, in order. It
// reports false where words or lines have come or gone.
func differences(a, b sitedb.Text) (list []difference, aligned bool) {
	before, after := linesOf(a), linesOf(b)
	if len(before) != len(after) {
		return nil, false
	}
	for i := range before {
		if before[i] == after[i] {
			continue
		}
		was, is := strings.Fields(still(before, i, a.Dated)), strings.Fields(still(after, i, b.Dated))
		if len(was) != len(is) || strings.EqualFold(before[i], after[i]) {
			return nil, false
		}
		for j := range was {
			if was[j] != is[j] {
				figure := strings.ContainsFunc(was[j]+is[j], unicode.IsDigit) || was[j] == "#" || is[j] == "#" || (len(was[j]) >= tokenLength && len(was[j]) == len(is[j]))
				list = append(list, difference{line: i, word: j, figure: figure})
			}
		}
	}
	return list, true
}
