package dataset

import (
	"context"
	"iter"
	"math/rand/v2"
	"time"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/position"
)

// maxRandomMoves is the most that open a game. A level alone would play few lines.
const maxRandomMoves = 8

// Sampling says which positions to take from seeded games. It alone decides them.
type Sampling struct {
	Size  position.Size
	Count int
	Seed  uint64
	// MinDiscs and MaxDiscs bound the discs on the board, inclusive.
	MinDiscs, MaxDiscs int
	// Level plays both sides after a few random moves.
	Level analysis.Level
	// MoveTimeout, unless 0, limits each of the level's moves. Running out of time is an
	// [ErrTimeLimit], since a guessed move would differ from run to run.
	MoveTimeout time.Duration
}

// Sample yields the count of unfinished positions, one from each seeded game, unless an
// error ends it. None equals or mirrors another.
func Sample(ctx context.Context, e analysis.Engine, s Sampling) iter.Seq2[analysis.Subject, error] {
	return func(yield func(analysis.Subject, error) bool) {
		if err := s.sample(ctx, e, func(subject analysis.Subject) bool { return yield(subject, nil) }); err != nil {
			yield(analysis.Subject{}, err)
		}
	}
}

func (s Sampling) sample(ctx context.Context, e analysis.Engine, yield func(analysis.Subject) bool) error {
	if err := s.validate(seenBytes); err != nil {
		return err
	}
	var seen PositionSet
	supply := supply{Sampling: s}
	for number := 0; supply.missing() > 0; number++ {
		rng := GameRand(s.Seed, number)
		discs := s.MinDiscs + rng.IntN(s.MaxDiscs-s.MinDiscs+1)
		line, err := s.playOut(ctx, e, discs, rng)
		switch {
		case err != nil:
		case len(line) <= discs: // The game ended sooner.
			err = supply.addGame(0, 0)
		case !seen.Add(line[discs].Position):
			err = supply.addGame(1, 0)
		case yield(line[discs]):
			err = supply.addGame(1, 1)
		default:
			return nil
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// playOut plays a game until it has that many discs or ends, and returns its
// unfinished positions from the empty board on.
func (s Sampling) playOut(ctx context.Context, e analysis.Engine, discs int, rng *rand.Rand) ([]analysis.Subject, error) {
	line := []analysis.Subject{{Position: position.New(s.Size)}}
	randomMoves := rng.IntN(maxRandomMoves + 1)
	for len(line) <= discs {
		last, level := line[len(line)-1], s.Level
		if len(line) <= randomMoves {
			level = analysis.Random
		}
		choice, err := searchWithin(ctx, s.MoveTimeout, last, func(ctx context.Context) (analysis.Choice, error) {
			return e.Choose(ctx, analysis.Request{Subject: last}, level, rng)
		})
		if err != nil {
			return nil, err
		}
		next, err := last.After(choice.Column)
		if err != nil || next.Position.Finished() {
			return line, err
		}
		line = append(line, next)
	}
	return line, ctx.Err()
}

// GameRand returns the random numbers of one game, which no other game affects.
func GameRand(seed uint64, game int) *rand.Rand {
	// The generator's streams are alike where their seeds are, so these are stirred.
	const odd = 0x9e3779b97f4a7c15
	return rand.New(rand.NewPCG(seed*odd, uint64(game+1)*odd))
}
