package book

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/c4solve/c4solve/internal/occupied"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver/book/internal/bookfile"
	"github.com/c4solve/c4solve/solver/book/internal/booktest"
	"github.com/c4solve/c4solve/solver/checkpoint"
)

// filesBeside returns the content of all that lies in the folder of path, at any depth.
func filesBeside(t *testing.T, path string) map[string]string {
	t.Helper()
	files := map[string]string{}
	must(t, filepath.WalkDir(filepath.Dir(path), func(name string, entry fs.DirEntry, err error) error {
		if err == nil {
			files[name] = entry.Type().String()
			if entry.Type().IsRegular() {
				files[name] = string(readBytes(t, name))
			}
		}
		return err
	}))
	return files
}

func wantFiles(t *testing.T, path string, want map[string]string) {
	t.Helper()
	if diff := cmp.Diff(want, filesBeside(t, path)); diff != "" {
		t.Error(diff)
	}
}

func writeBytes(t *testing.T, path string, data []byte) {
	t.Helper()
	must(t, os.WriteFile(path, data, 0o666))
}

// solveBeside leaves a checkpoint as a user's solve does, or a build of the first release.
func solveBeside(t *testing.T, path string, size position.Size) {
	t.Helper()
	options := checkpoint.Options{Dir: checkpointPath(path), Size: size}
	must(t, checkpoint.Do(t.Context(), options, func(context.Context, *checkpoint.Checkpoint) error { return nil }))
}

func TestABuildRemovesOnlyWhatItMade(t *testing.T) {
	plan := smallPlan()
	for name, prepare := range map[string]func(path string){
		"a checkpoint":    func(path string) { solveBeside(t, path, plan.Root.Size()) },
		"an empty folder": func(path string) { must(t, os.Mkdir(checkpointPath(path), 0o777)) },
		"a link to a folder": func(path string) {
			if runtime.GOOS != "windows" { // where a link takes a privilege
				must(t, os.Symlink(t.TempDir(), checkpointPath(path)))
			}
		},
		"a lock":        func(path string) { writeBytes(t, path+".lock", []byte("pid 7")) },
		"an empty lock": func(path string) { writeBytes(t, path+".lock", nil) },
	} {
		t.Run(name, func(t *testing.T) {
			path := tempPath(t)
			prepare(path)
			want := filesBeside(t, path)
			want[path] = string(readBytes(t, bookFixture))
			interrupt(t, plan, path, 10)
			buildAt(t, plan, path)
			wantFiles(t, path, want)
		})
	}
}

func TestASolveBetweenTwoRunsOfABuildIsKept(t *testing.T) {
	plan, path := smallPlan(), tempPath(t)
	interrupt(t, plan, path, 10)
	solveBeside(t, path, plan.Root.Size())
	buildAt(t, plan, path)
	if left, err := checkpoint.Describe(checkpointPath(path), nil); err != nil || left.Runs != 1 {
		t.Errorf("left %+v, error %v", left, err)
	}
}

// The first release marked neither its lock nor its checkpoint, so they may be a user's.
func TestABuildThatTheFirstReleaseLeftIsFinished(t *testing.T) {
	plan, path := smallPlan(), tempPath(t)
	solveBeside(t, path, plan.Root.Size())
	writeBytes(t, path+".lock", nil)
	want := filesBeside(t, path)
	want[path] = string(readBytes(t, bookFixture))
	writeBytes(t, journalPath(path), readBytes(t, journalFixture))

	var last Progress
	warnings := 0
	_, err := Builder{Solver: newSolver(t, plan.Root.Size(), 1), Report: func(p Progress) { last = p }, Warn: func(string) { warnings++ }}.Build(t.Context(), plan, path)
	if err != nil || last.Resumed != 20 || warnings != 1 {
		t.Errorf("got %+v, %d warnings and error %v", last, warnings, err)
	}
	wantFiles(t, path, want)
}

