// Train makes the small networks of the order and then the guide, from a seed. It is a
// module of its own so that users never download it.
//
// It starts with no networks. Each round searches random positions with the
// networks so far, tries every move at a sample of the nodes, and fits new networks
// to favour the moves that won in the fewest nodes. With the last of those it
// labels nodes far from their deadlines, and fits the guide to them.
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
var rounds = []int{20_000, 80_000, 500_000}

const epochs, guideEpochs = 10, 12

func main() {
	seed := flag.Uint64("seed", 1, "of the random positions and the first weights")
	labels := flag.String("labels", "", "a folder that keeps the guide's labels, so that a stopped run resumes. Empty it after a change to the search")
	flag.Parse()
	if err := run(*seed, *labels); err != nil {
		log.Fatal(err)
	}
}

func run(seed uint64, labelFolder string) error {
	weights, err := train(seed, rounds)
	if err != nil {
		return err
	}
	if err := writeWeights("../weights.bin", weights); err != nil {
		return err
	}

	labels, err := labelStore{labelFolder, seed, order.NewModel(weights)}.labels(labelKinds)
	if err != nil {
		return err
	}
	lessons := lessonsOf(labels)
	log.Printf("fitting the guide to %d labels", len(lessons))
	fit := fitGuide(rand.New(rand.NewPCG(seed, 0)), lessons, guideEpochs)
	log.Printf("its loss on them is %.4f", fit.meanLoss(lessons))
	return writeWeights("../../guide/weights.bin", fit.quantise())
}

func writeWeights(path string, weights any) error {
	file, err := binary.Append(nil, binary.LittleEndian, weights)
	if err != nil {
		return err
	}
	return os.WriteFile(path, file, 0o644)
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
			weights[role] = fit(rng, examples, epochs*len(examples)/batchSize).quantise()
			if !weights[role].Fit() {
				return nil, fmt.Errorf("the network of role %d could overflow", role)
			}
		}
	}
	return weights, nil
}
