package solver

import (
	"context"

	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver/internal/frame"
)

// Solve returns the score of p. If ctx ends first it returns the context's
// error together with the bounds proven so far and a legal move.
func (s *Solver) Solve(ctx context.Context, p position.Position, query Query) (Result, error) {
	if err := s.enter(p); err != nil {
		return Result{Move: NoMove}, err
	}
	defer s.leave()
	result, err := s.narrow(ctx, p, s.recall(p), query)
	if result.Move == NoMove && !p.Finished() {
		result.Move = s.recallMove(p, result.Lower)
	}
	result.Bounds = query.report(result.Bounds)
	return result, err
}

// recall returns what is known of p without a search, in strong scores.
func (s *Solver) recall(p position.Position) Result {
	score, known := p.FinalScore()
	if !known && s.options.Book != nil {
		score, known = s.options.Book.Score(p)
	}
	if known {
		return Result{Bounds: Bounds{score, score}, Move: NoMove}
	}
	return s.lookAhead(p)
}

// recallMove returns a move that is known without a search to secure the score of
// an unfinished position, or NoMove.
func (s *Solver) recallMove(p position.Position, score position.Score) int {
	if near := s.lookAhead(p); near.Lower == score {
		return near.Move
	}
	for column, child := range p.Children {
		if s.recall(child).Upper == -score {
			return column
		}
	}
	return NoMove
}

// lookAhead returns what the next two moves prove of an unfinished position.
func (s *Solver) lookAhead(p position.Position) Result {
	winIn := func(moves int) position.Score { return max(p.Size().WinScore(p.Discs()+moves), 0) }
	switch root := frame.NewRoot(s.geometry, p); {
	case !root.Wins.IsZero():
		return Result{Bounds: Bounds{winIn(1), winIn(1)}, Move: s.centralColumn(p, root.Wins)}
	case !root.Moves.IsZero():
		return Result{Bounds: Bounds{-winIn(4), winIn(3)}, Move: s.centralColumn(p, root.Moves)}
	case !root.Blocks.IsZero():
		return Result{Bounds: Bounds{-winIn(2), -winIn(2)}, Move: s.centralColumn(p, root.Blocks)}
	default:
		return Result{Bounds: Bounds{-winIn(2), -winIn(2)}, Move: s.centralColumn(p, s.geometry.Cells)}
	}
}

// centralColumn returns the playable column nearest the centre that has one of the cells.
func (s *Solver) centralColumn(p position.Position, cells uint128.Uint128) int {
	width := p.Size().Width()
	for left := (width - 1) / 2; left >= 0; left-- {
		for _, column := range [...]int{left, width - 1 - left} {
			if p.CanPlay(column) && !cells.And(s.geometry.Column(column)).IsZero() {
				return column
			}
		}
	}
	return NoMove
}

// narrow searches p until the strong bounds in result answer the query.
func (s *Solver) narrow(ctx context.Context, p position.Position, result Result, query Query) (Result, error) {
	if _, answered := query.report(result.Bounds).Score(); answered {
		return result, nil
	}
	w, err := s.pool.acquire(ctx)
	if err != nil {
		return result, err
	}
	defer s.pool.release(w)

	root := frame.NewRoot(s.geometry, p)
	for {
		if query.Progress != nil {
			query.Progress(query.report(result.Bounds))
		}
		if _, answered := query.report(result.Bounds).Score(); answered {
			return result, nil
		}
		target := query.nextTarget(result.Bounds, p.Size().WinScore(p.Discs()+1))
		reply, err := w.lead(ctx, &root, target)
		result.Nodes += reply.nodes
		switch {
		case err != nil:
			return result, err
		case reply.column != NoMove:
			result.Lower, result.Move = target, reply.column
		default:
			result.Upper = target - 1
		}
	}
}

// nextTarget picks the next question for a position with open strong bounds, in
// which a win at once would score quickest.
//
// Even a weak query first tries the deadlines in the first half of what is left
// of the game. They cost little, and with no deadline the search for a short win
// can lose itself among the long ones.
func (q Query) nextTarget(b Bounds, quickest position.Score) position.Score {
	if target := b.split(); !q.Weak || 2*max(target, 1-target) > quickest+targetStep {
		return target
	}
	return q.report(b).split()
}

// targetStep is the most that one question moves a deadline by: six moves. Cost
// grows so fast with the deadline that the earlier questions add little.
const targetStep = 3

// split returns a target within open bounds.
//
// A target far from 0 is a near deadline, and so a cheap search. While the winner
// is unknown, the wider side moves towards 0. After that the questions step away
// from 0, because meeting a loose deadline is cheaper to prove than missing a tight one.
func (b Bounds) split() position.Score {
	switch {
	case b.Lower > 0:
		return b.Lower + 1
	case b.Upper < 0:
		return b.Upper
	case b.Upper > -b.Lower:
		return b.Upper + 1 - min(b.Upper/2+1, targetStep)
	default:
		return b.Lower + min(-b.Lower/2+1, targetStep)
	}
}
