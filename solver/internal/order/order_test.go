package order

import (
	"encoding/binary"
	"testing"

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
	var parent, children frame.Nodes
	const open, winner, failure = 0b1111, 1, 3
	rate := func() uint {
		for lane := range children.Order {
			children.Cell[lane], children.Order[lane] = uint64(8*lane), frame.OrderFloor*frame.Lanes|int64(lane)
		}
		return h.at(&parent, 0).rate(&children, open)
	}
	rate()
	h.at(&parent, 0).credit(&children, open, open&^(1<<winner|1<<failure), winner)
	if best := rate(); best != winner || children.MostPromising(open&^(1<<winner)) == failure {
		t.Errorf("the orders are %v", children.Order[:4])
	}
	parent.Empties[0]++
	rate()
	if children.Order[winner] != frame.OrderFloor*frame.Lanes|winner {
		t.Error("the other player's move changed too")
	}
}
