package estimate

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/playout"
)

var fitGames = flag.Int("games", 0, "fit the weights to so many games of self-play, and print them")

// example is a quiet position, and the share of its game's point that the opener got.
type example struct {
	counts [2]features
	result float64
}

// TestFitWeights is a tool. It plays with the present weights, so a second run
// after pasting them into weights.go learns from better games.
func TestFitWeights(t *testing.T) {
	if *fitGames == 0 {
		t.Skip("run with -games 3000 -v")
	}
	rng, sizes := rand.New(rand.NewPCG(1, 2)), []string{"7x6", "8x7", "9x7", "9x6", "8x8", "10x7"}
	var examples []example
	for game := range *fitGames {
		size, _ := position.ParseSize(sizes[game%len(sizes)])
		examples = append(examples, selfPlay(t, rng, size)...)
	}
	for role, fitted := range regress(examples, rng) {
		fmt.Printf("%s: {", [...]string{"opener", "closer"}[role])
		for _, weight := range fitted {
			fmt.Printf("%.0f, ", weight*unit)
		}
		fmt.Println("},")
	}
}

func selfPlay(t *testing.T, rng *rand.Rand, size position.Size) (examples []example) {
	t.Helper()
	g := newGeometry(size)
	p, _ := playout.Quiet(rng, size, 2+rng.IntN(9))
	for !p.Finished() {
		best := Rank(t.Context(), p, Options{Columns: playableColumns(p), BestOnly: true, Nodes: 4000})[0]
		if b := g.boardOf(p); g.safeMoves(&b).OnesCount() > 1 && g.playable(&b).And(b.mover.threats).IsZero() {
			var e example
			g.count(&b, &e.counts)
			examples = append(examples, e)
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
func regress(examples []example, rng *rand.Rand) (fitted [2][featureCount]float64) {
	var squares [2][featureCount]float64
	sign := [...]float64{opener: 1, closer: -1}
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
