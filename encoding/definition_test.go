package encoding_test

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/c4solve/c4solve/position"
)

// definitions write keys straight from the documentation, a cell at a time.
// They share nothing with the table-driven encoders.
var definitions = map[string]func(position.Position) string{
	"twobit": func(p position.Position) string { return spell(owners(p), "00", "10", "11") },
	"rows": func(p position.Position) string {
		return spell(trimEmpty(owners(p), p.Size().Width()), "00", "10", "11")
	},
	"prefix":           func(p position.Position) string { return spell(trimEmpty(owners(p), 1), "0", "10", "11") },
	"ternary-cell":     func(p position.Position) string { return ternary(p, 1) },
	"ternary-pair":     func(p position.Position) string { return ternary(p, 2) },
	"ternary-row":      func(p position.Position) string { return ternary(p, p.Size().Width()) },
	"ternary-two-rows": func(p position.Position) string { return ternary(p, 2*p.Size().Width()) },
	"ternary-board":    func(p position.Position) string { return ternary(p, p.Size().Cells()) },
	"planes": func(p position.Position) string {
		return spell(owners(p), "0", "1", "0") + spell(owners(p), "0", "0", "1")
	},
	"column": func(p position.Position) (key string) {
		for column := range p.Size().Width() {
			key += strings.Repeat("0", p.Size().Height()-p.ColumnHeight(column)) + "1"
			for row := p.ColumnHeight(column) - 1; row >= 0; row-- {
				key += spell([]position.Player{p.At(column, row)}, "", "0", "1")
			}
		}
		return key
	},
	"zobrist": func(p position.Position) string {
		var state, hash uint64
		for _, owner := range owners(p) {
			yellow, red := splitMix64(&state), splitMix64(&state)
			hash ^= []uint64{0, yellow, red}[owner]
		}
		return fmt.Sprintf("%064b", hash)
	},
}

func owners(p position.Position) (cells []position.Player) {
	for row := range p.Size().Height() {
		for column := range p.Size().Width() {
			cells = append(cells, p.At(column, row))
		}
	}
	return cells
}

func spell(cells []position.Player, codes ...string) string {
	var key strings.Builder
	for _, owner := range cells {
		key.WriteString(codes[owner])
	}
	return key.String()
}

// trimEmpty drops empty cells from the end, that many at a time.
func trimEmpty(cells []position.Player, step int) []position.Player {
	for len(cells) > 0 && slices.Max(cells[len(cells)-step:]) == position.Nobody {
		cells = cells[:len(cells)-step]
	}
	return cells
}

func ternary(p position.Position, groupCells int) string {
	var key strings.Builder
	for group := range slices.Chunk(owners(p), groupCells) {
		slices.Reverse(group)
		number, _ := new(big.Int).SetString(spell(group, "0", "1", "2"), 3)
		largest, _ := new(big.Int).SetString(strings.Repeat("2", len(group)), 3)
		fmt.Fprintf(&key, "%0*b", largest.BitLen(), number)
	}
	return key.String()
}

func splitMix64(state *uint64) uint64 {
	*state += 0x9E3779B97F4A7C15
	z := (*state ^ *state>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return z ^ z>>31
}

// rankOrder returns the numbers by which rank and folded sort boards.
func rankOrder(p position.Position, fold bool) []int {
	// describe returns the lead of some columns, then the lead and code of each.
	describe := func(from, step, count int) []int {
		order := []int{0}
		for i := range count {
			lead, code := 0, 1
			for row := p.ColumnHeight(from+i*step) - 1; row >= 0; row-- {
				red := int(p.At(from+i*step, row) - position.Yellow)
				lead, code = lead+1-2*red, 2*code+red
			}
			order[0] += lead
			order = append(order, lead, code)
		}
		return order
	}
	width := p.Size().Width()
	first, second := describe(width/2-1, -1, width/2), describe(width-width/2, 1, width/2)
	if fold && slices.Compare(first, second) < 0 {
		first, second = second, first
	}
	return slices.Concat(first[:1], second[:1], first[1:], second[1:], describe(width/2, 0, width%2))
}
