package notation

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/c4solve/c4solve/position"
)

// direction is an order in which to list cells. Columns always run from the left.
type direction struct {
	name                 string
	byColumn, fromBottom bool
	usual                bool // for the form at hand
}

var directions = [...]direction{
	{name: "top row first"},
	{name: "bottom row first", fromBottom: true},
	{name: "column by column, from the bottom", byColumn: true, fromBottom: true},
	{name: "column by column, from the top", byColumn: true},
}

// reading is one way to understand a board's cells.
type reading struct {
	direction
	empty   string
	players [2]string // the first has at least as many discs, and is Yellow in board
	counts  [2]int
	board   position.Board
	// Floating is how few cells would have to change for no disc to float, and
	// excess how many discs the first player has too many.
	floating, excess int
}

func (d reading) swapped() reading {
	d.players, d.counts = [2]string{d.players[1], d.players[0]}, [2]int{d.counts[1], d.counts[0]}
	d.board = position.Board{Yellow: d.board.Red, Red: d.board.Yellow}
	return d
}

// readBoard returns a board's position, and tells of what had to be guessed.
func (r *Reader) readBoard(b board) (Record, error) {
	b.mover, r.mover = cmp.Or(b.mover, r.mover), ""
	d, rec, err := r.options.choose(b)
	if err != nil {
		return rec, err
	}
	if !d.usual {
		r.warn("read the board %s: only so does it obey the rules", d.name)
	}
	if d.empty != "" && !isEmpty(d.empty) {
		r.warn("took %s for an empty cell", quote(d.empty))
	}
	named, toMove := d.playerNamed(b.mover), d.players[rec.Position.Discs()%2]
	switch {
	case b.planes || d.counts[0] == 0:
		rec.Symbols = [2]Symbol{}
	case b.mover != "" && named != toMove && (named != "" || d.counts[0] == d.counts[1]) && !rec.Position.Finished():
		r.warn("the input says that %s is to move, but the board is read with %s to move", quote(b.mover), quote(toMove))
	case rec.Symbols == [2]Symbol{}:
		r.warn("took %s for the player who began", quote(d.players[0]))
	}
	return rec, nil
}

// choose applies the rule in docs/input.md. The likeliest reading is the first
// that is within one disc of legal, so that a slip is reported and never
// explained away. Unless its direction is the usual one, it must have no rival.
func (o Options) choose(b board) (reading, Record, error) {
	all, err := o.readings(b)
	if err != nil {
		return reading{}, Record{}, err
	}
	likeliest := slices.MinFunc(all, func(a, b reading) int { return a.floating + a.excess - b.floating - b.excess })
	if all = slices.DeleteFunc(all, func(d reading) bool { return d.floating > 1 || d.excess > 1 }); len(all) > 0 {
		likeliest = all[0]
	}
	d, rec, err := o.whoBegan(likeliest, b)
	const remedy = "write it as rows, with the top one first"
	if asRows, sizeErr := position.NewSize(len(b.rows[0]), len(b.rows)); sizeErr == nil && asRows != o.Size {
		if _, _, otherErr := (Options{Size: asRows}).choose(b); len(all) == 0 || !isImpossible(otherErr) {
			return d, rec, fmt.Errorf("%w; if it lists columns, %s", o.wrongSize("grid", asRows.Width(), asRows.Height()), remedy)
		}
	}
	for _, other := range all {
		if other.board == likeliest.board {
			continue
		}
		if _, _, otherErr := o.whoBegan(other, b); !isImpossible(otherErr) && isImpossible(err) {
			return d, rec, fmt.Errorf("%w (if the board is written %s, %s)", err, other.name, remedy)
		} else if !isImpossible(otherErr) && !d.usual {
			return d, rec, fmt.Errorf("the cells make one legal board read %s, and another read %s: %s", d.name, other.name, remedy)
		}
	}
	return d, rec, err
}

// readings returns the readings that suit the board's shape, the customary ones first.
func (o Options) readings(b board) (all []reading, err error) {
	width, height, length := o.Size.Width(), o.Size.Height(), len(b.rows[0])
	flat, cells := len(b.rows) == 1, b.cells()
	switch i := slices.IndexFunc(b.rows, func(row []string) bool { return len(row) != length }); {
	case i >= 0:
		return nil, fmt.Errorf("row %d from the top of the grid has %d cells, but the top row has %d", i+1, len(b.rows[i]), length)
	case flat && length != o.Size.Cells():
		return nil, advise(fmt.Errorf("the position has %d cells, but a %v board has %d (see %s)", length, o.Size, o.Size.Cells(), setting), "size")
	case !flat && (len(cells) != o.Size.Cells() || length != width && length != height):
		return nil, o.wrongSize("grid", length, len(b.rows))
	}
	ways := directions
	if b.byColumn {
		ways[0], ways[2] = ways[2], ways[0]
	}
	tried := ways[:]
	if !b.byColumn && o.BottomFirst != o.TopFirst {
		tried = slices.DeleteFunc(tried, func(way direction) bool { return way.fromBottom != o.BottomFirst })
	}
	tried[0].usual = true
	empties, err := emptiesOf(cells)
	for _, way := range tried {
		for _, empty := range empties {
			if flat || way.byColumn && length == height || !way.byColumn && length == width {
				d := o.arrange(cells, way, empty)
				if all = append(all, d); way.usual && d.floating+d.excess == 0 {
					return all, nil // nothing can outrank it
				}
			}
		}
	}
	return all, err
}

