package overview

import "math"

// sizes are the classes of population that IBGE uses for municipalities.
var sizes = [...]struct {
	upTo  int
	label string
}{
	{5_000, "Até 5 mil habitantes"},
	{10_000, "De 5 a 10 mil habitantes"},
	{20_000, "De 10 a 20 mil habitantes"},
	{50_000, "De 20 a 50 mil habitantes"},
	{100_000, "De 50 a 100 mil habitantes"},
	{500_000, "De 100 a 500 mil habitantes"},
	{math.MaxInt, "Mais de 500 mil habitantes"},
}

func sizeOf(population int) (class int, known bool) {
	for population > sizes[class].upTo {
		class++
	}
	return class, population > 0
}
