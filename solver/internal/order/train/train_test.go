package main

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/c4solve/c4solve/solver/internal/frame"
	"github.com/c4solve/c4solve/solver/internal/order"
)

// nodesToSolve returns the nodes for the same positions without the networks and with them.
// It leaves out those that neither search finishes, since they would only add the budget to both.
func nodesToSolve(weights *order.Weights) (without, with int) {
	const budget = 200_000
	solveNext := func(s *sampler) int {
		root, search := s.randomRoot(22, 43)
		search.solve(root, 0, budget)
		return min(budget-search.nodesLeft, budget)
	}
	plain := newSampler(rand.New(rand.NewPCG(99, 0)), order.NewModel(new(order.Weights)))
	learned := newSampler(rand.New(rand.NewPCG(99, 0)), order.NewModel(weights))
	for range 100 {
		if before, after := solveNext(plain), solveNext(learned); min(before, after) < budget {
			without, with = without+before, with+after
		}
	}
	return without, with
}

func TestTrainingRepeats(t *testing.T) {
	first, err := train(5, []int{2000})
	if err != nil {
		t.Fatal(err)
	}
	if again, err := train(5, []int{2000}); err != nil || *again != *first {
		t.Errorf("the same seed gave other weights, or %v", err)
	}
}

func TestTheFirstRoundSavesATenthOfTheNodes(t *testing.T) {
	weights, err := train(5, rounds[:1])
	if err != nil {
		t.Fatal(err)
	}
	if without, with := nodesToSolve(weights); 10*with > 9*without {
		t.Errorf("%d nodes with the networks, and %d without", with, without)
	}
}

func TestIntegersRateAsTheFloatsDo(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	examples := newSampler(rng, order.NewModel(new(order.Weights))).choices(1000)
	n := fit(rng, examples, 100)
	w := n.quantise()
	for _, m := range examples[0].moves {
		var a activity
		n.forward(&m, &a)
		rating := 0
		for unit := range frame.Units {
			sum := int(w.Bias[unit])
			for i, feature := range m.features {
				sum += int(w.In[i][unit]) * int(feature)
			}
			rating += int(w.Out[unit]) * max(sum, 0)
		}
		if got := float64(rating>>frame.RatingShift) / pointsPerLogit; math.Abs(got-float64(a.output)) > 0.1 {
			t.Errorf("the integers give %.2f, and the floats %.2f", got, a.output)
		}
	}
}
