package kernel

import (
	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/solver/internal/frame"
)

// centreWeight is what a step towards the centre adds to a move's order, on the
// scale of the weights in gen/rules_order.go.
const centreWeight = 16

// laneDealer gives a node's moves the first lanes, from the centre outwards. So
// they fill as few vectors as they can, and a winning move tends to come early.
type laneDealer struct {
	// recent caches the lanes of some sets of columns, each named by its guard bits.
	recent   [1 << recentBits]frame.Columns
	sets     [1 << recentBits]uint128.Uint128
	hash     uint64 // a multiplier that takes a set to its place in the cache
	geometry *frame.Geometry
}

const recentBits = 8

func newLaneDealer(g *frame.Geometry) *laneDealer {
	const golden, gatherBytes = 0x9e3779b97f4a7c15, 0x0002040810204081
	if shapeOf(g) == narrow {
		return &laneDealer{hash: gatherBytes, geometry: g} // With a byte a column, no two sets collide.
	}
	return &laneDealer{hash: golden, geometry: g}
}

// deal returns the lanes for those moves. They are valid until the next call.
func (d *laneDealer) deal(moves uint128.Uint128) *frame.Columns {
	set := moves.Add(d.geometry.UnderGuards).And(d.geometry.Guards)
	slot := (set.Lo + set.Hi) * d.hash >> (64 - recentBits)
	if d.sets[slot] != set {
		d.sets[slot] = set
		d.fill(&d.recent[slot], moves)
	}
	return &d.recent[slot]
}

func (d *laneDealer) fill(lanes *frame.Columns, moves uint128.Uint128) {
	*lanes = frame.Columns{}
	width := d.geometry.Size().Width()
	for left := width; left > 0; left-- {
		fromEdge := (left - 1) / 2
		column := fromEdge
		if left%2 == 1 {
			column = width - 1 - fromEdge
		}
		if cells := d.geometry.Column(column); !cells.And(moves).IsZero() {
			lane := lanes.Count
			lanes.Cells.Set(uint(lane), cells)
			lanes.Bias[lane] = int64(frame.OrderFloor+centreWeight*fromEdge)*frame.Lanes | lane
			lanes.FromEdge[lane] = int64(fromEdge)
			lanes.Count++
		}
	}
}
