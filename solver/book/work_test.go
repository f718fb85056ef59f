package book

import (
	"context"
	"errors"
	"os"
	"testing"
	"time"

	"github.com/c4solve/c4solve/solver/book/internal/bookfile"
	"github.com/c4solve/c4solve/solver/book/internal/booktest"
	"github.com/c4solve/c4solve/solver/checkpoint"
)

func TestOpenWork(t *testing.T) {
	const stopAfter = 5
	plan, path := smallPlan(), tempPath(t)
	plan.Shard, plan.Shards = 1, 3
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var last Progress
	_, err := Build(ctx, newSolver(t, plan.Root.Size(), 1), plan, path, func(p Progress) {
		last = p
		if p.Done == stopAfter {
			stop()
		}
	})
	if !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	length, warnings := bookfile.HeaderLength+last.Done*recordLength-1, 0
	must(t, os.Truncate(journalPath(path), int64(length)))
	work, err := OpenWork(t.Context(), journalPath(path), func(string) { warnings++ })
	must(t, err)
	if want := (Work{Plan: plan, Journal: true, Solved: last.Done - 1, Total: last.Total, Bytes: length}); *work != want || warnings != 1 {
		t.Errorf("got %+v and %d warnings, want %+v", work, warnings, want)
	}

	buildAt(t, plan, path)
	work, err = OpenWork(t.Context(), path, nil)
	must(t, err)
	if want := (Work{Plan: plan, Solved: last.Total, Total: last.Total, Bytes: len(readBytes(t, path))}); *work != want {
		t.Errorf("got %+v, want %+v", work, want)
	}
}

func TestAnUnfinishedLeafIsKept(t *testing.T) {
	// No test lasts long enough to solve this leaf.
	plan, path := Plan{Root: booktest.Play("8x7", "")}, tempPath(t)
	s := newSolver(t, plan.Root.Size(), 1)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	go func() {
		for ; ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
			if saved, _ := checkpoint.Describe(checkpointPath(path), nil); saved.Proofs > 0 {
				stop()
			}
		}
	}()
	if _, err := Build(ctx, s, plan, path, nil); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	if saved, err := checkpoint.Describe(checkpointPath(path), nil); err != nil || saved.Proofs == 0 || saved.Nodes != s.Stats().Nodes {
		t.Errorf("kept %+v of %d nodes, error %v", saved, s.Stats().Nodes, err)
	}
}
