// Package opponent chooses moves against the clock, at several strengths.
package opponent

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
)

// Level is a strength of play.
type Level string

// The levels, weakest first.
const (
	Easy    Level = "easy"
	Medium  Level = "medium"
	Hard    Level = "hard"
	Perfect Level = "perfect"
)

// horizon returns how many moves ahead, counting both sides, a level sees a
// game end. Errors that come of short sight look human; random ones do not.
func (l Level) horizon() int {
	switch l {
	case Easy:
		return 2
	case Medium:
		return 6
	case Hard:
		return 14
	default:
		return math.MaxInt
	}
}

// Survey returns what can be proven about each column of p within the budget,
// of which 0 means no limit. Every column gets a share of the time, so that
// on a board too large to solve, a hard one does not hide a quick win in another.
func Survey(ctx context.Context, engine *solver.Solver, p position.Position, budget time.Duration) ([]solver.Column, error) {
	columns := make([]solver.Column, p.Size().Width())
	var open []int
	for column := range p.Children {
		most := p.Size().WinScore(1)
		columns[column] = solver.Column{Bounds: solver.Bounds{Lower: -most, Upper: most}, Playable: true}
		open = append(open, column)
	}

	deadline := time.Now().Add(budget)
	// The second round hands the time that easy columns left to the hard ones.
	for range 2 {
		for i, column := range open {
			share := time.Duration(math.MaxInt64)
			if budget != 0 {
				share = time.Until(deadline) / time.Duration(len(open)-i)
			}
			if err := tighten(ctx, engine, p, column, share, &columns[column].Bounds); err != nil {
				return nil, err
			}
		}
		open = slices.DeleteFunc(open, func(column int) bool { return columns[column].Lower == columns[column].Upper })
	}
	return columns, nil
}

// tighten narrows a column's bounds by searching it for a while.
func tighten(ctx context.Context, engine *solver.Solver, p position.Position, column int, limit time.Duration, bounds *solver.Bounds) error {
	child, err := p.Play(column)
	if err != nil {
		return err
	}
	// A win at the next move must be seen however short the time is.
	for _, reply := range child.Children {
		if score, _ := reply.FinalScore(); score < 0 {
			*bounds = solver.Bounds{Lower: score, Upper: score}
			return nil
		}
	}
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	result, err := engine.Solve(limited, child, solver.Query{})
	if err != nil && !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	bounds.Lower, bounds.Upper = max(bounds.Lower, -result.Upper), min(bounds.Upper, -result.Lower)
	return ctx.Err()
}

// Best returns, left to right, the columns of an unfinished position that look
// best to a level. Columns is its [Survey].
func (l Level) Best(p position.Position, columns []solver.Column) []int {
	var best []int
	for column := range p.Children {
		order := 1
		if len(best) > 0 {
			order = cmp.Compare(l.worth(p, columns[column].Bounds), l.worth(p, columns[best[0]].Bounds))
		}
		if order > 0 {
			best = nil
		}
		if order >= 0 {
			best = append(best, column)
		}
	}
	return best
}

// worth returns the score that a level sees in a move: 0 if it sees no end.
func (l Level) worth(p position.Position, bounds solver.Bounds) float64 {
	var proven position.Score
	switch {
	case bounds.Lower > 0:
		proven = bounds.Lower
	case bounds.Upper < 0:
		proven = bounds.Upper
	case bounds.Lower == 0 && l == Perfect:
		return 0.5 // A sure draw is better than a move that may lose.
	}
	if p.LastMove(proven)-p.Discs() > l.horizon() {
		return 0
	}
	return float64(proven)
}

// Choose returns one of the [Level.Best] columns at random, leaning heavily to
// cells that lie in many lines of four.
func (l Level) Choose(p position.Position, columns []solver.Column, rng *rand.Rand) int {
	chosen, total := solver.NoMove, 0.0
	for _, column := range l.Best(p, columns) {
		weight := math.Pow(float64(linesThrough(p.Size(), column, p.ColumnHeight(column))), 3)
		if total += weight; rng.Float64()*total < weight {
			chosen = column
		}
	}
	return chosen
}

// linesThrough counts the lines of four that hold a cell.
func linesThrough(size position.Size, column, row int) (lines int) {
	onBoard := func(column, row int) bool {
		return column >= 0 && column < size.Width() && row >= 0 && row < size.Height()
	}
	for _, step := range [...]struct{ right, up int }{{1, 0}, {0, 1}, {1, 1}, {1, -1}} {
		for first := -3; first <= 0; first++ {
			last := first + 3
			if onBoard(column+first*step.right, row+first*step.up) && onBoard(column+last*step.right, row+last*step.up) {
				lines++
			}
		}
	}
	return lines
}
