package solver

import (
	"context"

	"github.com/c4solve/c4solve/position"
)

// BestLine returns the columns of a perfect game from p to its end: the winner
// wins soonest and the loser holds out longest. If ctx ends first it returns
// the context's error together with the start of the line. The scores behind it
// are strong, whatever the query says.
func (s *Solver) BestLine(ctx context.Context, p position.Position, query Query) ([]int, error) {
	query.Weak = false
	if err := s.accept(p, query); err != nil {
		return nil, err
	}
	call := call{solver: s, query: query}
	defer call.end()

	solved, err := call.narrow(ctx, p, s.recall(p))
	if err != nil {
		return nil, err
	}
	var line []int
	for score := solved.Lower; !p.Finished(); score = -score {
		column, err := call.moveThatSecures(ctx, p, score)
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

// moveThatSecures returns a move that scores at least as much as an unfinished
// position is known to. A single question names it, as a rule.
func (c *call) moveThatSecures(ctx context.Context, p position.Position, score position.Score) (int, error) {
	if column := c.solver.recallMove(p, score); column != NoMove {
		return column, nil
	}
	if unknown, someKnown := c.solver.movesOutsideBook(p); someKnown && len(unknown) > 0 {
		return c.firstThatSecures(ctx, p, unknown, score)
	}
	result := c.solver.lookAhead(p)
	if score <= result.Upper {
		var err error
		if result, err = c.ask(ctx, p, result, score); err != nil {
			return NoMove, err
		}
	}
	if result.Lower < score {
		return NoMove, errContradiction
	}
	return result.Move, nil
}

// firstThatSecures tries moves in turn, of which one must secure the score. Unlike a
// question about p, it stays out of those that a book holds, which are the costly ones.
func (c *call) firstThatSecures(ctx context.Context, p position.Position, columns []int, score position.Score) (int, error) {
	last := len(columns) - 1
	for _, column := range columns[:last] {
		child, _ := p.Play(column)
		reply := c.solver.recall(child)
		if reply.Lower > -score {
			continue
		}
		reply, err := c.ask(ctx, child, reply, 1-score)
		if err != nil {
			return NoMove, err
		}
		if reply.Upper <= -score {
			return column, nil
		}
	}
	return columns[last], nil
}
