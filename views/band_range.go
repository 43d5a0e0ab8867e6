package views

import (
	"sync"

	"obadi.com.br/obadi/measurement"
	scoring "obadi.com.br/obadi/measurement/score"
)

// bandAt is the band whose range holds an index, barriers aside.
func bandAt(index float64) measurement.Band { return scoring.Band(index, nil) }

type bandRange struct {
	band     measurement.Band
	from, to float64
}

// bandRanges asks the method where its cuts are, so that a chart cannot disagree with it.
var bandRanges = sync.OnceValue(func() []bandRange {
	var ranges []bandRange
	for index := 0.0; index < 100; index++ {
		if b := bandAt(index); len(ranges) == 0 || ranges[len(ranges)-1].band != b {
			ranges = append(ranges, bandRange{band: b, from: index})
		}
		ranges[len(ranges)-1].to = index + 1
	}
	return ranges
})
