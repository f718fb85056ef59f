package dataset

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"sync"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"

	"github.com/c4solve/c4solve/position"
)

const (
	// maxBarrenGames is how many games in a row may bring no new position.
	maxBarrenGames = 20_000
	// maxRandomMoves is the most that open a game: a level alone plays few lines.
	maxRandomMoves = 8
	// quickEmptyCells is how many any board may have and still be analysed in a moment.
	quickEmptyCells = 30
)

// ErrNoMorePositions ends a sample whose games only repeat themselves.
var ErrNoMorePositions = errors.New("the games reach no more positions")

// QuickDiscs returns the fewest discs with which positions are quick to analyse.
// The standard board has its book for the opening.
func QuickDiscs(size position.Size) int {
	if size == position.Standard() {
		return 0
	}
	return max(size.Cells()-quickEmptyCells, 0)
}

// Sampling says which positions to sample. It alone decides them.
type Sampling struct {
	Size position.Size
	Seed uint64
	// MinDiscs and MaxDiscs bound the discs on the board, inclusive.
	MinDiscs, MaxDiscs int
	// Level plays both sides after a few random moves, with no time limit.
	Level analysis.Level
}

func (s Sampling) validate() error {
	if s.MinDiscs < 0 || s.MinDiscs > s.MaxDiscs || s.MaxDiscs >= s.Size.Cells() {
		return fmt.Errorf("cannot have %d to %d discs: an unfinished game on %v has 0 to %d", s.MinDiscs, s.MaxDiscs, s.Size, s.Size.Cells()-1)
	}
	return nil
}

// Sample yields unfinished positions, one from each seeded game, until the caller
// has enough or an error ends it. None equals or mirrors another.
func Sample(ctx context.Context, e analysis.Engine, s Sampling) iter.Seq2[analysis.Subject, error] {
	return func(yield func(analysis.Subject, error) bool) {
		if err := s.validate(); err != nil {
			yield(analysis.Subject{}, err)
			return
		}
		var seen PositionSet
		for number, barren := 0, 0; barren < maxBarrenGames; number, barren = number+1, barren+1 {
			rng := GameRand(s.Seed, number)
			discs := s.MinDiscs + rng.IntN(s.MaxDiscs-s.MinDiscs+1)
			game, err := playOut(ctx, e, s, discs, rng)
			if err != nil {
				yield(analysis.Subject{}, err)
				return
			}
			if last := game[len(game)-1]; len(game) > discs && seen.Add(last.Position) {
				if barren = 0; !yield(last, nil) {
					return
				}
			}
		}
		yield(analysis.Subject{}, ErrNoMorePositions)
	}
}

// playOut plays a game until it has that many discs or ends, and returns its
// unfinished positions from the empty board on.
func playOut(ctx context.Context, e analysis.Engine, s Sampling, discs int, rng *rand.Rand) ([]analysis.Subject, error) {
	game := []analysis.Subject{{Position: position.New(s.Size)}}
	for randomMoves := rng.IntN(maxRandomMoves + 1); len(game) <= discs; {
		last, level := game[len(game)-1], s.Level
		if len(game) <= randomMoves {
			level = analysis.Random
		}
		choice, err := e.Choose(ctx, analysis.Request{Subject: last}, level, rng)
		if err == nil {
			last, err = last.After(choice.Column)
		}
		if err != nil || last.Position.Finished() {
			return game, err
		}
		game = append(game, last)
	}
	return game, ctx.Err()
}

// PositionSet holds positions up to mirroring. One goroutine may add while others look.
type PositionSet struct {
	mu   sync.Mutex
	held map[position.Position]bool
}

func (s *PositionSet) has(p position.Position) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.held[p] || s.held[p.Mirror()]
}

// Add reports whether the position is new.
func (s *PositionSet) Add(p position.Position) bool {
	if s.has(p) {
		return false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.held == nil {
		s.held = map[position.Position]bool{}
	}
	s.held[p] = true
	return true
}

// GameRand returns the random numbers of one game, which no other game affects.
func GameRand(seed uint64, game int) *rand.Rand {
	// The generator's streams are alike where their seeds are, so these are stirred.
	const odd = 0x9e3779b97f4a7c15
	return rand.New(rand.NewPCG(seed*odd, uint64(game+1)*odd))
}
