// Package guide is the policy network that orders moves far from the deadline, where
// a subtree is large enough to pay for it. It only orders: no score depends on it.
//
// It is a convolution whose kernels are lines of four, so it fits any board:
//
//  1. A cell's channels are the sum of a row of weights for each line and threat
//     that touches it: see [View].
//  2. A column's channels follow from those of its cells, by their rise.
//  3. A move's channels follow from those of its column, of the two beside it and of
//     the whole board, and from the move's [frame.Features]. They give its logit.
//
// All is in integers and in plain Go, so every machine orders alike. The program in
// ../order/train makes the weights.
package guide

import (
	_ "embed" // for the weights
	"encoding/binary"
	"sync"

	"github.com/c4solve/c4solve/solver/internal/frame"
)

// Channels is the width of every layer.
const Channels = 16

// Role is a kind of node that has weights of its own. It says whether the mover
// needs a win, and who would get the last cell.
type Role int

// Roles is how many there are.
const Roles Role = 4

func roleOf(node *frame.Node) Role {
	role := Role(node.Empties & 1)
	if node.Target > 0 {
		role += 2
	}
	return role
}

// The rows of one role's weights. The terms come first. Each later layer has a row for
// each of its inputs, and one for its bias.
const (
	ColumnBiasRow = termRows
	CellRows      = ColumnBiasRow + 1 // Channels for each rise
	MoveBiasRow   = CellRows + Rises*Channels
	BoardRows     = MoveBiasRow + 1
	OwnRows       = BoardRows + Channels
	BesideRows    = OwnRows + Channels
	FeatureRows   = BesideRows + Channels
	LogitRow      = FeatureRows + frame.FeatureCount
	Rows          = LogitRow + 1
)

// The integers that stand for 1.
const (
	WeightOne  = 1 << weightBits
	channelOne = 1 << channelBits
	LogitOne   = WeightOne * channelOne

	weightBits, channelBits = 6, 4
)

// Sums over the board, and features, are divided by these to be about as large as a channel.
const (
	BoardDivisor   = 1 << boardBits
	boardBits      = 2
	FeatureDivisor = 4
)

// Weights is what the trainer makes. Its file is these bytes in order.
type Weights [Roles][Rows][Channels]int8

// Network is weights made ready for use. Threads may share one.
type Network [Roles][Rows]vector

// NewNetwork prepares weights.
func NewNetwork(weights *Weights) *Network {
	n := new(Network)
	for role := range weights {
		for row := range weights[role] {
			n[role][row] = vectorOf(&weights[role][row])
		}
	}
	return n
}

//go:embed weights.bin
var weightsFile []byte

// Learned returns the network that the solver uses.
var Learned = sync.OnceValue(func() *Network {
	weights := new(Weights)
	if _, err := binary.Decode(weightsFile, binary.LittleEndian, weights); err != nil {
		panic("guide: weights.bin does not match its type: " + err.Error())
	}
	return NewNetwork(weights)
})

// Guide evaluates the nodes of one thread.
type Guide struct {
	view    View
	rows    *[Rows]vector
	cells   [128]vector
	columns [frame.Lanes + 2]vector // with an empty one on either side
	board   vector                  // what the whole board adds to each move
}

// Look evaluates all that the moves of a node have in common.
func (g *Guide) Look(n *Network, geometry *frame.Geometry, node *frame.Node) {
	g.view.Look(geometry, node)
	rows := &n[g.view.Role]
	for _, column := range g.view.Columns {
		clear(g.cells[column.First:][:column.Count])
	}
	for _, term := range g.view.Terms {
		cell := &g.cells[term.Cell%128]
		*cell = cell.plus(rows[term.Row])
	}

	var all vector
	for i, column := range g.view.Columns {
		var rises [Rises]vector
		for rise := range column.Count {
			sum := &rises[min(rise, Rises-1)]
			*sum = sum.plus(g.cells[column.First+rise].rectified(weightBits - channelBits))
		}
		sum := rows[ColumnBiasRow].times(channelOne)
		for rise := range min(column.Count, Rises) {
			sum = sum.plusProduct(rises[rise], rows[CellRows+rise*Channels:])
		}
		g.columns[i+1] = sum.rectified(weightBits)
		all = all.plus(g.columns[i+1])
	}
	g.rows = rows
	g.board = rows[MoveBiasRow].times(channelOne).plusProduct(all.rectified(boardBits), rows[BoardRows:])
}

// Logit rates the move in a column of the node last looked at, in units of 1/LogitOne.
func (g *Guide) Logit(column int, features *frame.Features, lane uint) int64 {
	var sum vector
	for i := range features.Words {
		sum = sum.plusByteProduct(features.Words[i][lane%frame.Lanes], g.rows[FeatureRows+8*i:])
	}
	sum = sum.times(channelOne/FeatureDivisor).plus(g.board).
		plusProduct(g.columns[column+1], g.rows[OwnRows:]).
		plusProduct(g.columns[column].plus(g.columns[column+2]), g.rows[BesideRows:])
	return sum.rectified(weightBits).dot(g.rows[LogitRow])
}
