package compare

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestIntervalsHoldTheTrueMean95TimesIn100(t *testing.T) {
	const trials, trueMean = 10_000, 100
	rng := rand.New(rand.NewPCG(1, 1))
	for _, seeds := range []int{2, 3, 5, 10, 31, 60} {
		held, samples := 0, make([]float64, seeds)
		for range trials {
			for i := range samples {
				samples[i] = trueMean + rng.NormFloat64()
			}
			if interval := intervalOf(samples); interval.Low <= trueMean && trueMean <= interval.High {
				held++
			}
		}
		if share := float64(held) / trials; math.Abs(share-0.95) > 0.01 {
			t.Errorf("with %d seeds, %.3f of the intervals held it", seeds, share)
		}
	}
}

func TestEqualTablesAreSeldomRankedAndNeverByOneSeed(t *testing.T) {
	const trials = 2000
	rng := rand.New(rand.NewPCG(2, 2))
	for seeds, most := range map[int]int{1: 0, DefaultSeeds: trials / 20} {
		ranked := 0
		for range trials {
			rows := make([]Row, 5)
			for i := range rows {
				samples := make([]float64, seeds)
				for j := range samples {
					samples[j] = 100 + 5*rng.NormFloat64()
				}
				rows[i].Search = &Search{Nodes: intervalOf(samples)}
			}
			if len(Rank(rows, Nodes).Beaten) > 0 {
				ranked++
			}
		}
		if ranked > most {
			t.Errorf("with %d seeds, luck ranked %d of %d comparisons", seeds, ranked, trials)
		}
	}
}
