package book

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
)

// MismatchError reports a book that passes its checksums and is wrong all the same.
type MismatchError struct {
	// Position is where the book is wrong.
	Position position.Position
	// Reason says how, as a sentence about that position.
	Reason string
}

func (e *MismatchError) Error() string { return e.Reason }

// Sample says which of a book's deepest positions [Book.Verify] solves again.
type Sample struct {
	// Count is how many. If the book has no more than that, all are solved.
	Count int
	// Seed picks them.
	Seed uint64
}

// Verify checks that the book holds exactly the positions that legal play reaches,
// and that each score follows from the rules or from the next ply. That leaves the
// deepest ply, of which it solves a sample with a solver that must not use the book.
// It returns a [*MismatchError] for the first fault. report is as for [Build].
func (b *Book) Verify(ctx context.Context, s *solver.Solver, sample Sample, report func(Progress)) error {
	leaves, err := b.checkPlies(ctx)
	if err != nil {
		return err
	}
	count := min(max(sample.Count, 0), leaves)
	rng, toPick := rand.New(rand.NewPCG(sample.Seed, 0)), count
	wanted := func(number int, _ node) bool {
		picked := rng.IntN(leaves-number) < toPick // Every set of leaves is as likely.
		if picked {
			toPick--
		}
		return picked
	}
	solved := func(leaf node, score position.Score) error { return b.expect(leaf, score, "a search gives") }
	return search{s, wanted, solved, report}.run(ctx, b.index, Progress{Total: count})
}

// checkPlies checks all but the scores of the leaves, and counts those.
func (b *Book) checkPlies(ctx context.Context) (leaves int, err error) {
	x, reached := b.index, 0
	err = x.walk(ctx, func(n node) error {
		reached++
		if _, ok := b.Score(n.Position); !ok {
			return &MismatchError{n.Position, "the book has no score"}
		}
		if x.isLeaf(n.Position) {
			leaves++
			return nil
		}
		score, _ := x.derive(n.Position, b.code) // The children have passed already.
		if n.Finished() {
			return b.expect(n, score, "the game has ended with")
		}
		return b.expect(n, score, "its next ply gives")
	})
	if err != nil {
		return 0, err
	}
	filled := 0
	for slot := range x.slots() {
		if b.code(slot) != absent {
			filled++
		}
	}
	if filled != reached {
		return 0, &MismatchError{x.root, fmt.Sprintf("the book has %d scores, but play reaches %d positions", filled, reached)}
	}
	return leaves, nil
}

func (b *Book) expect(n node, want position.Score, source string) error {
	if got, _ := b.Score(n.Position); got != want {
		return &MismatchError{n.Position, fmt.Sprintf("the book has score %d, but %s %d", got, source, want)}
	}
	return nil
}
