package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/minimax"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/position/playout"
	"github.com/c4solve/c4solve/solver"
)

// runInProcess runs a command line on that input.
func runInProcess(ctx context.Context, input string, args ...string) (stdout, stderr string, code int) {
	var out, errs strings.Builder
	code = Run(ctx, args, Streams{In: strings.NewReader(input), Out: &out, Err: &errs})
	return out.String(), errs.String(), code
}

func TestAnalyzeAgreesWithMinimax(t *testing.T) {
	rng, oracle := rand.New(rand.NewPCG(1, 1)), minimax.Oracle{}
	var positions []position.Position
	var input strings.Builder
	for range 100 {
		p, moves := playout.Quiet(rng, position.Standard(), 33)
		positions = append(positions, p)
		fmt.Fprintln(&input, notation.Options{}.FormatMoves(moves))
	}
	stdout, stderr, code := runInProcess(t.Context(), input.String(), "analyze", "--line", "--threads=3", "--memory=4MiB", "--format=json")
	if code != 0 {
		t.Fatalf("exit %d: %s", code, stderr)
	}

	answers := json.NewDecoder(strings.NewReader(stdout))
	for _, p := range positions {
		var got struct {
			Score      position.Score
			Scores     []*position.Score
			Best, Line []int
		}
		if err := answers.Decode(&got); err != nil {
			t.Fatal(err)
		}
		var best []int // for a loser too: the slowest losses
		for column, child := range p.Children {
			want := -oracle.Score(child)
			if *got.Scores[column] != want {
				t.Errorf("column %d scores %d, want %d, on\n%v", column+1, *got.Scores[column], want, p)
			}
			if want == oracle.Score(p) {
				best = append(best, column+1)
			}
		}
		if got.Score != oracle.Score(p) || !slices.Equal(got.Best, best) {
			t.Errorf("score %d and best %v, want %d and %v, on\n%v", got.Score, got.Best, oracle.Score(p), best, p)
		}
		end := p
		for _, number := range got.Line {
			end, _ = end.Play(number - 1)
		}
		if !end.Finished() || end.Discs() != p.LastMove(got.Score) {
			t.Errorf("the line %v does not end on move %d, on\n%v", got.Line, p.LastMove(got.Score), p)
		}
	}
}

func TestOpeningsComeFromTheBuiltInBook(t *testing.T) {
	for command, want := range map[string]string{
		"solve start":             "start 1\n",
		"analyze start":           "start -2 -1 0 1 0 -1 -2\n",
		"solve --format=text 4":   "Yellow wins in 20 moves: Red holds out longest in column 4\n",
		"analyze --format=json 4": `"best":[4],"nodes":0,`,
	} {
		if stdout, stderr, _ := runInProcess(t.Context(), "", strings.Fields(command)...); !strings.Contains(stdout, want) {
			t.Errorf("%s: got %q and %q, want %q", command, stdout, stderr, want)
		}
	}
}

// startPiped starts a command, and returns its input, its output and its exit code to come.
func startPiped(ctx context.Context, t *testing.T, args ...string) (io.WriteCloser, *bufio.Scanner, <-chan int) {
	t.Helper()
	stdin, input := io.Pipe()
	output, stdout := io.Pipe()
	t.Cleanup(func() { _ = input.Close() })
	exit := make(chan int, 1)
	go func() {
		exit <- Run(ctx, args, Streams{In: stdin, Out: stdout, Err: io.Discard})
		_ = stdout.Close()
	}()
	return input, bufio.NewScanner(output), exit
}

func TestDrivenLineByLine(t *testing.T) {
	input, output, exit := startPiped(t.Context(), t, "solve")
	for _, want := range []string{"121212 18", "4444444 error", "1212121 -18"} {
		fmt.Fprintln(input, strings.Fields(want)[0])
		output.Scan()
		if output.Text() != want {
			t.Fatalf("got %q, want %q", output.Text(), want)
		}
	}
	_ = input.Close()
	if code := <-exit; code != 2 {
		t.Errorf("exit %d, want 2", code)
	}
}

