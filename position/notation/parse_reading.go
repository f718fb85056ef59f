package notation

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/c4solve/c4solve/position"
)

// direction is an order in which to list cells. Columns always run from the left.
type direction struct{ byColumn, fromBottom bool }

var (
	topRowFirst       = direction{}
	bottomRowFirst    = direction{fromBottom: true}
	columnsFromBottom = direction{byColumn: true, fromBottom: true}
	columnsFromTop    = direction{byColumn: true}
)

func (d direction) String() string {
	return map[direction]string{
		topRowFirst:       "top row first",
		bottomRowFirst:    "bottom row first",
		columnsFromBottom: "column by column, from the bottom",
		columnsFromTop:    "column by column, from the top",
	}[d]
}

// directions returns those that a board may be written in, the usual one first.
func (o Options) directions(b board) []direction {
	switch {
	case b.byColumn:
		return []direction{columnsFromBottom, bottomRowFirst, topRowFirst, columnsFromTop}
	case o.BottomFirst:
		return []direction{bottomRowFirst, columnsFromBottom}
	case o.TopFirst:
		return []direction{topRowFirst, columnsFromTop}
	}
	return []direction{topRowFirst, bottomRowFirst, columnsFromBottom, columnsFromTop}
}

// suits reports whether a board's rows have the length that a direction gives them.
func (o Options) suits(b board, way direction) bool {
	if way.byColumn {
		return len(b.rows) == 1 || len(b.rows[0]) == o.Size.Height()
	}
	return len(b.rows) == 1 || len(b.rows[0]) == o.Size.Width()
}

// reading is one way to understand a board's cells.
type reading struct {
	cells     []string
	direction direction
	empty     string
	players   [2]string // the first has at least as many discs, and is Yellow in board
	counts    [2]int
	board     position.Board
	// Floating is how few cells would have to change for no disc to float, and
	// excess how many discs the first player has too many.
	floating, excess int
}

func (r reading) faults() int { return r.floating + r.excess }

func (r reading) isEven() bool { return r.counts[0] == r.counts[1] && r.counts[0] > 0 }

func (r reading) swapped() reading {
	r.players, r.counts = [2]string{r.players[1], r.players[0]}, [2]int{r.counts[1], r.counts[0]}
	r.board = position.Board{Yellow: r.board.Red, Red: r.board.Yellow}
	return r
}

// readings returns the readings that suit the board's shape, the customary ones first.
func (o Options) readings(b board) ([]reading, error) {
	if err := o.checkShape(b); err != nil {
		return nil, err
	}
	cells, empties, err := findEmpties(b.cells())
	if err != nil {
		return nil, err
	}
	var all []reading
	for i, way := range o.directions(b) {
		if !o.suits(b, way) {
			continue
		}
		for _, empty := range empties {
			r := o.arrange(cells, way, empty)
			all = append(all, r)
			if i == 0 && r.faults() == 0 { // Nothing can outrank it.
				return all, nil
			}
		}
	}
	return all, nil
}

func (o Options) fewestFaults(b board) int {
	all, _ := o.readings(b)
	fewest := math.MaxInt
	for _, r := range all {
		fewest = min(fewest, r.faults())
	}
	return fewest
}

func (o Options) checkShape(b board) error {
	length := len(b.rows[0])
	for i, row := range b.rows {
		if len(row) != length {
			return fmt.Errorf("row %d from the top of the grid has %d cells, but the top row has %d", i+1, len(row), length)
		}
	}
	switch {
	case b.cellCount() == o.Size.Cells() && (o.suits(b, topRowFirst) || o.suits(b, columnsFromTop)):
		return nil
	case len(b.rows) > 1:
		return o.wrongSize("grid", length, len(b.rows))
	}
	return o.wrongCellCount(b)
}

// wrongSize reports a board of another shape, and the size that accepts it.
func (o Options) wrongSize(what string, width, height int) error {
	err := fmt.Errorf("the %s is %d wide and %d high, but the board is %v", what, width, height, o.Size)
	if size, sizeErr := position.NewSize(width, height); sizeErr == nil {
		return advise("%v: use %v if that is meant", err, setting{"size", size.String()})
	}
	return err
}

