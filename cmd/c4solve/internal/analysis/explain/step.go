package explain

import (
	"slices"

	"github.com/c4solve/c4solve/position"
)

// StepKind says how much choice the player of a move had.
type StepKind string

// The kinds of step. A move is safe unless it lets the opponent win with the next.
const (
	Free  StepKind = "free"  // another move is safe
	Block StepKind = "block" // the one safe move, which takes the opponent's threat
	Only  StepKind = "only"  // the one safe move, with no threat to take
	Lost  StepKind = "lost"  // no move is safe
	Wins  StepKind = "four"  // it completes a four
)

// Step is a move of a line.
type Step struct {
	// Before is the position in which the disc is dropped into Cell.
	Before position.Position
	Cell   Cell
	Kind   StepKind
}

func newStep(p position.Position, move Cell) Step {
	step, safe := Step{p, move, Free}, safeMoves(p)
	switch wins := openThreats(p, p.ToMove()); {
	case slices.Contains(wins, move):
		step.Kind = Wins
	case len(wins) > 0: // It passes over a win.
	case len(safe) == 0:
		step.Kind = Lost
	case !slices.Equal(safe, []Cell{move}):
	case isThreat(p, p.ToMove().Opponent(), move):
		step.Kind = Block
	default:
		step.Kind = Only
	}
	return step
}

// Player returns who makes the move.
func (s Step) Player() position.Player { return s.Before.ToMove() }

// Number returns the move's number in the game, from 1.
func (s Step) Number() int { return s.Before.Discs() + 1 }

// After returns the position that the move leads to.
func (s Step) After() position.Position { return play(s.Before, s.Cell) }

// Forced reports whether the move is the only safe one.
func (s Step) Forced() bool { return s.Kind == Block || s.Kind == Only }

// givesUpThreat reports whether every safe move lies under a threat of the player's own,
// and the opponent can safely block the one that this move opens.
func (s Step) givesUpThreat() bool {
	if s.Kind != Free && s.Kind != Only || len(openThreats(s.Before, s.Player())) > 0 {
		return false
	}
	safe := safeMoves(s.Before)
	waits := func(c Cell) bool { return !isThreat(s.Before, s.Player(), c.above()) }
	return slices.Contains(safe, s.Cell) && !slices.ContainsFunc(safe, waits) && len(safeMoves(s.After())) > 0
}
