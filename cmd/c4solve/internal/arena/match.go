package arena

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/dataset"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/playout"
	"github.com/c4solve/c4solve/solver"
)

// maxRepeatedOpenings is how many in a row show that all have been played.
const maxRepeatedOpenings = 1000

// Match is a series of games between two players, from seeded openings. The agent
// plays each opening as Yellow and then as Red.
type Match struct {
	Agent, Opponent Player
	Size            position.Size
	Games           int
	Seed            uint64
	// OpeningMoves is how many random moves begin a game.
	OpeningMoves int
	ZeroBased    bool
	// Timeout, unless 0, limits the work on each position of a lost game.
	Timeout time.Duration
}

// Played is one game of a match.
type Played struct {
	// Subject is where the game ended.
	analysis.Subject
	// Number counts from 1.
	Number int
	// Colour and Outcome are the agent's.
	Colour  position.Player
	Outcome position.Outcome
	// Fault, if not nil, is why the loser forfeited.
	Fault *Fault
	// Turn says where a game that the agent lost on the board turned.
	Turn Turn
}

// Turn is where a lost game turned.
type Turn struct {
	// Move is the agent's last blunder, with weak scores, or nil if none is proven.
	*analysis.Move
	// FromOpening is set if the agent was lost before its first move.
	FromOpening bool
}

// PlayMatch passes emit each game as it ends.
func PlayMatch(ctx context.Context, e analysis.Engine, m Match, emit func(Played)) error {
	if most := m.Size.Cells() / 2; m.OpeningMoves < 0 || m.OpeningMoves > most {
		return fmt.Errorf("an opening on %v has 0 to %d moves, not %d", m.Size, most, m.OpeningMoves)
	}
	number := 0
	for opening := range m.openings() {
		for _, colour := range [...]position.Player{position.Yellow, position.Red} {
			if number++; number > m.Games {
				return nil
			}
			game, err := playGame(ctx, e, m, Played{Subject: opening, Number: number, Colour: colour})
			if err != nil {
				return err
			}
			emit(game)
		}
	}
	return nil
}

// openings yields quiet positions without end. None repeats or mirrors another
// until they run out.
func (m Match) openings() iter.Seq[analysis.Subject] {
	return func(yield func(analysis.Subject) bool) {
		rng, seen := rand.New(rand.NewPCG(m.Seed, 0)), &dataset.PositionSet{}
		for repeats := 0; ; repeats++ {
			if repeats == maxRepeatedOpenings {
				seen = &dataset.PositionSet{}
			}
			opening := analysis.Subject{ZeroBased: m.ZeroBased}
			if opening.Position, opening.Moves = playout.Quiet(rng, m.Size, m.OpeningMoves); seen.Add(opening.Position) {
				if repeats = 0; !yield(opening) {
					return
				}
			}
		}
	}
}

// playGame plays on from the game's opening.
func playGame(ctx context.Context, e analysis.Engine, m Match, game Played) (Played, error) {
	rng, loser := dataset.GameRand(m.Seed, game.Number), position.Nobody
	var agentMoves []analysis.Move
	for !game.Position.Finished() {
		mover, player := game.Position.ToMove(), m.Opponent
		if mover == game.Colour {
			player = m.Agent
		}
		column, err := player.Move(ctx, game.Subject, rng)
		if errors.As(err, &game.Fault) {
			loser = mover
			break
		}
		if mover == game.Colour {
			agentMoves = append(agentMoves, analysis.Move{Subject: game.Subject, Column: column})
		}
		if err == nil {
			game.Subject, err = game.After(column)
		}
		if err != nil {
			return game, err
		}
		loser = game.Position.Winner().Opponent()
	}

	var err error
	switch loser {
	case game.Colour:
		if game.Outcome = position.Loss; game.Fault == nil {
			game.Turn, err = findTurn(ctx, e, agentMoves, m.Timeout)
		}
	case game.Colour.Opponent():
		game.Outcome = position.Win
	default:
		game.Outcome = position.Draw
	}
	return game, err
}

// findTurn looks back through the loser's moves for the last that was made in a
// position not yet lost. It is a review's turning point, at a fraction of the cost.
func findTurn(ctx context.Context, e analysis.Engine, moves []analysis.Move, timeout time.Duration) (Turn, error) {
	lost := solver.Bounds{Lower: -1, Upper: -1}
	for _, made := range slices.Backward(moves) {
		r, column := analysis.Request{Subject: made.Subject, Timeout: timeout}, made.Column
		r.Weak = true
		known := r.KnownMove(column, lost)
		known.Upper = 1
		proven, err := e.Prove(ctx, r, solver.Scope{Known: known, BestOnly: true})
		switch {
		case err == nil && proven.Lower >= 0:
			move := r.JudgeBy(proven, column)
			return Turn{Move: &move}, nil
		case err != nil || proven.Bounds != lost:
			return Turn{}, err
		}
	}
	return Turn{FromOpening: true}, nil
}
