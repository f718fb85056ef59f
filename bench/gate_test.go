package bench_test

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/position"
)

func regressed(changes []bench.Change) (figures []string) {
	for _, change := range changes {
		if change.Regressed() {
			figures = append(figures, change.Figure)
		}
	}
	return figures
}

// partialBook knows the scores of some positions.
type partialBook map[position.Position]position.Score

func (b partialBook) Score(p position.Position) (position.Score, bool) {
	score, known := b[p]
	return score, known
}

// The regression is a book that loses positions: the answers stay right and the
// settings the same, but the search does more.
func TestGateFailsOnARealRegression(t *testing.T) {
	suite := smallSuite()
	measure := func(inBook int) bench.Report {
		book, config := partialBook{}, smallConfig()
		for i, p := range must(suite.Positions())[:inBook] {
			book[p] = suite.Cases[i].Known.Lower
		}
		config.Solver.Book = book
		return must(bench.Run(t.Context(), suite, config))
	}
	stored := must(json.Marshal(measure(6)))
	gate := bench.Gate{Baseline: must(bench.ReadBaseline(bytes.NewReader(stored)))}

	if changes := must(gate.Check(measure(6))); len(changes) != 1 || changes[0].Before != changes[0].After {
		t.Errorf("the same search again: %+v", changes)
	}
	if changes := must(gate.Check(measure(3))); !slices.Equal(regressed(changes), []string{"nodes"}) {
		t.Errorf("with less in the book: %+v", changes)
	}
}

func storedBaseline() []byte { return must(os.ReadFile("testdata/baseline-v1.json")) }

func storedReport() bench.Report {
	return must(bench.ReadBaseline(bytes.NewReader(storedBaseline())))[0]
}

func TestGateThresholds(t *testing.T) {
	for _, c := range []struct {
		gate    bench.Gate
		threads int
		nodes   uint64
		seconds float64
		want    []string
	}{
		{bench.Gate{}, 1, 1000, 50, nil},
		{bench.Gate{}, 1, 999, 1, nil},
		{bench.Gate{}, 1, 1001, 1, []string{"nodes"}},
		{bench.Gate{NodeThreshold: 0.02}, 1, 1019, 1, nil},
		{bench.Gate{NodeThreshold: 0.02}, 1, 1021, 1, []string{"nodes"}},
		{bench.Gate{TimeThreshold: new(0.1)}, 1, 1000, 1.09, nil},
		{bench.Gate{TimeThreshold: new(0.1)}, 1, 1001, 1.11, []string{"nodes", "seconds"}},
		{bench.Gate{TimeThreshold: new(0.0)}, 1, 1000, 1.01, []string{"seconds"}},
		{bench.Gate{TimeThreshold: new(0.1)}, 2, 5000, 1, nil},
	} {
		before := storedReport()
		before.Threads, before.Nodes, before.Seconds = c.threads, 1000, 1
		now := before
		now.Nodes, now.Seconds = c.nodes, c.seconds
		c.gate.Baseline = []bench.Report{before}
		if changes := must(c.gate.Check(now)); !slices.Equal(regressed(changes), c.want) {
			t.Errorf("%+v: want %v to regress", changes, c.want)
		}
	}
}

func TestGateNamesTheSettingThatDiffers(t *testing.T) {
	gate := bench.Gate{Baseline: []bench.Report{storedReport()}, TimeThreshold: new(0.1)}
	for want, change := range map[string]func(*bench.Settings){
		`suite is "quick" there and "x" now`:         func(s *bench.Settings) { s.Suite, s.PositionsHash = "x", "0" },
		`size is "7x6" there and "8x7" now`:          func(s *bench.Settings) { s.Size = "8x7" },
		"the number of positions is":                 func(s *bench.Settings) { s.Positions++ },
		"the hash of the positions is":               func(s *bench.Settings) { s.PositionsHash = "0" },
		`encoding is "column" there and "rank" now`:  func(s *bench.Settings) { s.Encoding = "rank" },
		"memory is 256MiB there and 268435457 bytes": func(s *bench.Settings) { s.MemoryBytes++ },
		"threads is 1 there and 2 now":               func(s *bench.Settings) { s.Threads = 2 },
		"weak is false there and true now":           func(s *bench.Settings) { s.Weak = true },
		"book is false there and true now":           func(s *bench.Settings) { s.Book = true },
		`there and "other" now`:                      func(s *bench.Settings) { s.Kernel = "other" },
	} {
		now := storedReport().Settings
		change(&now)
		if _, err := gate.Match(now); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}

	gate.TimeThreshold = nil
	now := storedReport().Settings
	now.Kernel, now.Suite = "other", "renamed"
	if _, err := gate.Match(now); err != nil {
		t.Errorf("nodes depend on neither the kernel nor the name: %v", err)
	}
	now.Threads, gate.Baseline[0].Threads = 2, 2
	if _, err := gate.Match(now); err == nil || !strings.Contains(err.Error(), "do not repeat on 2 threads") {
		t.Errorf("got %v from a gate with nothing to check", err)
	}
}

func TestVersion1BaselineOpensWhole(t *testing.T) {
	var want, got map[string]any
	if json.Unmarshal(storedBaseline(), &want) != nil || json.Unmarshal(must(json.Marshal(storedReport())), &got) != nil {
		t.Fatal("not JSON")
	}
	for field := range want {
		if diff := cmp.Diff(want[field], got[field]); diff != "" {
			t.Errorf("field %s:\n%s", field, diff)
		}
	}
	gate := bench.Gate{Baseline: []bench.Report{storedReport()}}
	if _, err := gate.Match(must(bench.Config{}.Settings(must(bench.LoadSuite("quick"))))); err != nil {
		t.Errorf("it no longer fits the suite that it measured: %v", err)
	}
}

func TestReadBaselineAsSaved(t *testing.T) {
	indented := must(json.MarshalIndent(storedReport(), "", "\t"))
	utf16 := must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(indented))
	for _, content := range [][]byte{indented, utf16, append([]byte("\ufeff"), indented...)} {
		if got, err := bench.ReadBaseline(bytes.NewReader(content)); err != nil || !cmp.Equal(got, []bench.Report{storedReport()}) {
			t.Errorf("%.20q: got %+v, %v", content, got, err)
		}
	}
}

func TestReadBaselineRefuses(t *testing.T) {
	good := string(storedBaseline())
	for content, want := range map[string]string{
		"":                            "empty",
		"quick 200 1234 0.1":          "not the output of bench --format json",
		`[{"name":"x"}]`:              "not the output of bench --format json",
		`{"position":"4","score":-1}`: "it lacks",
		good + good[:40]:              "unexpected EOF",
		good + good:                   `suite "quick" twice`,
		`{"version":2,"nodes":"x"}`:   "version 2, and this program reads up to 1",
	} {
		if _, err := bench.ReadBaseline(strings.NewReader(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %q", content, err, want)
		}
	}
}
