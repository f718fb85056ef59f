package explain

import (
	"fmt"
	"iter"
	"slices"

	"github.com/c4solve/c4solve/position"
)

// Cell is a place on the board. Both numbers count from 0, and rows from the bottom.
type Cell struct{ Column, Row int }

// String returns the cell's name, such as c3 for the third row of the third column.
func (c Cell) String() string { return fmt.Sprintf("%c%d", 'a'+c.Column, c.Row+1) }

// Parity returns "odd" or "even", for the row as the cell's name counts it.
func (c Cell) Parity() string {
	if c.Row%2 == 0 {
		return "odd"
	}
	return "even"
}

// WithParity returns the cell's name and its parity, as in "c3 (odd)".
func (c Cell) WithParity() string { return fmt.Sprintf("%v (%s)", c, c.Parity()) }

func (c Cell) above() Cell { return Cell{c.Column, c.Row + 1} }

func (c Cell) moved(direction Cell, times int) Cell {
	return Cell{c.Column + times*direction.Column, c.Row + times*direction.Row}
}

// directions are those in which a four can run.
var directions = [...]Cell{{1, 0}, {0, 1}, {1, 1}, {1, -1}}

// fours yields every four cells in a row on a board.
func fours(size position.Size) iter.Seq[[4]Cell] {
	return func(yield func([4]Cell) bool) {
		for i := range size.Cells() {
			first := Cell{i / size.Height(), i % size.Height()}
			for _, d := range directions {
				last := first.moved(d, 3)
				onBoard := last.Column < size.Width() && last.Row >= 0 && last.Row < size.Height()
				if onBoard && !yield([4]Cell{first, first.moved(d, 1), first.moved(d, 2), last}) {
					return
				}
			}
		}
	}
}

// findFour returns four cells in a row that all pass a test, or nil.
func findFour(size position.Size, test func(Cell) bool) []Cell {
	for four := range fours(size) {
		if test(four[0]) && test(four[1]) && test(four[2]) && test(four[3]) {
			return slices.Clone(four[:])
		}
	}
	return nil
}

// winningFour returns the cells that won a game, or nil.
func winningFour(p position.Position) []Cell {
	winner := p.Winner()
	return findFour(p.Size(), func(c Cell) bool { return winner != position.Nobody && owner(p, c) == winner })
}

// hasRoom reports whether some four cells in a row are still free of the opponent's discs.
func hasRoom(p position.Position, player position.Player) bool {
	return findFour(p.Size(), func(c Cell) bool { return owner(p, c) != player.Opponent() }) != nil
}

func owner(p position.Position, c Cell) position.Player { return p.At(c.Column, c.Row) }

// landing returns the cell in which a disc comes to rest.
func landing(p position.Position, column int) Cell { return Cell{column, p.ColumnHeight(column)} }

// playable returns the cells that the next disc can land in.
func playable(p position.Position) (cells []Cell) {
	for column := range p.Size().Width() {
		if p.CanPlay(column) {
			cells = append(cells, landing(p, column))
		}
	}
	return cells
}

// play returns the position after a move to a playable cell.
func play(p position.Position, c Cell) position.Position {
	after, _ := p.Play(c.Column)
	return after
}

// isThreat reports whether a cell that holds no disc would complete a player's four.
func isThreat(p position.Position, player position.Player, c Cell) bool {
	if c.Row >= p.Size().Height() {
		return false
	}
	for _, direction := range directions {
		discs := 0
		for _, sense := range [...]int{-1, 1} {
			for distance := 1; owner(p, c.moved(direction, sense*distance)) == player; distance++ {
				discs++
			}
		}
		if discs >= 3 {
			return true
		}
	}
	return false
}

// openThreats returns those of a player's threats that can be played at once.
func openThreats(p position.Position, player position.Player) []Cell {
	return slices.DeleteFunc(playable(p), func(c Cell) bool { return !isThreat(p, player, c) })
}

// safeMoves returns the moves that do not let the opponent win with the next. The
// player to move must have no four to complete.
func safeMoves(p position.Position) []Cell {
	opponent := p.ToMove().Opponent()
	moves := openThreats(p, opponent)
	if len(moves) > 1 {
		return nil
	}
	if len(moves) == 0 {
		moves = playable(p)
	}
	return slices.DeleteFunc(moves, func(c Cell) bool { return isThreat(p, opponent, c.above()) })
}

// Mark is an empty cell that matters to one player.
type Mark struct {
	Player position.Player
	Cell
}

// Threats returns every empty cell that would complete a four, the first player's first.
func Threats(p position.Position) (threats []Mark) {
	for _, player := range [...]position.Player{position.Yellow, position.Red} {
		for column := range p.Size().Width() {
			for c := landing(p, column); c.Row < p.Size().Height(); c = c.above() {
				if isThreat(p, player, c) {
					threats = append(threats, Mark{player, c})
				}
			}
		}
	}
	return threats
}

// Unsafe returns the empty cells in which a player would lose at once, because they lie
// right under a threat of the opponent and complete no four themselves.
func Unsafe(p position.Position) (unsafe []Mark) {
	for _, threat := range Threats(p) {
		player, under := threat.Player.Opponent(), Cell{threat.Column, threat.Row - 1}
		if !p.Finished() && under.Row >= p.ColumnHeight(under.Column) && !isThreat(p, player, under) {
			unsafe = append(unsafe, Mark{player, under})
		}
	}
	return unsafe
}

// CellsOf returns the cells of one player's marks.
func CellsOf(player position.Player, marks []Mark) (cells []Cell) {
	for _, mark := range marks {
		if mark.Player == player {
			cells = append(cells, mark.Cell)
		}
	}
	return cells
}

// newThreats returns the threats that a move makes for its player.
func newThreats(p position.Position, move Cell) []Cell {
	made := CellsOf(p.ToMove(), Threats(play(p, move)))
	return slices.DeleteFunc(made, func(c Cell) bool { return isThreat(p, p.ToMove(), c) })
}
