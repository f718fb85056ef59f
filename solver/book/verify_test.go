package book

import (
	"errors"
	"testing"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver/book/internal/booktest"
	"github.com/c4solve/c4solve/solver/book/internal/slots"
)

// withCode returns a copy of a book with one slot changed.
func withCode(b *Book, changed int, c slots.Code) *Book {
	full := slots.NewPacked(b.full.Index)
	full.Fill(changed, c)
	for slot := range full.Slots() {
		if slot != changed {
			full.Fill(slot, b.full.Code(slot))
		}
	}
	return &Book{full, b.lean}
}

func TestVerifyFindsAnyWrongSlot(t *testing.T) {
	// With wins from the first ply on, so that some slots are out of reach.
	b := buildBook(t, Plan{Root: booktest.Play("4x4", "121212"), Depth: 3})
	s := newSolver(t, b.Size(), 2)
	for slot := range b.full.Slots() {
		for _, wrong := range []slots.Code{slots.Absent, b.full.Code(slot)%2 + 1, 1<<b.full.Scale.Bits() - 1} {
			err := withCode(b, slot, wrong).Verify(t.Context(), s, Sample{Count: 1000}, nil)
			if _, mismatch := errors.AsType[*MismatchError](err); mismatch != (wrong != b.full.Code(slot)) {
				t.Fatalf("slot %d changed from %d to %d: got %v", slot, b.full.Code(slot), wrong, err)
			}
		}
	}
}

func TestVerifyNamesThePosition(t *testing.T) {
	b := buildBook(t, smallPlan())
	wrong := withCode(b, 0, b.full.Scale.Code(position.Score(3)))
	err := wrong.Verify(t.Context(), newSolver(t, b.Size(), 1), Sample{}, nil)
	wantError(t, err, "the book has score 3, but its next ply gives 0")
	if mismatch, ok := errors.AsType[*MismatchError](err); !ok || mismatch.Position != b.Root() {
		t.Errorf("got %#v, want a mismatch at the root", err)
	}
}

func TestVerifySolvesAsManyAsAsked(t *testing.T) {
	path := tempPath(t)
	leaves := buildAt(t, smallPlan(), path).Total
	b, err := Open(path)
	must(t, err)
	for count, want := range map[int]int{0: 0, 17: 17, leaves + 1: leaves} {
		var last Progress
		must(t, b.Verify(t.Context(), newSolver(t, b.Size(), 2), Sample{Count: count, Seed: 9}, func(p Progress) { last = p }))
		if last != (Progress{Done: want, Total: want}) {
			t.Errorf("a sample of %d ended with %+v", count, last)
		}
	}
}