func TestCommandsThatReadToTheEndTakeNoEarlyRecord(t *testing.T) {
	const grid = "0000000\n0000000\n0002000\n0001100\n0211200\n1212200\n"
	for _, name := range []string{"a.csv", "a.proof"} {
		var written []string
		for _, in := range []io.Reader{strings.NewReader(grid + "2\n"), io.MultiReader(strings.NewReader(grid), strings.NewReader("2\n"))} {
			path := filepath.Join(t.TempDir(), name)
			command := map[string]string{"a.csv": "dataset", "a.proof": "prove"}[name]
			var shown strings.Builder
			if code := Run(t.Context(), []string{command, "--threads", "1", "-i", "-", "-o", path}, Streams{In: in, Out: &shown, Err: &shown}); code != 0 {
				t.Fatalf("%s exits %d with %s", command, code, shown.String())
			}
			content, _ := os.ReadFile(path)
			written = append(written, string(content))
		}
		if written[0] != written[1] {
			t.Errorf("%s has %q, and after a pause %q", name, written[0], written[1])
		}
	}
}

func TestInterruptEndsWaitingAndSearching(t *testing.T) {
	for name, lines := range map[string]string{"waiting": "121212\n", "searching": "121212\nstart\n"} {
		t.Run(name, func(t *testing.T) {
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			input, output, exit := startPiped(ctx, t, "solve", "--size=9x8", "--threads=1")
			fmt.Fprint(input, lines)
			output.Scan()
			if output.Text() != "121212 33" {
				t.Fatalf("got %q", output.Text())
			}
			interrupt()
			if output.Scan() {
				t.Errorf("printed %q for a search that was cut short", output.Text())
			}
			if code := <-exit; code != 130 {
				t.Errorf("exit %d, want 130", code)
			}
		})
	}
}

func TestEchoedInputStaysText(t *testing.T) {
	const nasty = "4\x1b[2J\u009b\u202e\xff\"\\"
	for _, format := range []string{"text", "plain", "json", "csv"} {
		stdout, stderr, _ := runInProcess(t.Context(), "", "solve", "--format", format, nasty, "--", "\x1b")
		for _, raw := range []string{"\x1b", "\u009b", "\u202e", "\xff"} {
			if strings.Contains(stdout+stderr, raw) {
				t.Errorf("%s echoes %q: %q %q", format, raw, stdout, stderr)
			}
		}
		if lines := strings.Count(stderr, "\n"); lines != 2 {
			t.Errorf("%s has %d lines of reasons, want 2", format, lines)
		}
	}
}

func TestExitCodePrecedence(t *testing.T) {
	late, wrong, bad := leftOpen("late"), fmt.Errorf("wrapped: %w", checkFailed("wrong")), errors.New("bad")
	for _, test := range []struct {
		reported, returned error
		want               exitCode
	}{{late, nil, 3}, {late, wrong, 1}, {wrong, late, 1}, {wrong, bad, 2}, {bad, wrong, 2}, {bad, late, 2}} {
		a := newApp(t.Context(), Streams{Out: io.Discard, Err: io.Discard})
		a.reportError(test.reported)
		if got := a.finish(t.Context(), test.returned); got != test.want {
			t.Errorf("%v then %v: exit %d, want %d", test.reported, test.returned, got, test.want)
		}
	}
}

func TestMemoryFitsTheMachine(t *testing.T) {
	const mib = 1 << 20
	for _, test := range []struct{ flag, limit, want int64 }{
		{0, 8192 * mib, solver.DefaultMemory},
		{0, 128 * mib, 64 * mib},
		{0, mib, solver.MinMemory},
		{100 * mib, 128 * mib, 100 * mib},
		{129 * mib, 128 * mib, 0},
	} {
		flags := solverFlags{memory: test.flag}
		if got, err := flags.memoryWithin(test.limit); got != test.want || (err != nil) != (test.want == 0) {
			t.Errorf("--memory %d within %d: got %d, %v; want %d", test.flag, test.limit, got, err, test.want)
		}
	}
}

func BenchmarkSolveEasyStream(b *testing.B) {
	input := strings.NewReader(strings.Repeat("71252246527742574313141771313625335\n", b.N))
	b.ReportAllocs()
	if code := Run(b.Context(), []string{"solve"}, Streams{In: input, Out: io.Discard, Err: io.Discard}); code != 0 {
		b.Fatalf("exit %d", code)
	}
}
