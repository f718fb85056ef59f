// Package dataset samples positions from seeded games, and labels them for training.
package dataset

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"

	"github.com/c4solve/c4solve/internal/ordered"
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

// Mirror returns the example flipped left to right, and false if that is the same position.
func (x Example) Mirror() (Example, bool) {
	mirror := Example{x.Subject, slices.Clone(x.Scores)}
	slices.Reverse(mirror.Scores)
	mirror.Position, mirror.Moves = x.Position.Mirror(), make([]int, len(x.Moves))
	for i, column := range x.Moves {
		mirror.Moves[i] = len(x.Scores) - 1 - column
	}
	return mirror, mirror.Position != x.Position
}

// Label scores every column of a position. It refuses a finished game with
// [position.ErrGameOver], and running out of time is an error: a label is exact.
func Label(ctx context.Context, e analysis.Engine, s analysis.Subject) (Example, error) {
	if s.Position.Finished() {
		return Example{}, position.ErrGameOver
	}
	return label(ctx, e, s, nil)
}

func label(ctx context.Context, e analysis.Engine, s analysis.Subject, known *solver.Analysis) (Example, error) {
	proven, err := e.Solver.Deepen(ctx, s.Position, solver.Query{Weak: s.Weak}, solver.Scope{Known: known})
	if err != nil {
		return Example{}, err
	}
	example := Example{s, make([]position.Score, len(proven.Columns))}
	for i, column := range proven.Columns {
		if example.Scores[i] = column.Lower; !column.Playable {
			example.Scores[i] = notation.Unplayable
		}
	}
	return example, nil
}

// Dataset asks for labelled positions from seeded games.
type Dataset struct {
	Sampling
	Count int
	// ZeroBased and Weak are as in [Subject].
	ZeroBased, Weak bool
}

// Examples passes emit the new positions of one game after another, until it has
// passed the count. None equals or mirrors another, the threads make no
// difference, and a larger count extends the same list.
//
// A game gives every position from a random move on. Those share much of their
// search, and the random start evens the numbers of discs out: every game passes
// through the opening, and few reach the end.
func Examples(ctx context.Context, e analysis.Engine, d Dataset, emit func(game []Example) error) error {
	if err := d.validate(); err != nil {
		return err
	}
	var seen PositionSet
	enough := errors.New("enough positions")
	found, barren := 0, 0
	collect := func(games [][]Example) error {
		for _, game := range games {
			// An earlier game may have come to the same position in the meantime.
			game = slices.DeleteFunc(game, func(x Example) bool { return !seen.Add(x.Position) })
			if game = game[:min(len(game), d.Count-found)]; len(game) == 0 {
				if barren++; barren == maxBarrenGames {
					return fmt.Errorf("found only %d of %d: %w with %d to %d discs", found, d.Count, ErrNoMorePositions, d.MinDiscs, d.MaxDiscs)
				}
				continue
			}
			if err := emit(game); err != nil {
				return err
			}
			if found, barren = found+len(game), 0; found == d.Count {
				return enough
			}
		}
		return nil
	}
	numbers := func(yield func(int) bool) {
		for number := 0; yield(number); {
			number++
		}
	}
	play := func(ctx context.Context, number int) ([]Example, error) { return labelGame(ctx, e, d, number, &seen) }
	if err := ordered.Map(ctx, e.Solver.Setup().Threads, numbers, play, collect); found < d.Count {
		return err
	}
	return nil
}

// labelGame plays a game and labels the positions not seen before. It works from
// the last one back, since each one's score is that of the move before.
func labelGame(ctx context.Context, e analysis.Engine, d Dataset, number int, seen *PositionSet) ([]Example, error) {
	// Not the games of Sample, on which an agent that learnt from these is graded.
	rng := GameRand(d.Seed, -number-1)
	first := max(rng.IntN(d.MaxDiscs+1), d.MinDiscs)
	game, err := playOut(ctx, e, d.Sampling, d.MaxDiscs, rng)
	if err != nil {
		return nil, err
	}
	var examples []Example
	var known *solver.Analysis
	for _, s := range slices.Backward(game[min(first, len(game)):]) {
		if s.ZeroBased, s.Weak = d.ZeroBased, d.Weak; seen.has(s.Position) {
			known = nil
			continue
		}
		example, err := label(ctx, e, s, known)
		if err != nil {
			return nil, err
		}
		examples = append(examples, example)
		if score := -slices.Max(example.Scores); len(s.Moves) > 0 {
			known = s.KnownMove(s.Moves[len(s.Moves)-1], solver.Bounds{Lower: score, Upper: score})
		}
	}
	slices.Reverse(examples)
	return examples, nil
}

// Split deals examples to a training set and a test set.
type Split struct {
	// TestShare is the part, from 0 to 1, that the test set is to get.
	TestShare float64

	dealt, tested int
	inTest        map[position.Position]bool
}

// IsTest reports whether a game's examples go to the test set. They stay together,
// since the labels of one give away those of the next. A position that comes
// again, alone or mirrored, goes where it went before.
func (s *Split) IsTest(game []Example) bool {
	if s.TestShare == 0 {
		return false
	}
	if s.inTest == nil {
		s.inTest = map[position.Position]bool{}
	}
	first := game[0].Position
	s.dealt += len(game)
	isTest, repeated := s.inTest[first]
	if !repeated {
		isTest = float64(s.tested)+float64(len(game))/2 <= s.TestShare*float64(s.dealt)
		s.inTest[first], s.inTest[first.Mirror()] = isTest, isTest
	}
	if isTest {
		s.tested += len(game)
	}
	return isTest
}
