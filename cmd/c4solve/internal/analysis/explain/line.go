package explain

import (
	"cmp"
	"context"
	"slices"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
)

// lineFinder plays a game to its end. Of the moves that keep the score, it chooses
// those that are easiest to follow.
type lineFinder struct {
	solver *solver.Solver
	// weak is set if only the outcome is known, and not how soon it comes.
	weak  bool
	steps []Step
}

// playOut adds the moves from a position with that score. If ctx ends, the line stays short.
func (f *lineFinder) playOut(ctx context.Context, p position.Position, score position.Score) error {
	for ; !p.Finished(); score = -score {
		move, err := f.choose(ctx, p, score)
		if err != nil {
			return err
		}
		f.steps = append(f.steps, newStep(p, move))
		p = play(p, move)
	}
	return nil
}

func (f *lineFinder) choose(ctx context.Context, p position.Position, score position.Score) (Cell, error) {
	if score > 0 {
		if move, found := forcedWin(p, f.movesToWin(p, score)); found {
			return move, nil
		}
	}
	moves := f.byPreference(p, safeMoves(p))
	switch {
	case len(moves) == 0:
		return f.lastMove(p), nil
	case len(moves) == 1:
		return moves[0], nil
	case f.weak && score < 0:
		return stubbornest(p, moves), nil
	case f.weak && score > 0:
		return f.anyWin(ctx, p)
	default:
		return f.firstThatKeeps(ctx, p, score, moves)
	}
}

// lastMove picks the move of a player who has no safe one: a block, as a person would
// try, or else the move under the oldest threat, which the line was played for.
func (f *lineFinder) lastMove(p position.Position) Cell {
	winner, moves := p.ToMove().Opponent(), playable(p)
	if threats := openThreats(p, winner); len(threats) > 0 {
		return threats[0]
	}
	for _, step := range f.steps {
		if i := slices.IndexFunc(moves, func(c Cell) bool { return isThreat(step.Before, winner, c.above()) }); i >= 0 {
			return moves[i]
		}
	}
	return moves[0]
}

// movesToWin returns how many moves a win by force may take, if it is to keep the score.
func (f *lineFinder) movesToWin(p position.Position, score position.Score) int {
	if f.weak {
		return longestForcedWin
	}
	return min(p.MovesToWin(score), longestForcedWin)
}

// byPreference sorts moves by their [lineFinder.appeal], and then from the centre out.
func (f *lineFinder) byPreference(p position.Position, moves []Cell) []Cell {
	appeal := map[Cell]int{}
	for _, move := range moves {
		appeal[move] = f.appeal(p, move)
	}
	offCentre := func(c Cell) int {
		twice := 2*c.Column - (p.Size().Width() - 1)
		return max(twice, -twice)
	}
	slices.SortStableFunc(moves, func(a, b Cell) int { return cmp.Or(appeal[b]-appeal[a], offCentre(a)-offCentre(b)) })
	return moves
}

// appeal rates how much a move helps a reader to see the plan.
func (f *lineFinder) appeal(p position.Position, move Cell) int {
	after := play(p, move)
	answersInColumn := len(f.steps) > 0 && f.steps[len(f.steps)-1].Cell.Column == move.Column
	four, _ := followUp(after)
	switch {
	case four != nil && answersInColumn:
		return 4
	case four != nil:
		return 3
	case len(openThreats(after, p.ToMove())) > 0: // It is blocked at once, which only distracts.
		return -1
	case len(newThreats(p, move)) > 0:
		return 2
	case answersInColumn:
		return 1
	default:
		return 0
	}
}

// firstThatKeeps tries moves in turn, of which one must keep the score.
func (f *lineFinder) firstThatKeeps(ctx context.Context, p position.Position, score position.Score, moves []Cell) (Cell, error) {
	known := solver.Analysis{Bounds: solver.Bounds{Lower: score, Upper: score}}
	last := len(moves) - 1
	for _, move := range moves[:last] {
		proven, err := f.solver.Deepen(ctx, p, solver.Query{}, solver.Scope{Known: &known, Columns: []int{move.Column}, BestOnly: true})
		if err != nil || slices.Contains(proven.Best, move.Column) {
			return move, err
		}
	}
	return moves[last], nil
}

// anyWin returns the winning move that is cheapest to prove, which tends to be the quickest.
func (f *lineFinder) anyWin(ctx context.Context, p position.Position) (Cell, error) {
	scope := solver.Scope{
		Known: &solver.Analysis{Bounds: solver.Bounds{Lower: 1, Upper: 1}},
		Watch: func(proven solver.Analysis) bool { return len(proven.Best) == 0 },
	}
	proven, err := f.solver.Deepen(ctx, p, solver.Query{Weak: true, CheapestFirst: true}, scope)
	if err != nil {
		return Cell{}, err
	}
	return landing(p, proven.Best[0]), nil
}

// stubbornest returns the first of some losing moves that allows no win by force, if one does.
func stubbornest(p position.Position, moves []Cell) Cell {
	for _, move := range moves {
		if _, found := forcedWin(play(p, move), longestForcedWin); !found {
			return move
		}
	}
	return moves[0]
}
