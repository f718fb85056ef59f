package arena

import (
	"math"

	"github.com/c4solve/c4solve/internal/fields"
)

// Interval is a measured value, and where the true one lies with 95% confidence.
type Interval struct{ Value, Low, High float64 }

// rateOf returns the rate of successes with Wilson's interval, which stays honest
// for few trials and at 0 and 1. With no trials it is all NaN.
func rateOf(successes float64, trials int) Interval {
	const z = 1.959964
	n := float64(trials)
	rate := successes / n
	centre := (successes + z*z/2) / (n + z*z)
	radius := z / (n + z*z) * math.Sqrt(n*rate*(1-rate)+z*z/4)
	interval := Interval{rate, centre - radius, centre + radius}
	switch rate { // Rounding must not leave a sliver that Elo would blow up.
	case 0:
		interval.Low = 0
	case 1:
		interval.High = 1
	}
	return interval
}

// apply maps an interval through a rising function.
func (i Interval) apply(f func(float64) float64) Interval {
	return Interval{f(i.Value), f(i.Low), f(i.High)}
}

func (i Interval) fields(name string) fields.List {
	return fields.List{
		fields.F(name, finiteOrNil(i.Value)), fields.F(name+"_low", finiteOrNil(i.Low)), fields.F(name+"_high", finiteOrNil(i.High)),
	}
}

func finiteOrNil(value float64) any {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return nil
	}
	return value
}