func TestABuildThatIsRefusedChangesNothing(t *testing.T) {
	plan := smallPlan()
	for _, test := range []struct {
		prepare func(path string)
		want    string
	}{
		{func(path string) { writeBytes(t, journalPath(path), nil) }, "is no journal"},
		{func(path string) { writeBytes(t, journalPath(path), []byte("C4")) }, "is no journal"},
		{func(path string) { writeBytes(t, journalPath(path), []byte("Dear diary,")) }, "is no journal"},
		{func(path string) { writeBytes(t, journalPath(path), readBytes(t, bookFixture)) }, "is no journal"},
		{func(path string) { must(t, os.Mkdir(journalPath(path), 0o777)) }, "is no journal"},
		{func(path string) { writeBytes(t, journalPath(path), readBytes(t, leanJournalFixture)) }, "an unfinished build of"},
		{func(path string) { writeBytes(t, checkpointPath(path), nil) }, "cannot save to the checkpoint"},
		{func(path string) { solveBeside(t, path, position.Standard()) }, "is for the 7x6 board"},
		{func(path string) { must(t, os.Mkdir(path+".lock", 0o777)) }, "cannot write"},
	} {
		path := tempPath(t)
		writeBytes(t, path, []byte("old"))
		test.prepare(path)
		before := filesBeside(t, path)
		_, err := Builder{Solver: newSolver(t, plan.Root.Size(), 1), Force: true}.Build(t.Context(), plan, path)
		wantError(t, err, test.want)
		wantFiles(t, path, before)
	}
}

func TestOnlyForceReplacesAnotherFile(t *testing.T) {
	plan, whole := smallPlan(), readBytes(t, bookFixture)
	s, part := newSolver(t, plan.Root.Size(), 1), buildFile(t, shardOf(plan, 0, 1))
	built := func(plan Plan) []byte { return readBytes(t, buildFile(t, plan)) }
	commands := map[string]func(Builder, string) error{
		"build": func(b Builder, path string) error { _, err := b.Build(t.Context(), plan, path); return err },
		"merge": func(b Builder, path string) error { return b.Merge(t.Context(), path, part) },
	}
	for _, old := range []struct {
		data  []byte
		holds string
	}{
		{built(Plan{Root: plan.Root, Depth: 6}), "the 4x4 book of depth 6"},
		{built(Plan{Root: booktest.Play("4x4", "1144"), Depth: 5}), "below another root"},
		{built(Plan{Root: plan.Root, Depth: 5, Lean: Lean{Horizon: 3}}), "(lean:"},
		{built(shardOf(plan, 1, 2)), "shard 1/2"},
		{readBytes(t, journalFixture), "the journal of an unfinished build"},
		{whole[:len(whole)-1], "a book that cannot be read"},
		{[]byte("notes"), "no book"},
		{nil, "no book"},
	} {
		for name, command := range commands {
			path := tempPath(t)
			writeBytes(t, path, old.data)
			before := filesBeside(t, path)
			err := command(Builder{Solver: s}, path)
			if !errors.As(err, new(occupied.Error)) {
				t.Errorf("%s over %s: got %v", name, old.holds, err)
			}
			wantError(t, err, path, old.holds)
			wantFiles(t, path, before)

			must(t, command(Builder{Solver: s, Force: true}, path))
			must(t, command(Builder{Solver: s}, path))
			wantOnly(t, path, bookFixture)
		}
	}
}

func TestAMergeKeepsABookWithOtherScores(t *testing.T) {
	path, data := tempPath(t), readBytes(t, bookFixture)
	data[bookfile.HeaderLength] ^= 1
	writeBytes(t, path, resealed(data))
	wantError(t, Builder{}.Merge(t.Context(), path, buildFile(t, shardOf(smallPlan(), 0, 1))), "with other scores")
}

func TestAFileThatAppearsDuringTheBuildIsKept(t *testing.T) {
	plan, path := smallPlan(), tempPath(t)
	_, err := Build(t.Context(), newSolver(t, plan.Root.Size(), 1), plan, path, func(p Progress) {
		if p.Done == 0 {
			writeBytes(t, path, []byte("notes"))
		}
	})
	wantError(t, err, "exists already")
	must(t, os.Rename(path, tempPath(t)))
	if last := buildAt(t, plan, path); last.Resumed != last.Total {
		t.Errorf("the work was lost: %+v", last)
	}
}

func TestAFinishedBuildOnlyClearsUp(t *testing.T) {
	plan, path := smallPlan(), tempPath(t)
	wantNotBuilt := func(want map[string]string) {
		t.Helper()
		if built, err := Build(t.Context(), newSolver(t, plan.Root.Size(), 1), plan, path, nil); built || err != nil {
			t.Errorf("built is %v, error %v", built, err)
		}
		wantFiles(t, path, want)
	}
	writeBytes(t, path, readBytes(t, bookFixture))
	alone := filesBeside(t, path)

	// As a kill leaves it just after the book is written.
	must(t, os.Remove(path))
	interrupt(t, plan, path, 10)
	writeBytes(t, path, readBytes(t, bookFixture))
	wantNotBuilt(alone)

	writeBytes(t, journalPath(path), readBytes(t, leanJournalFixture))
	wantNotBuilt(filesBeside(t, path))
}
