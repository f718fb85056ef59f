package arena

import "math"

// Interval is a measured value, and where the true one lies with 95% confidence.
type Interval struct{ Value, Low, High float64 }

// z is how many standard deviations a 95% interval reaches to each side.
const z = 1.959964

// rateOf returns the rate of successes with Wilson's interval, which also holds
// for few trials and at 0 and 1. With no trials it is all NaN.
func rateOf(successes float64, trials int) Interval {
	n := float64(trials)
	rate := successes / n
	centre := (successes + z*z/2) / (n + z*z)
	radius := z / (n + z*z) * math.Sqrt(n*rate*(1-rate)+z*z/4)
	interval := Interval{rate, centre - radius, centre + radius}
	switch rate { // These bounds must be exact, or their Elo would be large and not infinite.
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

// finiteOrNil returns nil, which is null in JSON, for a number that JSON cannot hold.
func finiteOrNil(value float64) *float64 {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return nil
	}
	return &value
}

// finite returns the value and the bounds for a record.
func (i Interval) finite() (value, low, high *float64) {
	return finiteOrNil(i.Value), finiteOrNil(i.Low), finiteOrNil(i.High)
}
