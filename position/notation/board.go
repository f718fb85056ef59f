package notation

import (
	"errors"
	"fmt"

	"github.com/c4solve/c4solve/position"
)

// discs collects a board before it is known who began.
type discs struct {
	size    position.Size
	symbols [2]Symbol
	counts  [2]int
	board   position.Board // with symbols[0] as Yellow
}

// add places a disc, or nothing for the zero Symbol.
func (d *discs) add(column, row int, symbol Symbol) error {
	if symbol == 0 {
		return nil
	}
	if d.counts[0] == 0 {
		d.symbols = [2]Symbol{symbol, symbol.usualOpponent()}
	}
	side := 0
	if symbol != d.symbols[0] {
		side = 1
		if d.counts[1] == 0 && symbol.isColour() && d.symbols[0].isColour() {
			d.symbols[1] = symbol
		}
	}
	if symbol != d.symbols[side] {
		return fmt.Errorf("the board has a disc %c, but its players are %c and %c", symbol, d.symbols[0], d.symbols[1])
	}
	d.counts[side]++
	d.board = d.board.With(d.size, column, row, position.Yellow+position.Player(side))
	return nil
}

// swapped returns the same discs with the other player first.
func (d *discs) swapped() *discs {
	return &discs{
		size:    d.size,
		symbols: [2]Symbol{d.symbols[1], d.symbols[0]},
		counts:  [2]int{d.counts[1], d.counts[0]},
		board:   position.Board{Yellow: d.board.Red, Red: d.board.Yellow},
	}
}

// fromDiscs decides who began, and finds moves that build the board.
func (o Options) fromDiscs(d *discs) (Record, error) {
	first, asked := parseSymbol(o.First)
	switch {
	case d.counts[0] < d.counts[1]:
		return o.replay(d.swapped())
	case d.counts[0] > d.counts[1] || d.counts[0] == 0:
		return o.replay(d)
	case asked && first == d.symbols[0]:
		return o.replay(d)
	case asked && first == d.symbols[1]:
		return o.replay(d.swapped())
	case asked:
		return Record{}, fmt.Errorf("--first %s is neither player of this board: they are %c and %c", o.First, d.symbols[0], d.symbols[1])
	}

	if d.symbols[1].beginsByCustom() {
		d = d.swapped()
	}
	rec, err := o.replay(d)
	if err == nil && d.symbols[0].beginsByCustom() {
		return rec, nil
	}
	other, otherErr := o.replay(d.swapped())
	switch {
	case isImpossible(otherErr):
		return rec, err
	case d.symbols[0].beginsByCustom():
		return rec, fmt.Errorf("%w (if %c began, use --first %[2]c)", err, d.symbols[1])
	case isImpossible(err):
		return other, otherErr
	default:
		return Record{}, fmt.Errorf("cannot tell who began, as %s and %s have as many discs: use --first %[1]s or --first %[2]s",
			d.symbols[0].Name(), d.symbols[1].Name())
	}
}

// isImpossible tells a reading that is ruled out from one that was too costly to check.
func isImpossible(err error) bool {
	return err != nil && !errors.Is(err, position.ErrMoveOrderLimit)
}

// replay finds moves that build the board if symbols[0] began.
func (o Options) replay(d *discs) (Record, error) {
	p, err := position.FromBoard(d.size, d.board)
	if floating, ok := errors.AsType[*position.FloatingDiscError](err); ok {
		return Record{}, reworded{fmt.Sprintf("floating disc: column %d has a disc above an empty cell", o.ColumnNumber(floating.Column)), err}
	}
	if d.counts[0] > d.counts[1]+1 {
		return Record{}, fmt.Errorf("impossible disc counts: %s has %d and %s has %d, but players take turns",
			d.symbols[0].Name(), d.counts[0], d.symbols[1].Name(), d.counts[1])
	}
	if err != nil {
		return Record{}, err
	}
	moves, err := p.MoveOrder()
	return Record{Position: p, Moves: moves, FromBoard: true, Symbols: d.symbols}, err
}

// wrongSize reports a board of another shape, and the flag that accepts it.
func (o Options) wrongSize(what string, width, height int) error {
	advice := ""
	if size, err := position.NewSize(width, height); err == nil {
		advice = fmt.Sprintf(": use --size %v if that is meant", size)
	}
	return fmt.Errorf("the %s is %d wide and %d high, but the board is %v%s", what, width, height, o.Size, advice)
}