// wrongCellCount reports a flat board of another size, and the sizes that it is nearest to legal on.
func (o Options) wrongCellCount(b board) error {
	count := b.cellCount()
	err := fmt.Errorf("the position has %d cells, but a %v board has %d", count, o.Size, o.Size.Cells())
	var sizes []any
	fewest := math.MaxInt
	for size := range position.Sizes() {
		if size.Cells() != count {
			continue
		}
		o.Size = size
		faults := o.fewestFaults(b)
		if faults < fewest {
			sizes, fewest = nil, faults
		}
		if faults == fewest {
			sizes = append(sizes, setting{"size", size.String()})
		}
	}
	if sizes == nil {
		return advise("%v (see %v)", err, setting{option: "size"})
	}
	return advise("%v: use %v"+strings.Repeat(" or %v", len(sizes)-1)+" if that is meant", append([]any{err}, sizes...)...)
}

// findEmpties returns the tokens that may be the empty cell, with "" among them if none
// need be. If the empty cell is spelt in two ways, the cells come back with one.
func findEmpties(cells []string) (unified, empties []string, err error) {
	kinds := kindsOf(cells)
	if len(kinds) > 3 {
		written := kinds
		for i, token := range cells {
			if isEmpty(token) && token != "-" {
				cells[i] = "."
			}
		}
		kinds = kindsOf(cells)
		if len(kinds) > 3 {
			return nil, nil, fmt.Errorf("the board has %s, but a cell is one of two discs, or empty", quote(strings.Join(written, " ")))
		}
	}
	for _, token := range kinds {
		isOnlyEverDisc := token != "O" && token != "⚫" && (symbolOf(token) != 0 || isDigits(token))
		switch {
		case token == "." || token == "-":
			return cells, []string{token}, nil
		case isEmpty(token):
			empties = slices.Insert(empties, 0, token)
		case len(kinds) == 3 || !isOnlyEverDisc:
			empties = append(empties, token)
		}
	}
	if len(kinds) < 3 {
		empties = append(empties, "")
	}
	return cells, empties, nil
}

// arrange puts cells on the board in one direction, and counts the faults.
func (o Options) arrange(cells []string, way direction, empty string) reading {
	r, width, height := reading{cells: cells, direction: way, empty: empty}, o.Size.Width(), o.Size.Height()
	var stacks [longestRow]uint32
	for i, token := range cells {
		if token == empty {
			continue
		}
		column, row := i%width, i/width
		if way.byColumn {
			column, row = i/height, i%height
		}
		if !way.fromBottom {
			row = height - 1 - row
		}
		side := 0
		if r.counts[0] > 0 && token != r.players[0] {
			side = 1
		}
		r.players[side] = token
		r.counts[side]++
		r.board = r.board.With(o.Size, column, row, position.Yellow+position.Player(side))
		stacks[column] |= 1 << row
	}
	for _, stack := range stacks[:width] {
		fewest := height
		for discs := range bits.Len32(stack) + 1 {
			fewest = min(fewest, bits.OnesCount32(stack^(1<<discs-1)))
		}
		r.floating += fewest
	}
	if r.counts[1] == 0 && symbolOf(r.players[0]) != 0 {
		r.players[1] = opponentOf(r.players[0])
	}
	if r.counts[0] < r.counts[1] || r.counts[0] == r.counts[1] && beginsByCustom(r.players[1], r.players[0]) {
		r = r.swapped()
	}
	r.excess = max(r.counts[0]-r.counts[1]-1, 0)
	return r
}

// choice is a reading with its position.
type choice struct {
	reading
	Record
}

// replay finds moves that build the board if the first of its players began.
func (o Options) replay(r reading) (choice, error) {
	p, err := position.FromBoard(o.Size, r.board)
	switch floating, floats := errors.AsType[*position.FloatingDiscError](err); {
	case floats:
		err = mark(fmt.Errorf("floating disc: column %d has a disc above an empty cell", o.ColumnNumber(floating.Column)), err)
	case r.excess > 0:
		err = fmt.Errorf("impossible disc counts: %s has %d and %s has %d, but players take turns",
			nameOf(r.players[0]), r.counts[0], nameOf(r.players[1]), r.counts[1])
	}
	if err != nil {
		return choice{reading: r}, err
	}
	moves, err := p.MoveOrder()
	return choice{r, Record{Position: p, Moves: moves, FromBoard: true, Symbols: symbolsOf(r.players)}}, err
}
