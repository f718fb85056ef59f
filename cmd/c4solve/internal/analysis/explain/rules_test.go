package explain_test

import (
	"fmt"
	"maps"
	"slices"
)

// game is the rules as the checks know them. It shares no code with the explainer, and
// takes cells by their names, such as "c3".
type game struct {
	width, height int
	moves         []int
	discs         map[cell]string
}

// cell counts both numbers from 1.
type cell struct{ column, row int }

func named(name string) (c cell) {
	var letter rune
	_, _ = fmt.Sscanf(name, "%c%d", &letter, &c.row) // A bad name makes a cell that fails its check.
	c.column = int(letter-'a') + 1
	return c
}

func (c cell) up() cell { return cell{c.column, c.row + 1} }

func (c cell) parity() string { return [...]string{"even", "odd"}[c.row%2] }

func other(player string) string { return map[string]string{"yellow": "red", "red": "yellow"}[player] }

func (g game) mover() string { return [...]string{"yellow", "red"}[len(g.moves)%2] }

func (g game) isEmpty(c cell) bool {
	return c.column >= 1 && c.column <= g.width && c.row >= 1 && c.row <= g.height && g.discs[c] == ""
}

// top returns the cell that a disc would land in.
func (g game) top(column int) cell {
	c := cell{column, 1}
	for g.discs[c] != "" {
		c = c.up()
	}
	return c
}

func (g game) drop(column int) game {
	discs := map[cell]string{g.top(column): g.mover()}
	maps.Copy(discs, g.discs)
	g.discs, g.moves = discs, append(slices.Clip(g.moves), column)
	return g
}

func (g game) cells(test func(cell) bool) (cells []cell) {
	for column := 1; column <= g.width; column++ {
		for row := 1; row <= g.height; row++ {
			if c := (cell{column, row}); test(c) {
				cells = append(cells, c)
			}
		}
	}
	return cells
}

// inFour reports whether a cell lies in four in a row whose other three cells pass a test.
func inFour(c cell, test func(cell) bool) bool {
	for _, step := range []cell{{1, 0}, {0, 1}, {1, 1}, {-1, 1}} {
		for first := -3; first <= 0; first++ {
			whole := true
			for i := first; i < first+4; i++ {
				whole = whole && (i == 0 || test(cell{c.column + i*step.column, c.row + i*step.row}))
			}
			if whole {
				return true
			}
		}
	}
	return false
}

func (g game) completes(player string, c cell) bool {
	return inFour(c, func(c cell) bool { return g.discs[c] == player })
}

func (g game) threatens(player string, c cell) bool { return g.isEmpty(c) && g.completes(player, c) }

func (g game) winner() string {
	if len(g.moves) == 0 {
		return ""
	}
	last := g.top(g.moves[len(g.moves)-1])
	last.row--
	if player := g.discs[last]; g.completes(player, last) {
		return player
	}
	return ""
}

func (g game) legal() (moves []cell) {
	if g.winner() != "" {
		return nil
	}
	for column := 1; column <= g.width; column++ {
		if c := g.top(column); g.isEmpty(c) {
			moves = append(moves, c)
		}
	}
	return moves
}

func where(cells []cell, test func(cell) bool) []cell {
	return slices.DeleteFunc(slices.Clone(cells), func(c cell) bool { return !test(c) })
}

// winsAt returns the cells in which a player would win, were it that player's turn.
func (g game) winsAt(player string) []cell {
	return where(g.legal(), func(c cell) bool { return g.completes(player, c) })
}

// safe tries every move, and returns those after which the opponent cannot win at once.
func (g game) safe() []cell {
	return where(g.legal(), func(c cell) bool { return len(g.drop(c.column).winsAt(other(g.mover()))) == 0 })
}

// followUp plays every game in which the player who is not to move answers in the same
// column, and returns that player's worst result: 1, 0, or -1 for a loss or no answer.
func (g game) followUp(seen map[string]int) int {
	key := fmt.Sprint(slices.Sorted(slices.Values(g.moves)))
	if result, known := seen[key]; known {
		return result
	}
	worst := min(len(g.legal()), 1)
	for _, move := range g.legal() {
		led := g.drop(move.column)
		if led.winner() != "" || !led.isEmpty(move.up()) {
			return -1
		}
		if answered := led.drop(move.column); answered.winner() == "" {
			worst = min(worst, answered.followUp(seen))
		}
	}
	seen[key] = worst
	return worst
}
