// Package kernel does a node's board work in one call: its children, their
// forced replies, static bounds, order and keys.
//
// Kernels differ by instruction set and board width, never by result. All are
// compiled from the one set of rules in ./gen, where the bounds are proven.
package kernel

//go:generate go run -C gen .

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/solver/internal/frame"
)

// expandFunc is a kernel's entry point: see [Kernel.Expand].
type expandFunc func(g *frame.Geometry, columns *frame.Columns, parent *frame.Nodes, index uint,
	children *frame.Nodes, lookup *frame.Lookup) (wins, open uint32)

// shape is a class of board sizes that one piece of code serves.
type shape int

const (
	narrow shape = iota // one byte a column, so every shift is a constant
	medium              // other boards within 64 bits
	wide                // up to 128 bits
	shapes
)

func shapeOf(g *frame.Geometry) shape {
	switch size := g.Size(); {
	case size.Width()*size.Stride() > 64:
		return wide
	case size.Stride() == 8:
		return narrow
	default:
		return medium
	}
}

// implementation is the code for one instruction set.
type implementation struct {
	name   string
	expand [shapes]expandFunc
}

func available() []implementation {
	portable := implementation{"portable", [shapes]expandFunc{narrowSteps.expand, mediumSteps.expand, wideSteps.expand}}
	return append(vectorImplementations(), portable)
}

// Names returns the kernels that this machine can run, fastest first.
func Names() []string {
	var names []string
	for _, kernel := range available() {
		names = append(names, kernel.name)
	}
	return names
}

const (
	// vectorLanes is how many moves the widest kernel plays at once.
	vectorLanes = 8
	// centreWeight is what a step towards the centre adds to a move's order, on
	// the scale of the weights in gen/rules_order.go.
	centreWeight = 16
	// orderFloor keeps every order positive.
	orderFloor = 1 << 12
)

// Kernel expands the nodes of one board size. It serves one thread.
type Kernel struct {
	name     string
	expand   expandFunc
	geometry *frame.Geometry
	// every has a lane for each column. Boards with more columns than a vector
	// has lanes use chosen instead, which gives lanes only to a node's moves.
	every, chosen frame.Columns
}

// New returns the kernel of that name, or the fastest for "".
func New(name string, g *frame.Geometry) (*Kernel, error) {
	index := 0
	if name != "" {
		if index = slices.Index(Names(), name); index < 0 {
			return nil, fmt.Errorf("no kernel %q on this machine: it has %s", name, strings.Join(Names(), ", "))
		}
	}
	code := available()[index]
	k := &Kernel{name: code.name, expand: code.expand[shapeOf(g)], geometry: g}

	width := g.Size().Width()
	k.every.Count = int64(width)
	for column := range width {
		k.every.Cells.Set(uint(column), g.Column(column))
		k.every.Bias[column] = int64((orderFloor+centreWeight*min(column, width-1-column))*frame.Lanes + column)
	}
	return k, nil
}

// Name returns the kernel's instruction set, or "portable".
func (k *Kernel) Name() string { return k.name }

// Expand writes the children of parent's node at index, one a lane, and returns
// two sets of lanes. If wins is not empty, its lowest lane is a move that is
// proven to reach the parent's target. Otherwise open is the children that must
// be searched, with their keys set; all other moves are proven to fall short.
//
// Forced replies are already played, so a child's mover may be either player.
func (k *Kernel) Expand(parent *frame.Nodes, index uint, children *frame.Nodes, lookup *frame.Lookup) (wins, open uint32) {
	if k.every.Count > vectorLanes {
		return k.expandChosen(parent, index, children, lookup)
	}
	return k.expand(k.geometry, &k.every, parent, index, children, lookup)
}

// expandChosen closes the gaps between the moves, so that they mostly fit one vector.
func (k *Kernel) expandChosen(parent *frame.Nodes, index uint, children *frame.Nodes, lookup *frame.Lookup) (wins, open uint32) {
	moves, lanes := parent.Moves.At(index), uint(0)
	for column := range uint(k.every.Count) {
		cells := k.every.Cells.At(column)
		k.chosen.Cells.Set(lanes, cells)
		k.chosen.Bias[lanes%frame.Lanes] = k.every.Bias[column%frame.Lanes]&^(frame.Lanes-1) | int64(lanes)
		lanes += uint(choose(cells.And(moves).IsZero(), 0, 1))
	}
	k.chosen.Count = int64(lanes)

	// Lanes past the last keep old columns, and so at most repeat a move.
	wins, open = k.expand(k.geometry, &k.chosen, parent, index, children, lookup)
	inUse := uint32(1)<<lanes - 1
	return wins & inUse, open & inUse
}

// Column returns the column that a lane plays when a node with those moves is expanded.
func (k *Kernel) Column(moves uint128.Uint128, lane uint) int {
	if k.every.Count <= vectorLanes {
		return int(lane)
	}
	for range lane {
		moves = moves.And(moves.Sub(uint128.From64(1)))
	}
	if moves.Lo == 0 {
		return (64 + bits.TrailingZeros64(moves.Hi)) / k.geometry.Size().Stride()
	}
	return bits.TrailingZeros64(moves.Lo) / k.geometry.Size().Stride()
}
