package overview

import (
	"cmp"
	"math"
	"slices"

	"obadi.com.br/obadi/app/internal/portal/snapshot"
	"obadi.com.br/obadi/measurement"
	"obadi.com.br/obadi/views"
)

// commonest is how many barriers a group keeps.
const commonest = 5

// group is a set of towns being summed up.
type group struct {
	figures views.Figures
	// tenths holds the comparable indexes, ascending. Whole numbers make ties and sums exact.
	tenths   []int
	barriers map[string]int
}

func inTenths(index float64) int { return int(math.Round(index * 10)) }

func (g *group) add(row *snapshot.Row, period measurement.Period) {
	f, s := &g.figures, &row.Summary
	if f.Towns == 0 {
		f.States, f.Bands, g.barriers = map[measurement.State]int{}, map[measurement.Band]int{}, map[string]int{}
	}
	f.Towns++
	f.States[s.State]++
	if row.Town.Place != nil {
		f.Located++
	}
	if s.Index == nil {
		return
	}
	f.Measured++
	f.Bands[s.Band]++
	if s.Period != period {
		f.Earlier++
	}
	if s.Comparable() {
		g.tenths = append(g.tenths, inTenths(*s.Index))
	}
	for _, barrier := range s.Barriers {
		g.barriers[barrier.Rule]++
	}
}

func (g *group) finish() {
	f := &g.figures
	slices.Sort(g.tenths)
	if f.Compared = len(g.tenths); f.Compared > 0 {
		sum := 0
		for _, index := range g.tenths {
			sum += index
		}
		f.Mean = new(math.Round(float64(sum)/float64(f.Compared)) / 10)
	}
	for rule, towns := range g.barriers {
		f.Commonest = append(f.Commonest, views.CommonBarrier{Rule: rule, Towns: towns})
	}
	slices.SortFunc(f.Commonest, func(a, b views.CommonBarrier) int { return cmp.Or(b.Towns-a.Towns, cmp.Compare(a.Rule, b.Rule)) })
	f.Commonest = f.Commonest[:min(commonest, len(f.Commonest))]
}

// rank places one of the group's indexes. Equal indexes share the better place.
func (g *group) rank(index float64, name string) views.Rank {
	below, _ := slices.BinarySearch(g.tenths, inTenths(index))
	notAbove, _ := slices.BinarySearch(g.tenths, inTenths(index)+1)
	return views.Rank{Group: name, Place: len(g.tenths) - notAbove + 1, Of: len(g.tenths), Tied: notAbove - below - 1, Mean: *g.figures.Mean}
}
