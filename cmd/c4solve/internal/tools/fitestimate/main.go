// Command fitestimate fits the weights of package estimate to games of self-play, and
// prints them. The games use the present weights, so a second run after pasting the
// new ones into weights.go learns from better games.
package main

import (
	"context"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis/estimate"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/playout"
)

// example is a quiet position, and the share of its game's point that the opener got.
type example struct {
	counts estimate.Counts
	result float64
}

// weights are laid out as the counts are.
type weights [len(estimate.Counts{})][len(estimate.Counts{}[0])]float64

func main() {
	games := flag.Int("games", 1200, "how many games to play")
	flag.Parse()
	rng, sizes := rand.New(rand.NewPCG(1, 2)), []string{"7x6", "8x7", "9x7", "9x6", "8x8", "10x7"}
	var examples []example
	for game := range *games {
		size, _ := position.ParseSize(sizes[game%len(sizes)])
		examples = append(examples, selfPlay(rng, size)...)
	}
	for role, fitted := range regress(examples, rng) {
		fmt.Printf("%s: {", [...]string{"opener", "closer"}[role])
		for _, weight := range fitted {
			fmt.Printf("%.0f, ", weight*estimate.Unit)
		}
		fmt.Println("},")
	}
}

func selfPlay(rng *rand.Rand, size position.Size) (examples []example) {
	p, _ := playout.Quiet(rng, size, 2+rng.IntN(9))
	for !p.Finished() {
		best := estimate.Rank(context.Background(), p, estimate.Options{Columns: playableColumns(p), BestOnly: true, Nodes: 4000})[0]
		if counts, quiet := estimate.Count(p); quiet {
			examples = append(examples, example{counts: counts})
		}
		p, _ = p.Play(best.Column)
	}
	result := 0.5
	if p.Winner() != position.Nobody {
		result = float64((size.Cells() - p.Discs()) % 2) // The opener leaves an odd number of cells.
	}
	for i := range examples {
		examples[i].result = result
	}
	return examples
}

func playableColumns(p position.Position) (columns []int) {
	for column := range p.Children {
		columns = append(columns, column)
	}
	return columns
}

// regress is logistic regression by stochastic descent, with AdaGrad's step sizes.
func regress(examples []example, rng *rand.Rand) (fitted weights) {
	var squares weights
	sign := [...]float64{1, -1} // The closer's counts tell against the opener.
	for range 40 * len(examples) {
		e, logit := &examples[rng.IntN(len(examples))], 0.0
		for role, counts := range e.counts {
			for i, count := range counts {
				logit += sign[role] * fitted[role][i] * float64(count)
			}
		}
		miss := e.result - 1/(1+math.Exp(-logit))
		for role, counts := range e.counts {
			for i, count := range counts {
				slope := miss * sign[role] * float64(count)
				squares[role][i] += slope * slope
				fitted[role][i] += 0.1 * slope / math.Sqrt(squares[role][i]+1)
			}
		}
	}
	return fitted
}
