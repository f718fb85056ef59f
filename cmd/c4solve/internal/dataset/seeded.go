package dataset

import (
	"context"
	"errors"
	"slices"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/internal/ordered"
	"github.com/c4solve/c4solve/solver"
)

// errEnough stops the games once the count is reached.
var errEnough = errors.New("enough positions")

// labelledGame is what one game gives to a data set.
type labelledGame struct {
	// examples leave out the positions that were known to be repeats, and offered counts those too.
	examples []Example
	offered  int
}

// labelGames passes emit the new positions of one game after another, until it has
// passed the count.
//
// A game gives every position from a random move on. Those share much of their
// search, and the random start evens the numbers of discs out: every game passes
// through the opening, and few reach the end.
func labelGames(ctx context.Context, e analysis.Engine, s Sampling, o Options, emit func(game []Example) error) error {
	var seen PositionSet
	supply := supply{Sampling: s}
	collect := func(games []labelledGame) error {
		for _, game := range games {
			// An earlier game may have come to the same position in the meantime.
			fresh := slices.DeleteFunc(game.examples, func(x Example) bool { return !seen.Add(x.Position) })
			fresh = fresh[:min(len(fresh), supply.missing())]
			if err := emit(fresh); err != nil {
				return err
			}
			if err := supply.addGame(game.offered, len(fresh)); err != nil {
				return err
			}
			if supply.missing() == 0 {
				return errEnough
			}
		}
		return nil
	}
	numbers := func(yield func(int) bool) {
		for number := 0; yield(number); {
			number++
		}
	}
	play := func(ctx context.Context, number int) (labelledGame, error) {
		return labelGame(ctx, e, s, o, number, &seen)
	}
	if err := ordered.Map(ctx, e.Solver.Setup().Threads, numbers, play, collect); !errors.Is(err, errEnough) {
		return err
	}
	return nil
}

// labelGame plays a game and labels the positions not seen before. It works from
// the last one back, since each one's score is that of the move before.
func labelGame(ctx context.Context, e analysis.Engine, s Sampling, o Options, number int, seen *PositionSet) (labelledGame, error) {
	// Negative numbers keep these games apart from those of Sample, on which an agent is graded.
	rng := GameRand(s.Seed, -number-1)
	first := max(rng.IntN(s.MaxDiscs+1), s.MinDiscs)
	line, err := s.playOut(ctx, e, s.MaxDiscs, rng)
	if err != nil {
		return labelledGame{}, err
	}
	line = line[min(first, len(line)):]

	game := labelledGame{offered: len(line)}
	var known *solver.Analysis
	for _, subject := range slices.Backward(line) {
		if seen.has(subject.Position) {
			known = nil
			continue
		}
		example, err := label(ctx, e, subject, o, known)
		if err != nil {
			return labelledGame{}, err
		}
		game.examples = append(game.examples, example)
		if moves := subject.Moves; len(moves) > 0 {
			score := -slices.Max(example.Scores)
			known = subject.KnownMove(moves[len(moves)-1], solver.Bounds{Lower: score, Upper: score})
		}
	}
	slices.Reverse(game.examples)
	return game, nil
}
