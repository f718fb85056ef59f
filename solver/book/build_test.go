package book

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/solver/book/internal/bookfile"
	"github.com/c4solve/c4solve/solver/book/internal/booktest"
)

// interrupt stops a build on one thread as soon as that many leaves are solved.
func interrupt(t *testing.T, plan Plan, path string, done int) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := Build(ctx, newSolver(t, plan.Root.Size(), 1), plan, path, func(p Progress) {
		if p.Done == done {
			cancel()
		}
	})
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want the build cancelled", err)
	}
}

func TestResumeAfterCancel(t *testing.T) {
	for _, plan := range []Plan{smallPlan(), shardOf(smallPlan(), 1, 2)} {
		path := tempPath(t)
		interrupt(t, plan, path, 10)
		interrupt(t, plan, path, 30)
		if last := buildAt(t, plan, path); last.Resumed < 30 || last.Resumed > 31 || last.Done != last.Total {
			t.Errorf("%v ended with %+v, want 30 resumed and at most one in flight", plan, last)
		}
		wantOnly(t, path, buildFile(t, plan))
	}
}

func TestResumeFromDamagedJournal(t *testing.T) {
	plan, path := smallPlan(), tempPath(t)
	whole := buildFile(t, plan)
	interrupt(t, plan, path, 20)
	journal := readBytes(t, journalPath(path))[:bookfile.HeaderLength+20*recordLength]
	flipped := slices.Clone(journal)
	flipped[bookfile.HeaderLength+3*recordLength] ^= 1

	for name, test := range map[string]struct {
		journal []byte
		resumed int
	}{
		"torn header":   {journal[:bookfile.HeaderLength-1], 0},
		"torn record":   {journal[:len(journal)-1], 19},
		"flipped score": {flipped, 19},
		"zeroed tail":   {slices.Concat(journal, make([]byte, 100)), 20},
	} {
		path := tempPath(t)
		must(t, os.WriteFile(journalPath(path), test.journal, 0o666))
		if got := buildAt(t, plan, path).Resumed; got != test.resumed {
			t.Errorf("%s: resumed %d, want %d", name, got, test.resumed)
		}
		wantOnly(t, path, whole)
	}
}

func TestRecordsAfterATornOneAreKept(t *testing.T) {
	plan, path := smallPlan(), tempPath(t)
	interrupt(t, plan, path, 10)
	must(t, os.Truncate(journalPath(path), bookfile.HeaderLength+5*recordLength+3))
	interrupt(t, plan, path, 20)
	if got := buildAt(t, plan, path).Resumed; got < 20 {
		t.Errorf("resumed %d, want 20", got)
	}
}

func TestAnotherBuildsJournalIsKept(t *testing.T) {
	plan, path := smallPlan(), tempPath(t)
	interrupt(t, plan, path, 10)
	for other, want := range map[Plan]string{
		{Root: plan.Root, Depth: 4}:                         "not of the 4x4 book of depth 4",
		{Root: booktest.Play("4x4", "1144"), Depth: 5}:      "another root",
		{Root: plan.Root, Depth: 5, Lean: Lean{Horizon: 3}}: "(lean: full depth 0, horizon 3, following 0%)",
		shardOf(plan, 0, 2):                                 "not of shard 0/2",
	} {
		_, err := Build(t.Context(), newSolver(t, plan.Root.Size(), 1), other, path, nil)
		wantError(t, err, journalPath(path), want)
	}
	if got := buildAt(t, plan, path).Resumed; got < 10 {
		t.Errorf("resumed %d, want 10", got)
	}
}

func TestSecondRunOnOneFileIsRefused(t *testing.T) {
	plan, path := smallPlan(), tempPath(t)
	first, second := newSolver(t, plan.Root.Size(), 1), newSolver(t, plan.Root.Size(), 1)
	part := buildFile(t, shardOf(plan, 0, 1))
	var buildErr, mergeErr error
	_, err := Build(t.Context(), first, plan, path, func(p Progress) {
		if p.Done == 5 {
			_, buildErr = Build(t.Context(), second, plan, path, nil)
			mergeErr = Builder{}.Merge(t.Context(), path, part)
		}
	})
	must(t, err)
	wantError(t, buildErr, "another run is writing "+path)
	wantError(t, mergeErr, "another run is writing "+path)
	wantOnly(t, path, buildFile(t, plan))
}

func TestBuildRefusesUpFront(t *testing.T) {
	root := smallPlan().Root
	for plan, want := range map[Plan]string{
		{Root: root, Depth: -1}:                                      "the depth is -1",
		{Root: root, Depth: 1, Shard: 2, Shards: 2}:                  "no shard 2 of 2",
		{Root: root, Depth: 1, Shard: 1}:                             "no shard 1 of 0",
		{Root: booktest.Play("4x4", "1212121"), Depth: 1}:            "the game has ended",
		{Root: root, Lean: Lean{Horizon: 1}}:                         "a depth of 1 or more",
		{Root: root, Depth: 2, Lean: Lean{FullDepth: 2, Horizon: 1}}: "the full depth is 2",
		{Root: root, Depth: 2, Lean: Lean{FullDepth: 1}}:             "the horizon is 0",
		{Root: root, Depth: 2, Lean: Lean{Horizon: 1, Follow: 101}}:  "101%",
		{Depth: 42}: "TiB of memory",
		{Root: booktest.Play("8x15", ""), Depth: 120}: "e+",
	} {
		path := tempPath(t)
		_, err := Build(t.Context(), newSolver(t, plan.Root.Size(), 1), plan, path, nil)
		wantError(t, err, want)
		if files, _ := os.ReadDir(filepath.Dir(path)); len(files) > 0 {
			t.Errorf("%v left %v", plan, files)
		}
	}
	for path, want := range map[string]string{
		"":          "no name",
		t.TempDir(): "not a regular file",
		filepath.Join(t.TempDir(), "missing", "x.book"): "cannot write",
	} {
		_, err := Build(t.Context(), newSolver(t, root.Size(), 1), smallPlan(), path, nil)
		wantError(t, err, want)
	}
}

func TestBuildWithAnotherBook(t *testing.T) {
	plan, path := smallPlan(), tempPath(t)
	s, err := solver.New(solver.Options{Size: plan.Root.Size(), Memory: solver.MinMemory, Book: buildBook(t, plan)})
	must(t, err)
	defer func() { must(t, s.Close()) }()
	plan.Depth--
	_, err = Build(t.Context(), s, plan, path, nil)
	must(t, err)
	if nodes := s.Stats().Nodes; nodes != 0 {
		t.Errorf("searched %d nodes", nodes)
	}
	wantOnly(t, path, buildFile(t, plan))
}
