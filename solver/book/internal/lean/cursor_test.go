package lean

import (
	"testing"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver/book/internal/booktest"
	"github.com/c4solve/c4solve/solver/book/internal/slots"
)

func TestTheCursorSeesTheBoardOfEachSlot(t *testing.T) {
	for _, root := range []position.Position{booktest.Play("5x4", ""), booktest.Play("4x5", "12121"), booktest.Play("9x6", "5546")} {
		const depth = 5
		x := slots.NewIndex(root, depth)
		orders := map[position.Position]uint64{}
		var playOn func(position.Position)
		playOn = func(p position.Position) {
			orders[p]++
			if x.Ply(p) < depth {
				for _, child := range p.Children {
					playOn(child)
				}
			}
		}
		playOn(root)

		// One cursor steps through the slots, and the other jumps.
		stepping, jumping := cursor{index: x}, cursor{index: x}
		seen := make([]lineSum, x.Slots())
		for slot := range seen {
			stepping.moveTo(slot)
			seen[slot] = stepping.sumLines()
		}
		for p, want := range orders {
			slot, _ := x.Slot(p)
			jumping.moveTo(slot)
			got, wins := jumping.sumLines(), false
			for _, child := range p.Children {
				wins = wins || child.Winner() != position.Nobody
			}
			if got != seen[slot] || got.fours() > 0 != p.Finished() || !p.Finished() && (jumping.guessReach() == unreached || got.wins() > 0 != wins) {
				t.Fatalf("got %#x, and %#x by steps, for\n%v", got, seen[slot], p)
			}
			if got := jumping.countOrders(jumping.tops, jumping.lastMovers(), map[uint64]uint64{}); got != want && !p.Finished() {
				t.Fatalf("got %d orders, want %d for\n%v", got, want, p)
			}
		}
	}
}
