package solver

import (
	"context"

	"github.com/c4solve/c4solve/position"
)

// Reach asks one question: does the mover of p score at least the target? It returns a
// column that does, or [NoMove] if none does or the game is over. It searches even where
// the book knows the score, since a move that a search finds tends to have a short proof.
func (s *Solver) Reach(ctx context.Context, p position.Position, target position.Score) (int, error) {
	if err := s.accept(p, Query{}); err != nil {
		return NoMove, err
	}
	call := call{solver: s}
	defer call.end()

	result := s.lookAhead(p)
	var err error
	if result.Lower < target && target <= result.Upper {
		result, err = call.ask(ctx, p, result, target)
	}
	if result.Lower < target {
		return NoMove, err
	}
	return result.Move, nil
}
