package bench

import (
	"math"

	"github.com/c4solve/c4solve/position"
)

// Difficulty names how many moves, of both sides, a position has left under perfect play.
type Difficulty string

// AnyDifficulty sets no limit.
const AnyDifficulty Difficulty = "any"

// Difficulties returns the names.
func Difficulties() []Difficulty { return []Difficulty{AnyDifficulty, "easy", "medium", "hard"} }

// MovesLeft returns the range that a difficulty stands for, or zeros for any.
func (d Difficulty) MovesLeft() (least, most int) {
	switch d {
	case "easy":
		return 1, 14
	case "medium":
		return 15, 28
	case "hard":
		return 29, math.MaxInt
	default:
		return 0, 0
	}
}

// DiscsLeaving returns numbers of discs at which positions are quick to solve, and
// have room for that many more moves.
func DiscsLeaving(size position.Size, moves int) (least, most int) {
	cells := size.Cells()
	least, most = max(cells-28, 0), max(cells-14, cells/2)
	if room := cells - moves; room < least {
		return max(room-4, 0), max(room, 0)
	}
	return least, most
}
