package frame

import (
	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/position"
)

// Root is an unfinished position, made ready for a search. It is a node only if
// it has no Wins and some Moves.
type Root struct {
	// Wins is the playable cells that win at once, Blocks those where the other
	// player would, and Moves the safe moves.
	Wins, Blocks, Moves uint128.Uint128
	// Inner marks the root of one part of a larger search. Nobody is shown its move,
	// so its children are ordered like those of any other node.
	Inner bool

	mover, waiter, moverThreats, waiterThreats uint128.Uint128
	empties                                    int
}

// NewRoot prepares an unfinished position.
func NewRoot(g *Geometry, p position.Position) Root {
	mover, waiter := uint128.Uint128(p.Board().Yellow), uint128.Uint128(p.Board().Red)
	if p.ToMove() == position.Red {
		mover, waiter = waiter, mover
	}
	occupied := mover.Or(waiter)
	empty, playable := g.Cells.AndNot(occupied), occupied.Add(g.Bottom).And(g.Cells)

	root := Root{mover: mover, waiter: waiter, empties: empty.OnesCount()}
	root.moverThreats, root.waiterThreats = g.FourthCells(mover).And(empty), g.FourthCells(waiter).And(empty)
	root.Wins, root.Blocks = playable.And(root.moverThreats), playable.And(root.waiterThreats)
	switch underThreats := root.waiterThreats.Shr(1); root.Blocks.OnesCount() {
	case 0:
		root.Moves = playable.AndNot(underThreats)
	case 1:
		root.Moves = root.Blocks.AndNot(underThreats)
	}
	return root
}

// FourthCells returns the cells, on the board or off it, that line up with
// three of the discs.
func (g *Geometry) FourthCells(discs uint128.Uint128) uint128.Uint128 {
	cells := discs.Shl(1).And(discs.Shl(2)).And(discs.Shl(3))
	for _, steps := range g.Steps {
		step := int(steps[0])
		left1, right1 := discs.Shl(step), discs.Shr(step)
		cells = cells.Or(left1.And(discs.Shl(2 * step)).And(discs.Shl(3 * step).Or(right1)))
		cells = cells.Or(right1.And(discs.Shr(2 * step)).And(discs.Shr(3 * step).Or(left1)))
	}
	return cells
}
