package analysis

import (
	"slices"

	"github.com/c4solve/c4solve/position"
)

// Game is a line of play that can be taken back and replayed.
type Game struct {
	// line has every move, and positions the board before each and after the last.
	// Only the first played of those moves stand.
	line      []int
	positions []position.Position
	played    int
}

// NewGame returns the game after those moves from the empty board.
func NewGame(size position.Size, moves []int) (*Game, error) {
	g := &Game{positions: []position.Position{position.New(size)}}
	for _, column := range moves {
		if err := g.Play(column); err != nil {
			return nil, err
		}
	}
	return g, nil
}

// Position returns the board as it stands.
func (g *Game) Position() position.Position { return g.positions[g.played] }

// Moves returns the moves that stand.
func (g *Game) Moves() []int { return slices.Clone(g.line[:g.played]) }

// Play makes a move. Unless it is the next one to redo, those are forgotten.
func (g *Game) Play(column int) error {
	next, err := g.Position().Play(column)
	if err != nil {
		return err
	}
	if g.played == len(g.line) || g.line[g.played] != column {
		g.line, g.positions = append(g.line[:g.played], column), append(g.positions[:g.played+1], next)
	}
	g.played++
	return nil
}

// Undo goes back to the last position at which someone other than skipped was to
// move, and reports whether there is one.
func (g *Game) Undo(skipped position.Player) bool {
	for played := g.played - 1; played >= 0; played-- {
		if g.positions[played].ToMove() != skipped {
			g.played = played
			return true
		}
	}
	return false
}

// Redo replays moves that were undone, until someone other than skipped is to
// move or none is left. It reports whether there was any.
func (g *Game) Redo(skipped position.Player) bool {
	if g.played == len(g.line) {
		return false
	}
	for g.played++; g.played < len(g.line) && g.Position().ToMove() == skipped; {
		g.played++
	}
	return true
}