// emptiesOf returns the tokens that may be the empty cell, and "" if none need be.
func emptiesOf(cells []string) (empties []string, err error) {
	kinds := kindsOf(cells)
	if written := kinds; len(kinds) > 3 {
		for i, token := range cells {
			if isEmpty(token) && token != "-" { // it may be spelt in two ways
				cells[i] = "."
			}
		}
		if kinds = kindsOf(cells); len(kinds) > 3 {
			return nil, fmt.Errorf("the board has %s, but a cell is one of two discs, or empty", quote(strings.Join(written, " ")))
		}
	}
	for _, token := range kinds {
		switch {
		case token == "." || token == "-":
			return []string{token}, nil
		case isEmpty(token):
			empties = slices.Insert(empties, 0, token)
		case len(kinds) == 3 || token == "O" || token == "⚫" || symbolOf(token) == 0 && !isDigits(token):
			empties = append(empties, token)
		}
	}
	if len(kinds) < 3 {
		empties = append(empties, "")
	}
	return empties, nil
}

func (o Options) arrange(cells []string, way direction, empty string) reading {
	d, width, height := reading{direction: way, empty: empty}, o.Size.Width(), o.Size.Height()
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
		if d.counts[0] > 0 && token != d.players[0] {
			side = 1
		}
		d.players[side], d.counts[side] = token, d.counts[side]+1
		d.board = d.board.With(o.Size, column, row, position.Yellow+position.Player(side))
		stacks[column] |= 1 << row
	}
	for _, stack := range stacks[:width] {
		fewest := height
		for discs := range bits.Len32(stack) + 1 {
			fewest = min(fewest, bits.OnesCount32(stack^(1<<discs-1)))
		}
		d.floating += fewest
	}
	if d.counts[1] == 0 && symbolOf(d.players[0]) != 0 {
		d.players[1] = cmp.Or(opponents[d.players[0]], "R")
	}
	if d.counts[0] < d.counts[1] || d.counts[0] == d.counts[1] && beginsByCustom(d.players[1], d.players[0]) {
		d = d.swapped()
	}
	d.excess = max(d.counts[0]-d.counts[1]-1, 0)
	return d
}

// playerNamed returns the token of the player that a field names, if any.
func (d reading) playerNamed(name string) string {
	token := canonical(name)
	if token == "0" && slices.Contains(d.players[:], "2") && !slices.Contains(d.players[:], "0") { // an index
		token = "1"
	}
	if !slices.Contains(d.players[:], token) {
		return ""
	}
	return token
}

// whoBegan returns the reading with the player who began first, and its position.
// Equal counts are settled by the option, the input, custom or reachability, in that order.
func (o Options) whoBegan(d reading, b board) (reading, Record, error) {
	even, asked, first := d.counts[0] == d.counts[1] && d.counts[0] > 0, o.First != "" && !b.planes, d.playerNamed(cmp.Or(b.mover, b.began))
	if last := d.playerNamed(b.last); asked {
		first = d.playerNamed(o.First)
	} else if first == "" && last != "" {
		first = d.players[1-slices.Index(d.players[:], last)]
	}
	if even && first == d.players[1] {
		d = d.swapped()
	}
	rec, err := o.replay(d)
	custom, names := beginsByCustom(d.players[0], d.players[1]), []string{nameOf(d.players[0]), nameOf(d.players[1])}
	if even && asked && first == "" {
		return d, rec, advise(fmt.Errorf("%s is neither player of this board: they are %s and %s", setting, names[0], names[1]), "first", o.First)
	} else if !even || asked || err == nil && (first != "" || custom) {
		return d, rec, err
	}
	switch other, otherErr := o.replay(d.swapped()); {
	case isImpossible(otherErr) || first != "" && !other.Position.Finished(): // at the end, programs name either player
		return d, rec, err
	case custom && first == "" && !b.planes:
		return d, rec, advise(fmt.Errorf("%w (if %s began, use %s)", err, d.players[1], setting), "first", d.players[1])
	case isImpossible(err):
		return d.swapped(), other, otherErr
	}
	return d, rec, advise(fmt.Errorf("cannot tell who began, as %s and %s have as many discs: use %s", names[0], names[1], setting), "first", names...)
}

func nameOf(token string) string {
	return cmp.Or(symbolOf(token).Name(), strings.Trim(quote(token), `"`), "the other")
}

// isImpossible tells a reading that is ruled out from one that is undecided, or too costly to check.
func isImpossible(err error) bool {
	advice, _ := errors.AsType[*OptionError](err)
	return err != nil && !errors.Is(err, position.ErrMoveOrderLimit) && (advice == nil || advice.Option != "first")
}

// replay finds moves that build the board if the first of its players began.
func (o Options) replay(d reading) (Record, error) {
	p, err := position.FromBoard(o.Size, d.board)
	switch floating, floats := errors.AsType[*position.FloatingDiscError](err); {
	case floats:
		return Record{}, reword(err, fmt.Sprintf("floating disc: column %d has a disc above an empty cell", o.ColumnNumber(floating.Column)))
	case d.excess > 0:
		return Record{}, fmt.Errorf("impossible disc counts: %s has %d and %s has %d, but players take turns",
			nameOf(d.players[0]), d.counts[0], nameOf(d.players[1]), d.counts[1])
	case err != nil:
		return Record{}, err
	}
	moves, err := p.MoveOrder()
	return Record{Position: p, Moves: moves, FromBoard: true, Symbols: symbolsOf(d.players)}, err
}

// wrongSize reports a board of another shape, and the size that accepts it.
func (o Options) wrongSize(what string, width, height int) error {
	err := fmt.Errorf("the %s is %d wide and %d high, but the board is %v", what, width, height, o.Size)
	if size, sizeErr := position.NewSize(width, height); sizeErr == nil {
		return advise(fmt.Errorf("%w: use %s if that is meant", err, setting), "size", size.String())
	}
	return err
}
