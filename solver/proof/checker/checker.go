// Package checker verifies proofs of Connect Four scores. It imports only the standard
// library, shares nothing with the solver, and does not search.
//
// The format is in docs/formats/proof.md. To trust a verdict, read these files:
//
//	cells.go, game.go   the rules of the game
//	rules.go            the two static rules that end a line of play early
//	walk.go, claim.go   the walk over every move of the opponent's, and what it proves
//	checker.go          that a file is accepted only if both of its walks are
//
// The others only read the file, or propose moves and pairings that those then check.
package checker

import (
	"context"
	"errors"
	"fmt"
	"io"
)

// BytesPerPosition is the most memory that a walk takes for each position.
const BytesPerPosition = 100

// Summary describes a proof.
type Summary struct {
	Claim
	// Positions counts those in which every move of the opponent's is tried.
	Positions uint64
	// Bytes is the length of the file.
	Bytes int
}

// ErrTooLarge refuses a proof with more positions than the memory allows.
var ErrTooLarge = errors.New("the proof would not fit in memory")

var errUnused = errors.New("it has positions or moves that its proof does not use")

// Verify reads a proof and checks it. The claim in the summary is true if the error is nil.
// A [FalseError] says where a proof fails, and comes with the summary. Any other error
// means that the file could not be read, or that ctx ended.
//
// Any file is safe to give it. Its time and memory are in proportion to the positions
// that the file declares, and it refuses at once more of them than fit in memory bytes.
func Verify(ctx context.Context, file io.Reader, memory int64) (Summary, error) {
	summary, code, err := read(file)
	if err != nil {
		return Summary{}, err
	}
	walks, err := summary.Walks()
	if err != nil {
		return Summary{}, err
	}
	if most := uint64(max(memory, 0)) / BytesPerPosition; summary.Positions > most {
		return summary, fmt.Errorf("%w: it has %d positions, and there is room for %d", ErrTooLarge, summary.Positions, most)
	}

	moves, positionsLeft := decoder{code: code, span: 1}, summary.Positions
	for _, w := range walks {
		model := NewModel(w)
		w.Choose = func(choices []Choice) (int, error) {
			weights, total := model.Predict(choices)
			chosen, found := moves.decode(weights, total)
			if !found {
				return 0, w.Fail("the proof has no move here")
			}
			model.Learn(choices, chosen, total)
			return chosen, nil
		}
		w.Enter = func(Key) error {
			if positionsLeft == 0 {
				return w.Fail("the proof has used up its positions")
			}
			positionsLeft--
			return ctx.Err()
		}
		if err := w.Run(); err != nil {
			return summary, err
		}
	}
	if positionsLeft > 0 || len(moves.code) > 0 {
		return summary, errUnused
	}
	return summary, nil
}
