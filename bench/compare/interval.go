package compare

import "math"

// Interval is the mean of a figure over some hash seeds, and its 95% confidence
// interval: where the mean over all seeds should lie.
type Interval struct {
	Mean float64
	// Low and High are 0 and infinity for a single seed, which shows no scatter.
	Low, High float64
}

// Bounded reports whether there were seeds enough for an interval.
func (i Interval) Bounded() bool { return !math.IsInf(i.High, 0) }

// studentT is the 97.5th percentile of Student's t, by degrees of freedom from 1. The
// last also serves for more, where it is at most 4% too wide.
var studentT = [...]float64{
	12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228,
	2.201, 2.179, 2.160, 2.145, 2.131, 2.120, 2.110, 2.101, 2.093, 2.086,
	2.080, 2.074, 2.069, 2.064, 2.060, 2.056, 2.052, 2.048, 2.045, 2.042,
}

func intervalOf(samples []float64) Interval {
	if len(samples) == 1 {
		return Interval{samples[0], 0, math.Inf(1)}
	}
	count, sum, squares := float64(len(samples)), 0.0, 0.0
	for _, sample := range samples {
		sum += sample
	}
	mean := sum / count
	for _, sample := range samples {
		squares += (sample - mean) * (sample - mean)
	}
	standardError := math.Sqrt(squares / (count - 1) / count)
	radius := studentT[min(len(samples)-1, len(studentT))-1] * standardError
	return Interval{mean, max(mean-radius, 0), mean + radius}
}
