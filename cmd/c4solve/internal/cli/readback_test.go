package cli

import (
	"bytes"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/position/playout"
)

// written returns what a command prints for an input. A time limit may leave it open.
func written(t *testing.T, input string, args ...string) string {
	t.Helper()
	var out, messages bytes.Buffer
	if code := exitCode(Run(t.Context(), args, Streams{In: strings.NewReader(input), Out: &out, Err: &messages})); code != exitDone && code != exitTimeLimit {
		t.Fatalf("%v exits with %d on\n%s\n%s", args, code, input, &messages)
	}
	return out.String()
}

func TestWhatWeWriteWeRead(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for i, name := range []string{"7x6", "4x4", "5x4", "4x5", "6x7", "9x7", "10x6", "16x7", "4x16"} {
		size, _ := position.ParseSize(name)
		options := notation.Options{Size: size, ZeroBased: i%2 == 1}
		board := []string{"--size", name, "--zero-based=" + map[bool]string{true: "true", false: "false"}[options.ZeroBased]}
		search := []string{"--memory", "4MiB", "--threads", "1", "--timeout", "2ms"}
		var games []string
		var positions []position.Position
		for _, discs := range []int{0, 1, 1, 2, 3, size.Cells() / 2, size.Cells() - 5, size.Cells()} {
			p, moves := playout.Random(rng, size, discs)
			games, positions = append(games, options.FormatMoves(moves)), append(positions, p)
		}
		for _, command := range []string{
			"solve", "solve --line", "solve --weak", "analyze", "analyze --line", "analyze --weak",
			"convert", "convert --to grid", "convert --to kaggle", "convert --to uci",
		} {
			args := slices.Concat(strings.Fields(command), board)
			if args[0] != "convert" {
				args = append(args, search...)
			}
			for _, format := range []string{"plain", "json", "csv"} {
				output := written(t, strings.Join(games, "\n"), append(args, "--format", format)...)
				checkReadsBack(t, output, options, positions)
				if args[0] != "convert" && format != "plain" && strings.Contains(output, "win") {
					written(t, output, append(args, "--check")...)
				}
			}
		}
	}
}

func checkReadsBack(t *testing.T, output string, options notation.Options, positions []position.Position) {
	t.Helper()
	warned := false
	options.Warn = func(message string) { warned = strings.Contains(message, "read the line as a game") }
	reader := notation.NewReader(strings.NewReader(output), options)
	for _, want := range positions {
		warned = false
		// A line that is also a valid game is one, and gets a warning.
		if rec, err := reader.Read(); err != nil || rec.Position != want && !warned {
			t.Fatalf("on %v, line %d of\n%s\nreads back as\n%v\nerror: %v", options.Size, rec.Line, output, rec.Position, err)
		}
	}
	if rec, err := reader.Read(); err != io.EOF { //nolint:errorlint // Read returns it as it is.
		t.Fatalf("on %v, line %d of\n%s\nis one record too many: %v", options.Size, rec.Line, output, err)
	}
}

func TestGeneratedAndReviewedGamesReadBack(t *testing.T) {
	for _, format := range []string{"plain", "json", "csv"} {
		args := []string{"--size", "5x4", "--memory", "4MiB", "--format", format}
		if checked := written(t, written(t, "", append([]string{"generate", "--count", "5"}, args...)...), append([]string{"solve", "--check"}, args...)...); strings.Count(checked, "\n") < 5 {
			t.Errorf("five generated positions in %s come back as\n%s", format, checked)
		}
		if format == "plain" {
			continue // A plain review lists moves, and no positions.
		}
		if got := written(t, written(t, "3321", append([]string{"review"}, args...)...), "convert", "--size", "5x4"); got != "start\n3\n33\n332\n" {
			t.Errorf("a review in %s reads back as\n%s", format, got)
		}
	}
}

// A pipe cuts a large file where it likes, which must not hide a grid's seventh row.
func TestPipedFileReadsAsAWholeOne(t *testing.T) {
	const row = ".......\n"
	head := strings.Repeat("#\n", bulkBytes) + strings.Repeat(row, 6)
	var out, messages bytes.Buffer
	in := io.MultiReader(strings.NewReader(head), strings.NewReader("...x...\n"))
	if Run(t.Context(), []string{"convert"}, Streams{In: in, Out: &out, Err: &messages}); !strings.Contains(messages.String(), "7 wide and 7 high") {
		t.Errorf("got %q and %q", &out, &messages)
	}
}

func TestDecodeTakesAnyLineEnds(t *testing.T) {
	keys := written(t, "44\n45\n", "encode", "--format", "plain")
	for _, ending := range []string{"\r", "\r\n"} {
		if got := written(t, strings.ReplaceAll(keys, "\n", ending), "decode", "--format", "plain"); got != "44\n45\n" {
			t.Errorf("keys that end in %q decode as %q", ending, got)
		}
	}
}
