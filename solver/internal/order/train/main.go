// Train makes the networks of the learned order from a seed, and writes them to
// the folder above it. It is a module of its own so that users never download it.
//
// It starts with no networks. Each round searches random positions with the
// networks so far, tries every move at a sample of the nodes, and fits new networks
// to favour the moves that won in the fewest nodes.
package main

import (
	"encoding/binary"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"

	"github.com/c4solve/c4solve/solver/internal/order"
)

// The examples of each round, and how often a fit goes through them all.
var rounds = []int{20_000, 60_000, 160_000}

const epochs = 10

func main() {
	seed := flag.Uint64("seed", 1, "of the random positions and the first weights")
	output := flag.String("o", "../weights.bin", "the file to write")
	flag.Parse()
	if err := run(*seed, *output); err != nil {
		log.Fatal(err)
	}
}

func run(seed uint64, output string) error {
	weights, err := train(seed, rounds)
	if err != nil {
		return err
	}
	file, err := binary.Append(nil, binary.LittleEndian, weights)
	if err != nil {
		return err
	}
	return os.WriteFile(output, file, 0o644)
}

func train(seed uint64, rounds []int) (*order.Weights, error) {
	rng, weights := rand.New(rand.NewPCG(seed, 0)), new(order.Weights)
	var byRole [order.Roles][]example
	for round, count := range rounds {
		log.Printf("round %d of %d: %d examples", round+1, len(rounds), count)
		for _, e := range newSampler(rng, order.NewModel(weights)).choices(count) {
			byRole[e.role] = append(byRole[e.role], e)
		}
		for role, examples := range byRole {
			if weights[role] = fit(rng, examples, epochs*len(examples)/batchSize).quantise(); !weights[role].Fit() {
				return nil, fmt.Errorf("the network of role %d could overflow", role)
			}
		}
	}
	return weights, nil
}
