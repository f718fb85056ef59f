package arena

import (
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"time"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/dataset"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/playout"
)

const (
	// maxRepeatedOpenings is how many in a row show that all have been played.
	maxRepeatedOpenings = 1000
	// gameBytes is about the memory that a lost game takes until it is printed.
	gameBytes = 1000
)

// Match is a series of games from seeded openings. The agent plays each opening as
// Yellow and then as Red.
type Match struct {
	Agent Player
	// Opponent may be nil. The agent then meets the levels nearest to its own strength
	// or, in a match that cannot be rated, the medium level.
	Opponent Player
	Size     position.Size
	Games    int
	Seed     uint64
	// OpeningMoves is how many random moves begin a game.
	OpeningMoves int
	ZeroBased    bool
	// Timeout, unless 0, limits the solver's work on each position.
	Timeout time.Duration
}

// Play passes played each game as it ends, with the result so far. After an error, it
// returns the result of the games that were finished.
func (m Match) Play(ctx context.Context, e analysis.Engine, played func(Game, *MatchResult)) (*MatchResult, error) {
	result := &MatchResult{}
	if err := m.validate(); err != nil {
		return result, err
	}
	if m.Opponent == nil && !m.canBeRated() {
		m.Opponent = LevelPlayer(e, analysis.Medium, m.Timeout)
	}
	result.ChoseLevels = m.Opponent == nil

	levelRand := dataset.GameRand(m.Seed, 0) // Games count from 1, so none shares these numbers.
	for opening := range m.openings() {
		opponent := m.Opponent
		if result.ChoseLevels {
			opponent = LevelPlayer(e, result.byLevel.nextLevel(levelRand), 0)
		}
		for _, colour := range [...]position.Player{position.Yellow, position.Red} {
			if result.Games() >= m.Games {
				return result, nil
			}
			game := Game{Subject: opening, Number: result.Games() + 1, Colour: colour, Level: m.ratedLevel(opponent)}
			if err := game.play(ctx, e, m, opponent); err != nil {
				return result, err
			}
			result.add(game)
			played(game, result)
		}
	}
	return result, nil
}

func (m Match) validate() error {
	if most := m.Size.Cells() / 2; m.OpeningMoves < 0 || m.OpeningMoves > most {
		return fmt.Errorf("an opening on %v has 0 to %d moves, not %d", m.Size, most, m.OpeningMoves)
	}
	return dataset.CheckMemory(m.Games, "games", gameBytes)
}

// canBeRated reports whether the games are played as those that measured the ladder were.
func (m Match) canBeRated() bool {
	return m.Size == position.Standard() && m.OpeningMoves == LadderOpeningMoves && m.Timeout == 0
}

// ratedLevel returns the opponent's level if a game against it counts for a rating, and else "".
func (m Match) ratedLevel(opponent Player) analysis.Level {
	if player, isLevel := opponent.(levelPlayer); isLevel && player.timeout == 0 && m.canBeRated() {
		return player.level
	}
	return ""
}

// openings yields, without end, positions in which no one can win at once. None repeats
// or mirrors another until they run out.
func (m Match) openings() iter.Seq[analysis.Subject] {
	return func(yield func(analysis.Subject) bool) {
		rng, seen, repeats := rand.New(rand.NewPCG(m.Seed, 0)), &dataset.PositionSet{}, 0
		for {
			repeats++
			if repeats == maxRepeatedOpenings {
				seen = &dataset.PositionSet{}
			}
			p, moves := playout.Quiet(rng, m.Size, m.OpeningMoves)
			if !seen.Add(p) {
				continue
			}
			repeats = 0
			if !yield(analysis.Subject{Position: p, Moves: moves, ZeroBased: m.ZeroBased}) {
				return
			}
		}
	}
}
