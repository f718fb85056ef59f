package encoding

import (
	"fmt"
	"math"
	"slices"

	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/position"
)

var (
	ternaryCell    = oneCell.encoding("ternary-cell", "base 3, each cell in two bits")
	ternaryPair    = twoCells.encoding("ternary-pair", "base 3, each pair of cells in four bits")
	ternaryRow     = oneRow.encoding("ternary-row", "base 3, one number a row")
	ternaryTwoRows = twoRows.encoding("ternary-two-rows", "base 3, one number for every two rows")
	ternaryBoard   = wholeBoard.encoding("ternary-board", "base 3, one number for the whole board")
)

// grouping says how many cells make one base-3 number. The last group of a
// board may be short, and then takes only the bits that it needs.
type grouping uint8

const (
	oneCell grouping = iota
	twoCells
	oneRow
	twoRows
	wholeBoard
)

func (g grouping) encoding(name, summary string) Encoding {
	return Encoding{name: name, summary: summary, maxBits: g.maxBits, bind: g.bind}
}

func (g grouping) cells(size position.Size) int {
	return [...]int{oneCell: 1, twoCells: 2, oneRow: size.Width(), twoRows: 2 * size.Width(), wholeBoard: size.Cells()}[g]
}

func (g grouping) maxBits(size position.Size) int {
	group := g.cells(size)
	return size.Cells()/group*ternaryBits(group) + ternaryBits(size.Cells()%group)
}

// ternaryBits returns the bits that hold a number of that many base-3 digits.
func ternaryBits(digits int) int { return int(math.Ceil(float64(digits) * math.Log2(3))) }

type ternaryScheme struct {
	weights
	cells    cells
	grouping grouping
	groups   []ternaryGroup
}

// ternaryGroup is a run of cells, and where its number sits in the key.
type ternaryGroup struct{ first, cells, shift, bits int }

func (g grouping) bind(size position.Size) scheme {
	s := &ternaryScheme{cells: newCells(size), grouping: g}
	var places []uint128.Uint128 // what a digit 1 in each cell is worth
	for shift := g.maxBits(size); len(places) < size.Cells(); {
		count := min(g.cells(size), size.Cells()-len(places))
		shift -= ternaryBits(count)
		s.groups = append(s.groups, ternaryGroup{len(places), count, shift, ternaryBits(count)})
		place := uint128.Bit(shift)
		for range count {
			places, place = append(places, place), place.Mul64(3)
		}
	}
	s.weights = newWeights(size, func(cell int, owner position.Player) uint128.Uint128 {
		return places[cell].Mul64(uint64(owner))
	}, uint128.Uint128.Add)
	return s
}

func (s *ternaryScheme) board(key uint128.Uint128) (position.Board, error) {
	// 3^40 is the largest power that fits a word, where dividing by 3 is cheap.
	const wordDigits, wordPower = 40, 12157665459056928801
	var d discs
	for _, group := range s.groups {
		rest := key.Shr(group.shift).And(uint128.Ones(group.bits))
		var digits uint64
		for run := range slices.Chunk(s.cells.bits[group.first:][:group.cells], wordDigits) {
			if len(run) == wordDigits || rest.Hi != 0 {
				rest, digits = rest.DivMod64(wordPower)
			} else {
				rest, digits = uint128.Uint128{}, rest.Lo
			}
			for _, bit := range run {
				d.add(position.Player(digits%3), bit)
				digits /= 3
			}
		}
		if digits != 0 || !rest.IsZero() {
			return position.Board{}, fmt.Errorf("the number that starts at %s is not below 3^%d", s.cells.name(group.first), group.cells)
		}
	}
	return d.board(), nil
}

func (s *ternaryScheme) layout(position.Board) (spans []span) {
	if s.grouping == wholeBoard {
		return numberLayout("board", s.groups[0].bits)
	}
	// A span ends where a group and a row end together: after one row or two.
	width, firstRow := s.cells.size.Width(), 0
	var widths []int
	for _, group := range s.groups {
		widths = append(widths, group.bits)
		if end := group.first + group.cells; end%width == 0 {
			next := rowSpan(firstRow, widths)
			if end/width > firstRow+1 {
				next = span{fmt.Sprintf("rows %d-%d", firstRow+1, end/width), NoRow, widths}
			}
			spans, widths, firstRow = append(spans, next), nil, end/width
		}
	}
	return spans
}
