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
// Of a lean book it checks the counts too, and samples all scores that no next ply proves.
// It returns a [*MismatchError] for the first fault. report is as for [Build].
func (b *Book) Verify(ctx context.Context, s *solver.Solver, sample Sample, report func(Progress)) error {
	leaves, err := b.checkPlies(ctx)
	if err != nil {
		return err
	}
	if b.lean != nil {
		return b.verifyLean(ctx, s, sample, report)
	}
	count, picks := sample.of(leaves)
	solved := func(leaf node, score position.Score) error { return b.expect(leaf, score, "a search gives") }
	work := search{solver: s, solved: solved, report: report, progress: Progress{Total: count}}
	return work.run(ctx, b.index.pickLeaves(func(int, node) bool { return picks() }))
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
		score := x.derive(n.Position, b.code) // The children have passed already.
		if n.Finished() {
			return b.expect(n, score, "the game has ended with")
		}
		return b.expect(n, score, "its next ply gives")
	})
	if err != nil {
		return 0, err
	}
	return leaves, x.checkFilled(0, b.code, reached)
}

// checkFilled checks that from the first slot on, no more have a code than were reached.
func (x *index) checkFilled(first int, codeAt func(slot int) code, reached int) error {
	filled := 0
	for slot := first; slot < x.slots(); slot++ {
		if codeAt(slot) != absent {
			filled++
		}
	}
	if filled != reached {
		return &MismatchError{x.root, fmt.Sprintf("the book has %d scores, but play reaches %d positions", filled, reached)}
	}
	return nil
}

func (b *Book) expect(n node, want position.Score, source string) error {
	if got, _ := b.Score(n.Position); got != want {
		return &MismatchError{n.Position, fmt.Sprintf("the book has score %d, but %s %d", got, source, want)}
	}
	return nil
}
