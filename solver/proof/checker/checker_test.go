package checker_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"go/build"
	"hash/crc32"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/solver/proof/checker"
)

const (
	memory = 1 << 30
	// Where the fields of a file are.
	versionAt, widthAt, weakAt, scoreAt, positionsAt, discsAt, movesAt = 7, 8, 10, 11, 12, 20, 21
)

// kept is the files in testdata. They are never written again: every later version must accept them.
var kept = map[string]checker.Claim{
	"v1-start-weak.proof": {Width: 7, Height: 6, Weak: true, Score: 1},
	"v1-5x5-draw.proof":   {Width: 5, Height: 5, Moves: []int{2, 2}},
	"v1-6x6-loss.proof":   {Width: 6, Height: 6, Score: -1},
	"v1-9x7-loss.proof": {Width: 9, Height: 7, Score: -3, Moves: []int{
		8, 1, 3, 6, 2, 7, 0, 5, 4, 6, 2, 2, 8, 0, 3, 8, 0, 6, 6, 8, 5, 4, 6, 6, 8, 4, 5, 3, 2, 6, 3, 3, 3,
	}},
}

func readKept(tb testing.TB, name string) []byte {
	tb.Helper()
	file, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		tb.Fatal(err)
	}
	return file
}

func TestKeptFiles(t *testing.T) {
	for name, want := range kept {
		file := readKept(t, name)
		got, err := checker.Verify(t.Context(), bytes.NewReader(file), memory)
		if err != nil || !reflect.DeepEqual(got.Claim, want) || got.Bytes != len(file) {
			t.Errorf("%s: got %+v, %v; want %+v", name, got, err, want)
		}
	}
}

func TestImportsOnlyTheStandardLibrary(t *testing.T) {
	pkg, err := build.ImportDir(".", 0)
	if err != nil || len(pkg.Imports) == 0 {
		t.Fatal(pkg.Imports, err)
	}
	for _, path := range pkg.Imports {
		if strings.Contains(path, ".") || path == "unsafe" {
			t.Errorf("the checker imports %s", path)
		}
	}
}

func sealed(body []byte) []byte {
	return binary.LittleEndian.AppendUint32(slices.Clip(body), crc32.ChecksumIEEE(body))
}

func bodyOf(file []byte) []byte { return slices.Clone(file[:len(file)-crc32.Size]) }

func TestUnreadableFiles(t *testing.T) {
	file := readKept(t, "v1-5x5-draw.proof")
	with := func(at int, values ...byte) []byte {
		body := bodyOf(file)
		copy(body[at:], values)
		return sealed(body)
	}
	for _, test := range []struct {
		file []byte
		want string
	}{
		{nil, "not a proof file"},
		{[]byte("44352 1\n"), "not a proof file"},
		{with(versionAt, 2), "version 2"},
		{file[:len(file)-1], "cut short"},
		{file[:versionAt+1], "cut short"},
		{sealed(file[:discsAt]), "cut short"},
		{sealed(file[:movesAt+1]), "malformed"},
		{with(weakAt, 2), "malformed"},
		{with(weakAt, 1, 2), "a weak score is"},
		{with(widthAt, 3), "no 3x5 board"},
		{with(widthAt, 12, 10), "no 12x10 board"},
		{with(movesAt+1, 5), "move 2 of the position"},
		{with(discsAt, 6, 0, 0, 0, 0, 0, 0), "move 6 of the position"},
		{with(discsAt, 8, 0, 1, 0, 1, 0, 1, 0, 1), "move 8 of the position"},
		{with(positionsAt+7, 0x80), "would not fit in memory"},
		{with(positionsAt+2, 1), "does not use"},
		{sealed(append(bodyOf(file), 0)), "does not use"},
	} {
		_, err := checker.Verify(t.Context(), bytes.NewReader(test.file), memory)
		if _, isFalse := errors.AsType[*checker.FalseError](err); err == nil || isFalse || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}

func TestLimitsEndTheWalk(t *testing.T) {
	file := readKept(t, "v1-start-weak.proof")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := checker.Verify(ctx, bytes.NewReader(file), memory); !errors.Is(err, context.Canceled) {
		t.Errorf("with a cancelled context: %v", err)
	}

	understated := bodyOf(file)
	binary.LittleEndian.PutUint64(understated[positionsAt:], 2)
	_, err := checker.Verify(t.Context(), bytes.NewReader(sealed(understated)), memory)
	if failure, ok := errors.AsType[*checker.FalseError](err); !ok || len(failure.Line) != 5 || !strings.Contains(failure.Reason, "positions") {
		t.Errorf("with two positions declared, want a failure at the prover's third move: %v", err)
	}
}

// judge holds every claim whose walks pass to the solver's answer.
type judge struct {
	solvers       map[position.Size]*solver.Solver
	passed, wrong int
}

func (j *judge) try(t *testing.T, body []byte) {
	t.Helper()
	// A forger would get the count of positions right, so a count that is too high passes here.
	body = slices.Clone(body)
	if len(body) > discsAt {
		binary.LittleEndian.PutUint64(body[positionsAt:], 20_000)
	}
	summary, err := checker.Verify(t.Context(), bytes.NewReader(sealed(body)), memory)
	if _, isFalse := errors.AsType[*checker.FalseError](err); isFalse {
		j.wrong++
	}
	if err != nil && !errors.Is(err, checker.ErrUnused) {
		return
	}
	j.passed++
	size, err := position.NewSize(summary.Width, summary.Height)
	if err != nil {
		t.Fatal(err)
	}
	root, err := position.FromMoves(size, summary.Moves...)
	if err != nil {
		t.Fatal(err)
	}
	if j.solvers[size] == nil {
		if j.solvers[size], err = solver.New(solver.Options{Size: size, Memory: 1 << 20, Threads: 1}); err != nil {
			t.Fatal(err)
		}
	}
	// A short proof can be of a position that is hard to search. The bounds found in time then judge it.
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
	defer cancel()
	truth, err := j.solvers[size].Solve(ctx, root, solver.Query{Weak: summary.Weak})
	if score := position.Score(summary.Score); err != nil && ctx.Err() == nil || score < truth.Lower || score > truth.Upper {
		t.Fatalf("accepted %+v, but the score is within %v (%v)", summary.Claim, truth.Bounds, err)
	}
}

func newJudge(tb testing.TB) *judge {
	tb.Helper()
	j := &judge{solvers: map[position.Size]*solver.Solver{}}
	tb.Cleanup(func() {
		for _, s := range j.solvers {
			_ = s.Close()
		}
	})
	return j
}

func TestChangedFilesProveNothingFalse(t *testing.T) {
	j := newJudge(t)
	for _, name := range []string{"v1-5x5-draw.proof", "v1-9x7-loss.proof"} {
		body := bodyOf(readKept(t, name))
		for at := widthAt; at < len(body); at++ {
			for _, step := range []byte{1, 255} {
				changed := slices.Clone(body)
				changed[at] += step
				j.try(t, changed)
			}
		}
	}
	if j.passed == 0 || j.wrong < 100 {
		t.Errorf("%d files passed and %d were false, so too little was tried", j.passed, j.wrong)
	}
}

func FuzzVerify(f *testing.F) {
	for name := range kept {
		f.Add(bodyOf(readKept(f, name)))
	}
	j := newJudge(f)
	f.Fuzz(func(t *testing.T, body []byte) {
		_, _ = checker.Verify(t.Context(), bytes.NewReader(body), 1<<20) // It must not panic.
		j.try(t, body)
	})
}
