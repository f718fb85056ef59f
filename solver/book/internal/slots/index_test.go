package slots

import (
	"math/rand/v2"
	"testing"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/playout"
	"github.com/c4solve/c4solve/solver/book/internal/booktest"
)

func TestOnlyMirrorImagesShareASlot(t *testing.T) {
	type book struct {
		Root  position.Position
		Depth int
	}
	plans := []book{
		{Root: booktest.Play("4x4", ""), Depth: 7},
		{Root: booktest.Play("5x4", "3333"), Depth: 6},    // symmetric, with a full centre
		{Root: booktest.Play("5x4", "1"), Depth: 6},       // some positions follow both it and its mirror image
		{Root: booktest.Play("6x4", "1166"), Depth: 5},    // symmetric, of even width
		{Root: booktest.Play("7x6", "17"), Depth: 4},      // symmetric in shape but not in colour
		{Root: booktest.Play("4x16", "111111"), Depth: 6}, // tall
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for size := range position.Sizes() {
		root, _ := playout.Quiet(rng, size, rng.IntN(size.Cells()/2))
		plans = append(plans, book{Root: root, Depth: 2})
	}
	for _, plan := range plans {
		x, owners := NewIndex(plan.Root, plan.Depth), map[int]position.Position{}
		for p := range booktest.Reachable(plan.Root, plan.Depth) {
			slot, ok := x.Slot(p)
			if ply := x.Ply(p); !ok || slot < x.Start[ply] || slot >= x.Start[ply+1] {
				t.Fatalf("%v: slot %d, %v is outside the ply of\n%v", plan, slot, ok, p)
			}
			if mirrored, ok := x.Slot(p.Mirror()); !ok || mirrored != slot {
				t.Fatalf("%v: slot %d, but %d for the mirror image of\n%v", plan, slot, mirrored, p)
			}
			if other, taken := owners[slot]; taken && other != p.Mirror() {
				t.Fatalf("%v: slot %d holds both\n%v\nand\n%v", plan, slot, p, other)
			}
			owners[slot] = p
		}
		if got := Count(plan.Root, plan.Depth); got != float64(x.Slots()) {
			t.Errorf("%v: estimated %v slots, have %d", plan, got, x.Slots())
		}
	}
}

func TestStandardBookDimensions(t *testing.T) {
	x := NewIndex(position.Position{}, 8)
	// Of 2,954 shapes, 34 are symmetric and the others fold in pairs.
	if got, want := x.Start[9]-x.Start[8], (34+(2954-34)/2)*70; got != want {
		t.Errorf("%d slots at 8 discs, want %d", got, want)
	}
	if bytes := PackedLength(x); bytes > 160_000 {
		t.Errorf("the scores take %d bytes", bytes)
	}
	if leaves, err := x.CountLeaves(t.Context()); err != nil || leaves != 91_295 {
		t.Errorf("%d positions to solve (%v), want 91,295", leaves, err)
	}
}

func TestRootedBookIsSizedByWhatLiesBelow(t *testing.T) {
	root, _ := playout.Quiet(rand.New(rand.NewPCG(3, 4)), booktest.Play("9x7", "").Size(), 30)
	// At most 1 + 9 + 45 x 2 + 165 x 3 boards add up to three discs to nine columns.
	if slots := NewIndex(root, 3).Slots(); slots > 595 {
		t.Errorf("%d slots", slots)
	}
}
