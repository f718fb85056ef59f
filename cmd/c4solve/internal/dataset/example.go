package dataset

import (
	"context"
	"slices"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/solver"
)

// Example is an unfinished position with its labels, for training.
type Example struct {
	analysis.Subject
	// Scores has each column's exact score, or [notation.Unplayable].
	Scores []position.Score
}

// Value returns the outcome for the side to move.
func (x Example) Value() position.Outcome { return slices.Max(x.Scores).Outcome() }

// Policy returns equal shares over the best columns.
func (x Example) Policy() []float32 {
	policy, best, count := make([]float32, len(x.Scores)), slices.Max(x.Scores), float32(0)
	for column, score := range x.Scores {
		if score == best {
			policy[column] = 1
			count++
		}
	}
	for column := range policy {
		policy[column] /= count
	}
	return policy
}

// Planes returns a 0 or 1 for each cell, top row first: the discs of the side to
// move, and then the other's.
func (x Example) Planes() []uint8 {
	p, size := x.Position, x.Position.Size()
	planes := make([]uint8, 2*size.Cells())
	for column := range size.Width() {
		for row := range p.ColumnHeight(column) {
			cell := (size.Height()-1-row)*size.Width() + column
			if p.At(column, row) != p.ToMove() {
				cell += size.Cells()
			}
			planes[cell] = 1
		}
	}
	return planes
}

// mirror returns the example flipped left to right.
func (x Example) mirror() Example {
	mirror := Example{x.Subject, slices.Clone(x.Scores)}
	slices.Reverse(mirror.Scores)
	mirror.Position, mirror.Moves = x.Position.Mirror(), make([]int, len(x.Moves))
	for i, column := range x.Moves {
		mirror.Moves[i] = len(x.Scores) - 1 - column
	}
	return mirror
}

// label scores every column of an unfinished position. known may be nil.
func label(ctx context.Context, e analysis.Engine, s analysis.Subject, o Options, known *solver.Analysis) (Example, error) {
	s.ZeroBased, s.Weak = o.ZeroBased, o.Weak
	proven, err := searchWithin(ctx, o.Timeout, s, func(ctx context.Context) (solver.Analysis, error) {
		return e.Solver.Deepen(ctx, s.Position, solver.Query{Weak: s.Weak}, solver.Scope{Known: known})
	})
	if err != nil {
		return Example{}, err
	}
	example := Example{s, slices.Repeat([]position.Score{notation.Unplayable}, len(proven.Columns))}
	for i, column := range proven.Columns {
		if column.Playable {
			example.Scores[i] = column.Lower
		}
	}
	return example, nil
}
