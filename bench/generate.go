package bench

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/c4solve/c4solve/internal/ordered"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/playout"
	"github.com/c4solve/c4solve/solver"
)

// [Generate] gives up after so many failures in a row.
const (
	maxRepeats = 20_000 // games that bring no new position
	maxMisfits = 2000   // positions that do not fit the recipe
)

// Limits of a [Recipe].
const (
	// maxCount keeps the set of positions that were seen to about a gigabyte.
	maxCount = 10_000_000
	// With more than maxEmptyCells, a position cannot be solved in any useful time
	// unless the search may give up after maxShortGame moves.
	maxEmptyCells = 54
	maxShortGame  = 28
)

// Range is the whole numbers from Min to Max, inclusive.
type Range struct{ Min, Max int }

// String returns "MIN-MAX", or one number if the two are equal.
func (r Range) String() string {
	if r.Min == r.Max {
		return fmt.Sprint(r.Min)
	}
	return fmt.Sprintf("%d-%d", r.Min, r.Max)
}

func (r Range) has(n int) bool { return r.Min <= n && n <= r.Max }

// Recipe says which positions to generate. It alone decides the result.
type Recipe struct {
	Size  position.Size
	Count int
	Discs Range
	// MovesLeft is the difficulty: the moves of both players until the game ends
	// under perfect play. The zero value allows any number.
	MovesLeft Range
	Seed      uint64
	// OnlyMove keeps just the puzzles: of several columns, exactly one keeps the best outcome.
	OnlyMove bool
}

// Generated is a position that fits a recipe. Its case has the exact score.
type Generated struct {
	Case
	Position position.Position
	// OnlyMove is the column that keeps the best outcome, under [Recipe.OnlyMove].
	OnlyMove int
}

// Generate passes emit the recipe's positions with their scores, in order. They
// come from random games in which no player could ever win in one move, and none
// equals or mirrors another. A larger count extends the same list.
//
// The solver must be for the recipe's size. If the positions run out, Generate
// fails after emitting those that it found.
func Generate(ctx context.Context, s *solver.Solver, recipe Recipe, emit func(Generated) error) error {
	recipe, err := recipe.resolve()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	enough := errors.New("enough positions")
	found, misfits := 0, 0
	collect := func(batch []*Generated) error {
		for _, c := range batch {
			if c == nil {
				misfits++
				if misfits == maxMisfits {
					return fmt.Errorf("found only %d of %d positions: the last %d with %v discs did not have %s",
						found, recipe.Count, maxMisfits, recipe.Discs, recipe.demand())
				}
				continue
			}
			if err := emit(*c); err != nil {
				return err
			}
			found, misfits = found+1, 0
			if found == recipe.Count {
				return enough
			}
		}
		return nil
	}
	err = ordered.Map(ctx, s.Setup().Threads,
		func(yield func(candidate) bool) { recipe.candidates(ctx, yield) },
		func(ctx context.Context, c candidate) (*Generated, error) { return recipe.solve(ctx, s, c) },
		collect)
	switch {
	case found == recipe.Count:
		return nil
	case err != nil:
		return err
	default:
		return fmt.Errorf("found only %d of %d positions: random games on %v reach no more with %v discs and %s",
			found, recipe.Count, recipe.Size, recipe.Discs, recipe.demand())
	}
}

// demand words what a solved position must have.
func (r Recipe) demand() string {
	if r.OnlyMove {
		return fmt.Sprintf("%v moves left with an only move", r.MovesLeft)
	}
	return fmt.Sprintf("%v moves left", r.MovesLeft)
}

