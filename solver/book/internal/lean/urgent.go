package lean

import (
	"math"
	"math/bits"
	"slices"

	"github.com/c4solve/c4solve/solver/book/internal/spec"
)

// rankedLeaves is how many slots are tried to set the threshold of urgency.
const rankedLeaves = 1 << 14

// UrgentBoards is the boards whose children a lean book solves, if their scores are close.
type UrgentBoards struct {
	board     cursor
	orders    map[uint64]uint64
	threshold int // the least urgency that is followed
}

// NewUrgentBoards sets the threshold that the planned share of the leaves pass. That
// takes no score, so all shards agree on it.
func NewUrgentBoards(plan spec.Plan) *UrgentBoards {
	x := plan.Index()
	u := &UrgentBoards{board: cursor{index: x}, orders: map[uint64]uint64{}, threshold: math.MinInt}
	first, count := x.Start[x.LeafPly], x.Start[x.LeafPly+1]-x.Start[x.LeafPly]
	var urgencies []int
	for i, tries := 0, min(count, rankedLeaves); i < tries; i++ {
		if urgency, open := u.urgency(first + i*count/tries); open {
			urgencies = append(urgencies, urgency)
		}
	}
	slices.Sort(urgencies)
	if below := len(urgencies) * (100 - plan.Lean.Follow) / 100; below > 0 {
		u.threshold = urgencies[below]
	}
	return u
}

// Has reports whether the board of a slot is urgent.
func (u *UrgentBoards) Has(slot int) bool {
	urgency, _ := u.urgency(slot)
	return urgency >= u.threshold
}

// urgency rates how much waiting the children of a board would save, in eighths of
// a doubling. It is the share of all games that pass the board, lowered for each
// open line, since the more there are the sooner a search finds a forced win.
// open is false for a board that play does not reach or that ends the game.
func (u *UrgentBoards) urgency(slot int) (urgency int, open bool) {
	c := &u.board
	c.moveTo(slot)
	clear(u.orders)
	orders, lines := c.countOrders(c.tops, c.lastMovers(), u.orders), c.sumLines()
	if orders == 0 || lines.fours() > 0 {
		return 0, false
	}
	share := eighthsOfLog2(orders) - c.ply*eighthsOfLog2(uint64(c.index.Root.Size().Width()))
	return share - lines.calm() - 6*lines.tension(), true
}

// eighthsOfLog2 is about 8 x log2(n), and the same on every machine: the place of
// the highest bit, and then the three bits below it.
func eighthsOfLog2(n uint64) int {
	return 8*(bits.Len64(n)-1) + int(n<<bits.LeadingZeros64(n)>>60&7)
}
