// Package verify looks for wrong scores in a book whose checksums are sound.
package verify

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/solver/book/internal/lean"
	"github.com/c4solve/c4solve/solver/book/internal/slots"
	"github.com/c4solve/c4solve/solver/book/internal/solving"
)

// MismatchError reports a book that passes its checksums and is wrong all the same.
type MismatchError struct {
	// Position is where the book is wrong.
	Position position.Position
	// Reason says how, as a sentence about that position.
	Reason string
}

func (e *MismatchError) Error() string { return e.Reason }

// Sample says which of a book's deepest positions a check solves again.
type Sample struct {
	// Count is how many. If the book has no more than that, all are solved.
	Count int
	// Seed picks them.
	Seed uint64
}

// Book is the scores of a book's file.
type Book struct {
	Full slots.Packed
	Lean *lean.Reader // nil unless the book is lean
}

// Verify is book.Book.Verify, which says what it checks.
func (b Book) Verify(ctx context.Context, s *solver.Solver, sample Sample, report func(solving.Progress)) error {
	leaves, err := b.checkPlies(ctx)
	if err != nil {
		return err
	}
	if b.Lean != nil {
		return b.verifyLean(ctx, s, sample, report)
	}
	count, picks := sample.of(leaves)
	solved := func(leaf slots.Node, score position.Score) error { return b.expect(leaf, score, "a search gives") }
	work := solving.Batch{Solver: s, Solved: solved, Report: report, Progress: solving.Progress{Total: count}}
	return work.Run(ctx, b.Full.PickLeaves(func(int, slots.Node) bool { return picks() }))
}

// of returns the size of the sample from that many positions, and a function that
// tells of each in turn whether it is picked. Every set is as likely.
func (s Sample) of(positions int) (count int, picks func() bool) {
	count = min(max(s.Count, 0), positions)
	rng, toPick := rand.New(rand.NewPCG(s.Seed, 0)), count
	return count, func() bool {
		picked := rng.IntN(positions) < toPick
		positions--
		if picked {
			toPick--
		}
		return picked
	}
}

// checkPlies checks the full plies, all but the scores of the leaves, and counts those.
func (b Book) checkPlies(ctx context.Context) (leaves int, err error) {
	x, reached := b.Full.Index, 0
	err = x.Walk(ctx, func(n slots.Node) error {
		reached++
		if _, ok := b.Full.Score(n.Slot); !ok {
			return &MismatchError{n.Position, "the book has no score"}
		}
		if x.IsLeaf(n.Position) {
			leaves++
			return nil
		}
		score := x.Derive(n.Position, b.Full.Code) // The children have passed already.
		if n.Finished() {
			return b.expect(n, score, "the game has ended with")
		}
		return b.expect(n, score, "its next ply gives")
	})
	if err != nil {
		return 0, err
	}
	return leaves, checkFilled(x, 0, b.Full.Code, reached)
}

// checkFilled checks that from the first slot on, no more have a code than were reached.
func checkFilled(x *slots.Index, first int, codeAt func(slot int) slots.Code, reached int) error {
	filled := 0
	for slot := first; slot < x.Slots(); slot++ {
		if codeAt(slot) != slots.Absent {
			filled++
		}
	}
	if filled != reached {
		return &MismatchError{x.Root, fmt.Sprintf("the book has %d scores, but play reaches %d positions", filled, reached)}
	}
	return nil
}

func (b Book) expect(n slots.Node, want position.Score, source string) error {
	if got, _ := b.Full.Score(n.Slot); got != want {
		return &MismatchError{n.Position, fmt.Sprintf("the book has score %d, but %s %d", got, source, want)}
	}
	return nil
}
