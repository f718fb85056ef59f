// Package scores holds all the scores of a book unpacked, for building and checking it.
package scores

import (
	"context"
	"errors"
	"fmt"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver/book/internal/bookfile"
	"github.com/c4solve/c4solve/solver/book/internal/counts"
	"github.com/c4solve/c4solve/solver/book/internal/lean"
	"github.com/c4solve/c4solve/solver/book/internal/slots"
	"github.com/c4solve/c4solve/solver/book/internal/spec"
)

// ErrConflict reports that an entry disagrees with an earlier one.
var ErrConflict = errors.New("two scores for one position")

// Table has a byte for each slot of a plan. A build fills it in as leaves are solved.
type Table struct {
	*slots.Index
	Plan  spec.Plan
	Codes []slots.Code
}

// NewTable returns a table in which every slot is empty.
func NewTable(plan spec.Plan) *Table {
	x := plan.Index()
	return &Table{Index: x, Plan: plan, Codes: make([]slots.Code, x.Slots())}
}

// Code returns the code of a slot.
func (t *Table) Code(slot int) slots.Code { return t.Codes[slot] }

// Score returns false for a position that is still to be solved.
func (t *Table) Score(n slots.Node) (position.Score, bool) {
	if score, finished := n.FinalScore(); finished {
		return score, true
	}
	return t.Scale.Score(t.Codes[n.Slot])
}

// Enter fills in an entry from a file. It returns [ErrConflict] if the slot has another score.
func (t *Table) Enter(entry []byte) error {
	slot, c := slots.ParseEntry(entry)
	if _, ok := t.Scale.Score(c); !ok || slot < t.Start[t.LeafPly] || slot >= t.Slots() {
		return fmt.Errorf("%w: it holds an impossible entry", bookfile.ErrDamaged)
	}
	if t.Codes[slot] != slots.Absent && t.Codes[slot] != c {
		return ErrConflict
	}
	t.Codes[slot] = c
	return nil
}

// Entries returns the body of a part: the filled slots, in order.
func (t *Table) Entries(count int) []byte {
	body := make([]byte, 0, count*slots.EntryLength)
	for slot, c := range t.Codes {
		if c != slots.Absent {
			body = slots.AppendEntry(body, slot, c)
		}
	}
	return body
}

// Finish derives all other scores from those of the leaves, and returns the body of the book.
func (t *Table) Finish(ctx context.Context) ([]byte, error) {
	full := slots.NewPacked(slots.NewIndex(t.Root, t.Plan.FullDepth()))
	tally, missing := counts.NewLeanTally(t.Plan), 0
	err := t.walkAll(ctx, func(n slots.Node) error {
		score, ok := t.Score(n)
		switch {
		case ok:
		case t.Ply(n.Position) >= t.LeafPly:
			missing++
		default:
			score = t.Derive(n.Position, t.Code)
			t.Codes[n.Slot] = t.Scale.Code(score)
		}
		if t.Ply(n.Position) <= t.Plan.FullDepth() {
			full.Fill(n.Slot, t.Scale.Code(score))
		} else {
			tally.Add(n.Position, score)
		}
		return nil
	})
	switch {
	case err != nil:
		return nil, err
	case missing > 0:
		return nil, fmt.Errorf("%d positions have no score: build every shard with one version of c4solve", missing)
	case !t.Plan.IsLean():
		return full.Bytes, nil
	}
	rest, err := lean.Encode(ctx, t.Plan, t.Codes, tally.Plies)
	return append(full.Bytes, rest...), err
}

// walkAll is [slots.Index.Walk], and then visits what a lean book follows past its leaves.
func (t *Table) walkAll(ctx context.Context, visit func(slots.Node) error) error {
	if err := t.Walk(ctx, visit); err != nil {
		return err
	}
	return t.Follow(ctx, func(_, children []slots.Node) error { return slots.VisitEach(ctx, children, visit) })
}
