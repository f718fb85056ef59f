package book

import (
	"math/rand/v2"
	"testing"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/playout"
)

func TestOnlyMirrorImagesShareASlot(t *testing.T) {
	plans := []Plan{
		{Root: play("4x4", ""), Depth: 7},
		{Root: play("5x4", "3333"), Depth: 6},    // symmetric, with a full centre
		{Root: play("5x4", "1"), Depth: 6},       // some positions follow both it and its mirror image
		{Root: play("6x4", "1166"), Depth: 5},    // symmetric, of even width
		{Root: play("7x6", "17"), Depth: 4},      // symmetric in shape but not in colour
		{Root: play("4x16", "111111"), Depth: 6}, // tall
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for size := range position.Sizes() {
		root, _ := playout.Quiet(rng, size, rng.IntN(size.Cells()/2))
		plans = append(plans, Plan{Root: root, Depth: 2})
	}
	for _, plan := range plans {
		x, owners := newIndex(plan.Root, plan.Depth), map[int]position.Position{}
		for p := range reachable(plan.Root, plan.Depth) {
			slot, ok := x.slot(p)
			if ply := x.ply(p); !ok || slot < x.start[ply] || slot >= x.start[ply+1] {
				t.Fatalf("%v: slot %d, %v is outside the ply of\n%v", plan, slot, ok, p)
			}
			if mirrored, ok := x.slot(p.Mirror()); !ok || mirrored != slot {
				t.Fatalf("%v: slot %d, but %d for the mirror image of\n%v", plan, slot, mirrored, p)
			}
			if other, taken := owners[slot]; taken && other != p.Mirror() {
				t.Fatalf("%v: slot %d holds both\n%v\nand\n%v", plan, slot, p, other)
			}
			owners[slot] = p
		}
		if got := countSlots(plan.Root, plan.Depth); got != float64(x.slots()) {
			t.Errorf("%v: estimated %v slots, have %d", plan, got, x.slots())
		}
	}
}

func TestStandardBookDimensions(t *testing.T) {
	x := newIndex(position.Position{}, 8)
	// Of 2,954 shapes, 34 are symmetric and the others fold in pairs.
	if got, want := x.start[9]-x.start[8], (34+(2954-34)/2)*70; got != want {
		t.Errorf("%d slots at 8 discs, want %d", got, want)
	}
	if bytes := headerLength + packedLength(x) + checksumLength; bytes > 160_000 {
		t.Errorf("the book takes %d bytes", bytes)
	}
	if leaves, err := x.countLeaves(t.Context()); err != nil || leaves != 91_295 {
		t.Errorf("%d positions to solve (%v), want 91,295", leaves, err)
	}
}

func TestRootedBookIsSizedByWhatLiesBelow(t *testing.T) {
	root, _ := playout.Quiet(rand.New(rand.NewPCG(3, 4)), play("9x7", "").Size(), 30)
	// At most 1 + 9 + 45 x 2 + 165 x 3 boards add up to three discs to nine columns.
	if slots := newIndex(root, 3).slots(); slots > 595 {
		t.Errorf("%d slots", slots)
	}
}
