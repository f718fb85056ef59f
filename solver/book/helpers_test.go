package book

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/solver/book/internal/booktest"
)

// smallPlan has some hundreds of leaves, all solved in a few milliseconds.
func smallPlan() Plan { return Plan{Root: booktest.Play("4x4", "2233"), Depth: 5} }

// leanPlan is as small, and has quick wins, quick losses and both followed plies.
func leanPlan() Plan {
	return Plan{Root: booktest.Play("5x4", "333321"), Depth: 5, Lean: Lean{FullDepth: 2, Horizon: 5, Follow: 30}}
}

func shardOf(p Plan, shard, shards int) Plan {
	p.Shard, p.Shards = shard, shards
	return p
}

func newSolver(tb testing.TB, size position.Size, threads int) *solver.Solver {
	tb.Helper()
	s, err := solver.New(solver.Options{Size: size, Threads: threads, Memory: solver.MinMemory})
	must(tb, err)
	tb.Cleanup(func() { must(tb, s.Close()) })
	return s
}

func tempPath(tb testing.TB) string {
	tb.Helper()
	return filepath.Join(tb.TempDir(), "test.book")
}

// buildAt builds or resumes, and returns the last progress.
func buildAt(tb testing.TB, plan Plan, path string) (last Progress) {
	tb.Helper()
	_, err := Build(tb.Context(), newSolver(tb, plan.Root.Size(), 2), plan, path, func(p Progress) { last = p })
	must(tb, err)
	return last
}

func buildFile(tb testing.TB, plan Plan) string {
	tb.Helper()
	path := tempPath(tb)
	buildAt(tb, plan, path)
	return path
}

func buildBook(tb testing.TB, plan Plan) *Book {
	tb.Helper()
	b, err := Open(buildFile(tb, plan))
	must(tb, err)
	return b
}

func readBytes(tb testing.TB, path string) []byte {
	tb.Helper()
	data, err := os.ReadFile(path)
	must(tb, err)
	return data
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func wantError(tb testing.TB, err error, texts ...string) {
	tb.Helper()
	for _, text := range texts {
		if err == nil || !strings.Contains(err.Error(), text) {
			tb.Errorf("got error %v, want one with %q", err, text)
		}
	}
}

// wantOnly checks that path has the bytes of want, and that no other file is left beside it.
func wantOnly(tb testing.TB, path, want string) {
	tb.Helper()
	if !bytes.Equal(readBytes(tb, path), readBytes(tb, want)) {
		tb.Errorf("%s differs from %s", path, want)
	}
	if files, err := os.ReadDir(filepath.Dir(path)); err != nil || len(files) != 1 {
		tb.Errorf("the folder holds %v (%v), want only the output", files, err)
	}
}

func journalPath(output string) string    { return output + ".journal" }
func checkpointPath(output string) string { return output + ".checkpoint" }
