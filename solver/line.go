package solver

import (
	"context"
	"errors"

	"github.com/c4solve/c4solve/position"
)

var errNoBestMove = errors.New("no move keeps the position's score: the book is wrong, or the encoding is not exact")

// BestLine returns the columns of a perfect game from p to its end: the winner
// wins soonest and the loser holds out longest. If ctx ends first it returns
// the context's error together with the start of the line.
func (s *Solver) BestLine(ctx context.Context, p position.Position) ([]int, error) {
	if err := s.enter(p); err != nil {
		return nil, err
	}
	defer s.leave()

	solved, err := s.narrow(ctx, p, s.recall(p), Query{})
	if err != nil {
		return nil, err
	}
	var line []int
	for score := solved.Lower; !p.Finished(); score = -score {
		column, err := s.moveThatScores(ctx, p, score)
		if err != nil {
			return line, err
		}
		if p, err = p.Play(column); err != nil {
			return line, err
		}
		line = append(line, column)
	}
	return line, nil
}

// moveThatScores returns a best move of an unfinished position whose score is known.
func (s *Solver) moveThatScores(ctx context.Context, p position.Position, score position.Score) (int, error) {
	if column := s.recallMove(p, score); column != NoMove {
		return column, nil
	}
	result := s.lookAhead(p)
	if result.Lower < score {
		// Bounds one apart leave a single question, whose answer names the move.
		var err error
		result.Bounds = Bounds{score - 1, min(score, result.Upper)}
		if result, err = s.narrow(ctx, p, result, Query{}); err != nil {
			return NoMove, err
		}
	}
	if result.Lower != score {
		return NoMove, errNoBestMove
	}
	return result.Move, nil
}
