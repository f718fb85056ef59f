package order

import (
	"encoding/binary"
	"testing"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver/internal/frame"
)

func TestTheLearnedWeightsFillTheirFileAndCannotOverflow(t *testing.T) {
	weights := LearnedWeights()
	if len(weightsFile) != binary.Size(weights) {
		t.Errorf("the file has %d bytes, want %d", len(weightsFile), binary.Size(weights))
	}
	for role := range weights {
		if !weights[role].Fit() || weights[role] == (frame.Weights{}) {
			t.Errorf("the network of role %d could overflow, or is empty", role)
		}
	}
}

func TestAMoveThatWonComesBeforeItsEquals(t *testing.T) {
	var h history
	var none stars
	var parent, children frame.Nodes
	const open, winner, failure = 0b1111, 1, 3
	rate := func() uint {
		for lane := range children.Order {
			children.Cell[lane], children.Order[lane] = uint64(8*lane), frame.OrderFloor*frame.Lanes|int64(lane)
		}
		return h.rate(&none, &parent, 0, &children, open)
	}
	rate()
	h.credit(&children, open, open&^(1<<winner|1<<failure), winner)
	if best := rate(); best != winner || children.MostPromising(open&^(1<<winner)) == failure {
		t.Errorf("the orders are %v", children.Order[:4])
	}
	parent.Empties[0]++
	rate()
	if children.Order[winner] != frame.OrderFloor*frame.Lanes|winner {
		t.Error("the other player's move changed too")
	}
}

func TestOnlyDiscsInLineWithACellChangeItsContext(t *testing.T) {
	var size position.Size
	s, at := newStars(size), func(column, row int) int { return column*size.Stride() + row }
	slotsWithDisc := func(disc int) [4]uint16 {
		var h history
		var parent, children frame.Nodes
		parent.Mover.Lo[0], children.Cell[0] = 1<<disc, uint64(at(1, 2))
		h.rate(&s, &parent, 0, &children, 1)
		return children.Slots[0]
	}
	far := slotsWithDisc(at(6, 0))
	for disc, inLine := range map[int]bool{at(1, 0): true, at(4, 2): true, at(3, 0): true, at(4, 5): true, at(5, 2): false, at(2, 0): false} {
		if got := slotsWithDisc(disc) != far; got != inLine {
			t.Errorf("a disc at bit %d changes the slots: %v", disc, got)
		}
	}
}
