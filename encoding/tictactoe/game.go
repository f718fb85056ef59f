// Package tictactoe encodes tic-tac-toe, a game small enough to check every
// claim about an encoding on every position.
//
// Cells count from 0 at the top left, row by row. Text and errors count from 1.
package tictactoe

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"
)

const (
	side  = 3
	cells = side * side
)

// Player is one of the two sides, or neither.
type Player uint8

// X moves first. Nobody stands for an empty cell, or for no winner.
const (
	Nobody Player = iota
	X
	O
)

// String returns "X", "O" or "Nobody".
func (p Player) String() string {
	switch p {
	case X:
		return "X"
	case O:
		return "O"
	default:
		return "Nobody"
	}
}

// plane is a set of cells, the first in the highest of nine bits.
type plane uint16

const fullPlane plane = 1<<cells - 1

func cellBit(cell int) plane { return 1 << (cells - 1 - cell) }

func (p plane) count() int { return bits.OnesCount16(uint16(p)) }

func (p plane) hasLine() bool {
	// In octal each digit is a row.
	for _, line := range [...]plane{0o700, 0o070, 0o007, 0o444, 0o222, 0o111, 0o421, 0o124} {
		if p&line == line {
			return true
		}
	}
	return false
}

// Position is a state that a game can reach. The zero value is the empty board.
type Position struct{ x, o plane }

// FromMoves returns the position after marking the cells in order.
func FromMoves(moves ...int) (Position, error) {
	var p Position
	for i, cell := range moves {
		var err error
		if p, err = p.Play(cell); err != nil {
			return Position{}, fmt.Errorf("move %d: %w", i+1, err)
		}
	}
	return p, nil
}

// ParseMoves reads a game written as the cells played, 1 to 9, such as "519".
// "start" is the game of no moves. Commas and spaces may separate the cells.
func ParseMoves(text string) ([]int, error) {
	if strings.EqualFold(strings.TrimSpace(text), "start") {
		return nil, nil
	}
	var moves []int
	for _, symbol := range text {
		switch {
		case symbol >= '1' && symbol <= '9':
			moves = append(moves, int(symbol-'1'))
		case symbol != ',' && symbol != ' ':
			return nil, fmt.Errorf("move %d: %q is not a cell from 1 to 9", len(moves)+1, symbol)
		}
	}
	if len(moves) == 0 {
		return nil, errors.New("no moves: write start for the empty board")
	}
	if _, err := FromMoves(moves...); err != nil {
		return nil, err
	}
	return moves, nil
}

// FormatMoves writes a game as [ParseMoves] reads it.
func FormatMoves(moves []int) string {
	if len(moves) == 0 {
		return "start"
	}
	text := make([]byte, len(moves))
	for i, cell := range moves {
		text[i] = byte('1' + cell)
	}
	return string(text)
}

// Marks returns the number of moves played.
func (p Position) Marks() int { return (p.x | p.o).count() }

// ToMove returns the player whose turn it is, or would be had the game not ended.
func (p Position) ToMove() Player { return X + Player(p.Marks()%2) }

// At returns the owner of a cell: Nobody if it is empty or off the board.
func (p Position) At(cell int) Player {
	switch {
	case cell < 0 || cell >= cells || (p.x|p.o)&cellBit(cell) == 0:
		return Nobody
	case p.x&cellBit(cell) != 0:
		return X
	default:
		return O
	}
}

// Winner returns the player who has three in a row, or Nobody.
func (p Position) Winner() Player {
	switch {
	case p.x.hasLine():
		return X
	case p.o.hasLine():
		return O
	default:
		return Nobody
	}
}

// Finished reports whether the game is won or the board is full.
func (p Position) Finished() bool { return p.x|p.o == fullPlane || p.Winner() != Nobody }

// Play returns the position after the player to move marks a cell.
func (p Position) Play(cell int) (Position, error) {
	switch {
	case p.Finished():
		return p, errors.New("the game has ended")
	case cell < 0 || cell >= cells:
		return p, fmt.Errorf("cell %d is not on the board", cell+1)
	case p.At(cell) != Nobody:
		return p, fmt.Errorf("cell %d is taken", cell+1)
	}
	return p.with(cell, p.ToMove()), nil
}

// MoveOrder returns cells that, played in order, build the position.
func (p Position) MoveOrder() []int {
	// Only the last move can matter: it must leave no line when taken back.
	moves := make([]int, p.Marks())
	for i := range slices.Backward(moves) {
		for cell := cells - 1; cell >= 0; cell-- {
			before := p.with(cell, Nobody)
			if p.At(cell) == X+Player(i%2) && before.Winner() == Nobody {
				p, moves[i] = before, cell
				break
			}
		}
	}
	return moves
}

// String draws the board in three lines, with x, o and a dot.
func (p Position) String() string {
	var text []byte
	for cell := range cells {
		if cell > 0 && cell%side == 0 {
			text = append(text, '\n')
		}
		text = append(text, ".xo"[p.At(cell)])
	}
	return string(text)
}

// with sets one cell, with no regard for the rules.
func (p Position) with(cell int, owner Player) Position {
	bit := cellBit(cell)
	return Position{p.x&^bit | bit*plane(owner&1), p.o&^bit | bit*plane(owner>>1)}
}

// check returns the reason, if any, for which no game reaches these marks.
func (p Position) check() error {
	lead := p.x.count() - p.o.count()
	switch {
	case p.x&p.o != 0:
		return errors.New("a cell holds marks of both players")
	case lead != 0 && lead != 1:
		return fmt.Errorf("impossible counts: X has %d marks and O has %d", p.x.count(), p.o.count())
	case p.x.hasLine() && p.o.hasLine():
		return errors.New("two winners: both players have three in a row")
	case p.x.hasLine() && lead == 0, p.o.hasLine() && lead == 1:
		return errors.New("a move was played after the game ended")
	default:
		return nil
	}
}
