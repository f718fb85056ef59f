package build

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver/book/internal/bookfile"
	"github.com/c4solve/c4solve/solver/book/internal/slots"
	"github.com/c4solve/c4solve/solver/book/internal/solving"
	"github.com/c4solve/c4solve/solver/book/internal/spec"
)

// Estimate is what a build would cost.
type Estimate struct {
	// Positions is how many it has to solve, and Sampled how many of those were solved.
	Positions, Sampled int
	// Nodes and CoreHours are those of the sample, scaled up.
	Nodes, CoreHours float64
	// Bytes is the exact length of the file, if the plan is not lean.
	Bytes int64
}

// neighbours is how many positions in a row a sample takes. A build solves them in that
// order, and each finds in the table much of what those before it proved.
const neighbours = 8

// Estimate solves that many of a plan's positions, and saves nothing.
func (settings Settings) Estimate(ctx context.Context, plan spec.Plan, sample int) (Estimate, error) {
	plan, err := settings.accept(plan)
	if err != nil {
		return Estimate{}, err
	}
	index := slots.NewIndex(plan.Root, plan.Depth)
	leaves, err := index.CountLeaves(ctx)
	if err != nil {
		return Estimate{}, err
	}
	var e Estimate
	for number := range leaves {
		if plan.Owns(number, leaves) {
			e.Positions++
		}
	}
	e.Bytes = int64(bookfile.HeaderLength + slots.PackedLength(index) + bookfile.ChecksumLength)
	if plan.Shards > 0 {
		e.Bytes = int64(bookfile.HeaderLength + e.Positions*slots.EntryLength + bookfile.ChecksumLength)
	}

	picked, owned := pickRuns(e.Positions, sample), 0
	var chosen []slots.Node
	_, err = index.WalkLeaves(ctx, func(number int, leaf slots.Node) error {
		if plan.Owns(number, leaves) {
			if picked[owned] {
				chosen = append(chosen, leaf)
			}
			owned++
		}
		return nil
	})
	if err != nil || len(chosen) == 0 {
		return e, err
	}

	s := settings.Solver
	discard := func(slots.Node, position.Score) error { return nil }
	work := solving.Batch{Solver: s, Solved: discard, Report: settings.Report, Progress: solving.Progress{Total: len(chosen)}}
	started, nodesBefore := time.Now(), s.Stats().Nodes
	if err := work.Run(ctx, slots.Listed(chosen)); err != nil {
		return Estimate{}, err
	}
	scale := float64(e.Positions) / float64(len(chosen))
	e.Sampled, e.Nodes = len(chosen), scale*float64(s.Stats().Nodes-nodesBefore)
	e.CoreHours = scale * time.Since(started).Hours() * float64(s.Setup().Threads)
	return e, nil
}

// pickRuns picks count of the numbers below total, or all if there are no more. They come
// in runs of neighbours, one from each equal part of the whole.
func pickRuns(total, count int) map[int]bool {
	count = min(count, total)
	random, picked := rand.New(rand.NewPCG(1, 0)), map[int]bool{}
	for taken := 0; taken < count; taken += neighbours {
		length := min(neighbours, count-taken)
		from, to := taken*total/count, (taken+length)*total/count
		first := from + random.IntN(to-from-length+1)
		for i := range length {
			picked[first+i] = true
		}
	}
	return picked
}
