//go:build unix

package book

import (
	"errors"
	"os"
	"os/exec"
	"syscall"
	"testing"

	"github.com/c4solve/c4solve/solver/book/internal/bookfile"
)

// crashAfter is how many leaves the doomed process saves.
const crashAfter = 25

// inChild runs the calling test again in a process of its own, and there calls
// doomed. It returns the path that the child built at, and how the child ended.
func inChild(t *testing.T, doomed func(path string)) (string, *os.ProcessState) {
	t.Helper()
	const variable = "C4SOLVE_TEST_DOOMED_BUILD"
	if path := os.Getenv(variable); path != "" {
		doomed(path)
		t.SkipNow()
	}
	if testing.Short() {
		t.Skip("starts a process")
	}
	path := tempPath(t)
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), variable+"="+path)
	output, err := child.CombinedOutput()
	if child.ProcessState == nil {
		t.Fatalf("cannot start the child: %v", err)
	}
	t.Logf("the child ended with %v: %s", err, output)
	return path, child.ProcessState
}

func wantResumed(t *testing.T, path string) {
	t.Helper()
	if last := buildAt(t, smallPlan(), path); last.Resumed != crashAfter {
		t.Errorf("resumed %d, want %d", last.Resumed, crashAfter)
	}
	wantOnly(t, path, buildFile(t, smallPlan()))
}

func TestResumeAfterSIGKILL(t *testing.T) {
	plan := smallPlan()
	path, child := inChild(t, func(path string) {
		_, err := Build(t.Context(), newSolver(t, plan.Root.Size(), 3), plan, path, func(p Progress) {
			if p.Done == crashAfter {
				_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
				select {} // until the signal lands
			}
		})
		must(t, err)
	})
	if status, _ := child.Sys().(syscall.WaitStatus); status.Signal() != syscall.SIGKILL {
		t.Fatal("the child was not killed")
	}
	wantResumed(t, path)
}

// A limit on file size fails a write part way, as a full disk does.
func TestResumeAfterFullDisk(t *testing.T) {
	plan := smallPlan()
	path, child := inChild(t, func(path string) {
		const room = bookfile.HeaderLength + crashAfter*recordLength + recordLength/2
		var limit syscall.Rlimit
		must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
		must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: room, Max: limit.Max}))
		_, err := Build(t.Context(), newSolver(t, plan.Root.Size(), 3), plan, path, nil)
		must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
		if !errors.Is(err, syscall.EFBIG) {
			t.Fatalf("got %v, want the write's error", err)
		}
	})
	if !child.Success() {
		t.Fatal("the child did not report the full disk")
	}
	wantResumed(t, path)
}
