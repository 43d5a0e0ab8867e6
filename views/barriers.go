package views

import (
	"cmp"
	"slices"
	"strings"

	"obadi.com.br/obadi/measurement"
	"obadi.com.br/obadi/measurement/checks"
)

// barrier is one rule's failures over a sample.
type barrier struct {
	rule         checks.Rule
	pages, count int
}

// tallyBarriers adds up the pages that were scored, gravest barrier first.
func tallyBarriers(pages []measurement.Page) []barrier {
	var tally []barrier
	for _, page := range scored(pages) {
		for _, finding := range page.Barriers {
			i := slices.IndexFunc(tally, func(b barrier) bool { return b.rule.ID == finding.Rule })
			if i < 0 {
				i, tally = len(tally), append(tally, barrier{rule: ruleOf(finding)})
			}
			tally[i].pages++
			tally[i].count += finding.Count
		}
	}
	slices.SortFunc(tally, func(a, b barrier) int {
		return cmp.Or(b.gravity()-a.gravity(), b.pages-a.pages, b.count-a.count, cmp.Compare(a.rule.ID, b.rule.ID))
	})
	return tally
}

func scored(pages []measurement.Page) []measurement.Page {
	return slices.DeleteFunc(slices.Clone(pages), func(p measurement.Page) bool { return p.Score == nil })
}

// ruleOf takes only its words from today's catalogue: a result keeps the weight it was scored with.
func ruleOf(f measurement.Finding) checks.Rule {
	known, _ := checks.Find(f.Rule)
	return checks.Rule{ID: f.Rule, Title: cmp.Or(known.Title, f.Rule), Stops: known.Stops, Weight: f.Weight, WCAG: f.WCAG, EMAG: f.EMAG}
}

func (b barrier) gravity() int {
	if b.rule.Stops {
		return b.rule.Weight + checks.Critical
	}
	return b.rule.Weight
}

func (b barrier) severity() string {
	switch {
	case b.rule.Weight >= checks.Critical:
		return "Crítica"
	case b.rule.Weight >= checks.Serious:
		return "Séria"
	case b.rule.Weight >= checks.Moderate:
		return "Moderada"
	}
	return "Leve"
}

func (b barrier) references() string {
	parts := []string{"Regra " + b.rule.ID}
	if len(b.rule.WCAG) > 0 {
		parts = append(parts, "WCAG "+strings.Join(b.rule.WCAG, ", "))
	}
	if len(b.rule.EMAG) > 0 {
		parts = append(parts, "eMAG "+strings.Join(b.rule.EMAG, ", "))
	}
	return strings.Join(parts, " · ")
}
