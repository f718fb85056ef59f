package lean

import (
	"math/bits"

	"github.com/c4solve/c4solve/position"
)

// A lean book codes each slot by the odds among the slots that look like it. All
// that is in this file and in the cursor is thus part of the format.

// lineSum is several sums over a board's open lines, those with discs of at most
// one colour, packed so that one addition keeps them all.
type lineSum int64

// The unit of each sum. The highest alone may be negative.
const (
	fourUnit    lineSum = 1 << 0  // complete lines
	winUnit     lineSum = 1 << 8  // lines that the mover can complete at once
	blockUnit   lineSum = 1 << 16 // the same for the other player
	calmUnit    lineSum = 1 << 24 // lines with at most one disc
	tensionUnit lineSum = 1 << 36 // 1 for a line with two discs, and 3 for one with three
	balanceUnit lineSum = 1 << 48 // Yellow's lead, in about tenths of a point of score
)

// part returns the sum that lies between two units.
func (s lineSum) part(unit, next lineSum) int { return int(s & (next - 1) / unit) }

func (s lineSum) fours() int   { return s.part(fourUnit, winUnit) }
func (s lineSum) wins() int    { return s.part(winUnit, blockUnit) }
func (s lineSum) blocks() int  { return s.part(blockUnit, calmUnit) }
func (s lineSum) calm() int    { return s.part(calmUnit, tensionUnit) }
func (s lineSum) tension() int { return s.part(tensionUnit, balanceUnit) }
func (s lineSum) balance() int { return int(s &^ (balanceUnit - 1) / balanceUnit) }

// openLine returns what a line counts for that has so many of its owner's discs and
// playable cells. The weights of the balance are a least-squares fit to 7x6 scores.
func openLine(owner position.Player, ownerMoves bool, discs, playable int) lineSum {
	lead := balanceUnit
	if owner == position.Red {
		lead = -lead
	}
	switch {
	case discs == 0:
		return calmUnit
	case discs == 1:
		return calmUnit + lineSum(2+playable)*lead
	case discs == 2:
		return tensionUnit + lineSum(7+4*playable)*lead
	case discs == 4:
		return fourUnit
	case playable == 0:
		return 3*tensionUnit + 27*lead
	case ownerMoves:
		return 3*tensionUnit + winUnit
	default:
		return 3*tensionUnit + 27*lead + blockUnit
	}
}

// reach is a quick guess at whether play reaches a board.
type reach int

const (
	unreached reach = iota
	doubtful
	reached
)

// undoSteps bounds the work of that guess.
const undoSteps = 48

// guessReach needs the board to have no four in a row.
func (c *cursor) guessReach() reach {
	switch found, left := c.undo(c.tops, c.lastMovers(), undoSteps); {
	case found:
		return reached
	case left == 0:
		return doubtful
	default:
		return unreached
	}
}

// history has a bit for each of the last slots of the block: whether it has a score.
type history uint16

func (h history) with(present int) history { return h<<1 | history(present) }

// density returns 0 to 5 for none, 1, 2 or 3, 4 to 7, 8 to 15 or all of the slots used.
func (h history) density() int { return bits.Len(uint(bits.OnesCount16(uint16(h)))) }

// How many values of each trait the contexts tell apart.
const (
	reaches   = 3
	densities = 6
	tensions  = 12
	lastMoves = 5
	balances  = 25

	coveredContexts  = 1 + reaches*densities
	followedContexts = 1 + tensions*lastMoves*densities
	scoreContexts    = 2 + 2*balances
)

// presenceContext predicts whether the cursor's slot has a score. Up to the leaves its
// reach all but settles that. Past them it takes what [UrgentBoards.urgency] looks for.
func (c *cursor) presenceContext(lines lineSum, recent history) int {
	if lines.fours() > 0 {
		return 0
	}
	var kind int
	if c.ply <= c.index.LeafPly {
		kind = int(c.guessReach())
	} else {
		couldBeLast := bits.OnesCount64(c.tops & c.lastMovers())
		kind = min(lines.tension(), tensions-1)*lastMoves + min(couldBeLast, lastMoves-1)
	}
	return 1 + kind*densities + recent.density()
}

// scoreContext predicts a score.
func (s lineSum) scoreContext() int {
	switch {
	case s.wins() > 0:
		return 0
	case s.blocks() > 1:
		return 1
	default:
		return 2 + s.blocks()*balances + min(max(s.balance()+10*balances/2, 0)/10, balances-1)
	}
}
