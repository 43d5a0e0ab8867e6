package browser

import (
	"cmp"
	"slices"

	"obadi.com.br/obadi/measurement"
	"obadi.com.br/obadi/measurement/checks"
)

// maxPaths is how many of a rule's elements are located.
const maxPaths = 5

// The kinds of outcome.
const (
	certain  = "certain"
	doubtful = "doubtful"
	threw    = "error"
)

// outcome is what one rule found of one kind, as js/audit.js reports it.
type outcome struct {
	Rule  string   `json:"rule"`
	Kind  string   `json:"kind"`
	Count int      `json:"count"`
	Paths []string `json:"paths"`
}

// tally adds up the outcomes of a page's documents, one for each rule and kind.
type tally []outcome

// add takes the outcomes of the document at path.
func (t *tally) add(path string, outcomes []outcome) {
	for _, o := range outcomes {
		i := slices.IndexFunc(*t, func(sum outcome) bool { return sum.Rule == o.Rule && sum.Kind == o.Kind })
		if i < 0 {
			i, *t = len(*t), append(*t, outcome{Rule: o.Rule, Kind: o.Kind})
		}
		sum := &(*t)[i]
		sum.Count += o.Count
		for _, element := range o.Paths[:min(len(o.Paths), maxPaths-len(sum.Paths))] {
			sum.Paths = append(sum.Paths, path+element)
		}
	}
}

func (t *tally) report(result *Result) {
	result.Barriers, result.Review = t.findings(certain), t.findings(doubtful)
	for _, o := range *t {
		if o.Kind == threw {
			result.RuleErrors = append(result.RuleErrors, o.Rule)
		}
	}
	slices.Sort(result.RuleErrors)
}

func (t *tally) findings(kind string) []measurement.Finding {
	var all []measurement.Finding
	for _, o := range *t {
		if o.Kind != kind || o.Count == 0 {
			continue
		}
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
