package solver

import (
	"slices"

	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver/internal/frame"
)

// recall returns what is known of p without a search, in strong scores.
func (s *Solver) recall(p position.Position) Result {
	if score, known := s.lookUp(p); known {
		return Result{Bounds: Bounds{score, score}, Move: NoMove}
	}
	result := s.lookAhead(p)
	if s.options.Book == nil || result.Lower == result.Upper {
		return result
	}
	// A book that skips cheap positions may still hold their children.
	for column, child := range p.Children {
		if score, known := s.lookUp(child); known && -score > result.Lower {
			result.Lower, result.Move = -score, column
		}
	}
	return result
}

// lookUp returns the score of a finished game, or of a position in the book.
func (s *Solver) lookUp(p position.Position) (position.Score, bool) {
	score, known := p.FinalScore()
	if !known && s.options.Book != nil {
		return s.options.Book.Score(p)
	}
	return score, known
}

// recallMove returns a move that is known without a search to secure a score in
// an unfinished position, or NoMove.
func (s *Solver) recallMove(p position.Position, score position.Score) int {
	if near := s.lookAhead(p); near.Lower >= score {
		return near.Move
	}
	for column, child := range p.Children {
		reply, known := s.lookUp(child)
		if !known {
			reply = s.lookAhead(child).Upper
		}
		if -reply >= score {
			return column
		}
	}
	return NoMove
}

// movesOutsideBook returns the columns, from the centre out, that lead to positions
// whose score takes a search, and whether the book holds any of the others.
func (s *Solver) movesOutsideBook(p position.Position) (columns []int, someKnown bool) {
	for column, child := range p.Children {
		if _, known := s.lookUp(child); known {
			someKnown = true
		} else {
			columns = append(columns, column)
		}
	}
	offCentre := func(column int) int { return max(column, p.Size().Width()-1-column) }
	slices.SortStableFunc(columns, func(a, b int) int { return offCentre(a) - offCentre(b) })
	return columns, someKnown
}

// lookAhead returns what the next two moves prove of a position.
func (s *Solver) lookAhead(p position.Position) Result {
	if score, finished := p.FinalScore(); finished {
		return Result{Bounds: Bounds{score, score}, Move: NoMove}
	}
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