// resolve refuses what plainly cannot be made, and drops the numbers of discs
// that leave too few cells for the moves.
func (r Recipe) resolve() (Recipe, error) {
	cells := r.Size.Cells()
	if r.MovesLeft == (Range{}) {
		r.MovesLeft = Range{1, cells}
	}
	switch {
	case r.Count < 1:
		return r, fmt.Errorf("the count must be at least 1, not %d", r.Count)
	case r.Count > maxCount:
		return r, fmt.Errorf("the count must be at most %d, not %d: every position is kept in memory, so that none repeats", maxCount, r.Count)
	case r.Discs.Min < 0 || r.Discs.Min > r.Discs.Max || r.Discs.Max >= cells:
		return r, fmt.Errorf("cannot have %v discs: an unfinished game on %v has 0 to %d", r.Discs, r.Size, cells-1)
	case r.MovesLeft.Min > cells-r.Discs.Min:
		return r, fmt.Errorf("cannot have %d moves left: %d discs on %v leave %d empty cells",
			r.MovesLeft.Min, r.Discs.Min, r.Size, cells-r.Discs.Min)
	case r.MovesLeft.Min < 1 || r.MovesLeft.Min > r.MovesLeft.Max:
		return r, fmt.Errorf("cannot have %v moves left: the range must rise from at least 1", r.MovesLeft)
	case r.MovesLeft.Max == 1 && r.Discs.Max < cells-1:
		return r, errors.New("cannot have 1 move left: positions with a win in one move are never generated")
	}
	r.Discs.Max = min(r.Discs.Max, cells-r.MovesLeft.Min)
	r.MovesLeft.Max = min(r.MovesLeft.Max, cells-r.Discs.Min)
	if cells-r.Discs.Min > maxEmptyCells && r.MovesLeft.Max > maxShortGame {
		return r, fmt.Errorf("cannot solve a game on %v with %d discs: ask for at least %d discs, or at most %d moves left",
			r.Size, r.Discs.Min, cells-maxEmptyCells, maxShortGame)
	}
	return r, nil
}

// candidate is a position that is yet to be solved.
type candidate struct {
	position position.Position
	moves    []int
}

// candidates yields the ends of the seed's games, without repeats or mirror
// images, until they run out or ctx ends.
func (r Recipe) candidates(ctx context.Context, yield func(candidate) bool) {
	rng := rand.New(rand.NewPCG(r.Seed, 0))
	seen := map[position.Position]bool{}
	for repeats := 0; repeats < maxRepeats && ctx.Err() == nil; repeats++ {
		p, moves, ok := playout.TryQuiet(rng, r.Size, r.Discs.Min+rng.IntN(r.Discs.Max-r.Discs.Min+1))
		if !ok || seen[p] || seen[p.Mirror()] {
			continue
		}
		seen[p], repeats = true, 0
		if !yield(candidate{p, moves}) {
			return
		}
	}
}

// solve returns the candidate with its score, or nil if it does not fit the recipe.
// The search stops as soon as it proves the wrong number of moves left.
func (r Recipe) solve(ctx context.Context, s *solver.Solver, c candidate) (*Generated, error) {
	search, stop := context.WithCancel(ctx)
	defer stop()
	result, err := s.Solve(search, c.position, solver.Query{Progress: func(b solver.Bounds) {
		if !r.mayFit(c.position, b) {
			stop()
		}
	}})
	switch {
	case err != nil && search.Err() == nil:
		return nil, err
	case err != nil || !r.mayFit(c.position, result.Bounds):
		return nil, ctx.Err()
	}
	found := &Generated{Case: Case{Moves: c.moves, Known: result.Bounds}, Position: c.position, OnlyMove: solver.NoMove}
	if r.OnlyMove {
		column, only, err := s.OnlyMove(ctx, c.position, result.Lower)
		if !only {
			return nil, err
		}
		found.OnlyMove = column
	}
	return found, nil
}

// mayFit reports whether any score within the bounds leaves the wanted moves.
func (r Recipe) mayFit(p position.Position, b solver.Bounds) bool {
	for score := b.Lower; score <= b.Upper; score++ {
		if r.MovesLeft.has(p.LastMove(score) - p.Discs()) {
			return true
		}
	}
	return false
}
