// Package proof writes proofs of scores: small files that [checker.Verify] accepts
// without a search, and without trust in the solver.
//
// A proof is two strategies, one for each player. The prover runs the checker's own walk,
// asks the solver for a move wherever the checker will need one, and stores that move.
package proof

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/c4solve/c4solve/internal/sysmem"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/solver/proof/checker"
)

// Options say what to prove and how. The zero value proves the exact score.
type Options struct {
	// Weak proves only who wins.
	Weak bool
	// Small tries every good move and keeps the one with the smallest proof. It takes
	// about ten times as long, for a file a few times smaller.
	Small bool
	// Memory is the most that the proof's positions may take, in bytes, beside the
	// solver's tables. 0 means half of what those leave of the machine's.
	// A larger proof ends with [checker.ErrTooLarge].
	Memory int64
	// Progress, if not nil, is called now and then on the caller's goroutine.
	Progress func(stage Stage, positions uint64)
}

// Stage is a part of the work of [Prove].
type Stage string

// The stages, in order.
const (
	Solving  Stage = "solving"
	Proving  Stage = "proving"
	Checking Stage = "checking"
)

// Proof is a file that the checker has accepted.
type Proof struct {
	checker.Summary
	File []byte
}

// ErrWrongAnswer means that the solver gave an answer that cannot be proven.
var ErrWrongAnswer = errors.New("the solver gave a wrong answer, as it can with a wrong book or an inexact encoding")

// Prove proves the score of the position after the moves, whose columns count from 0.
// It checks the proof before it returns it. A new solver with one thread always gives
// the same file.
func Prove(ctx context.Context, s *solver.Solver, size position.Size, moves []int, options Options) (Proof, error) {
	root, err := position.FromMoves(size, moves...)
	if err != nil {
		return Proof{}, err
	}
	if options.Memory == 0 {
		options.Memory = (sysmem.Limit() - s.Setup().TableBytes) / 2
	}
	if options.Progress == nil {
		options.Progress = func(Stage, uint64) {}
	}

	options.Progress(Solving, 0)
	solved, err := s.Solve(ctx, root, solver.Query{Weak: options.Weak, ScoreOnly: true})
	if err != nil {
		return Proof{}, err
	}
	claim := checker.Claim{Width: size.Width(), Height: size.Height(), Moves: moves, Weak: options.Weak, Score: int(solved.Lower)}
	proof, err := proveClaim(ctx, s, root, claim, options)
	if failure, failed := errors.AsType[*checker.FalseError](err); failed {
		return Proof{}, fmt.Errorf("%w: it gave the score %d, but %w", ErrWrongAnswer, claim.Score, failure)
	}
	return proof, err
}

func proveClaim(ctx context.Context, s *solver.Solver, root position.Position, claim checker.Claim, options Options) (Proof, error) {
	walks, err := claim.Walks()
	if err != nil {
		return Proof{}, err
	}
	w := newWriter()
	for i, player := range []position.Player{root.ToMove(), root.ToMove().Opponent()} {
		p := prover{solver: s, root: root, player: player, options: options, walk: walks[i], writer: w}
		if err := p.run(ctx); err != nil {
			return Proof{}, err
		}
		walks[i].Remembered = nil // The checker needs that memory.
	}

	options.Progress(Checking, w.positions)
	file := w.file(claim)
	summary, err := checker.Verify(ctx, bytes.NewReader(file), options.Memory)
	if err != nil {
		return Proof{}, err
	}
	return Proof{summary, file}, nil
}
