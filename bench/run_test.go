package bench_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/solver"
)

var smallCases = sync.OnceValue(func() []bench.Case {
	recipe := bench.Recipe{Count: 12, Discs: span(24, 27), MovesLeft: span(11, 18), Seed: 1}
	return must(generate(context.Background(), recipe, solver.Options{}))
})

func smallSuite() bench.Suite { return bench.Suite{Name: "small", Cases: slices.Clone(smallCases())} }

func smallConfig() bench.Config {
	return bench.Config{Solver: solver.Options{Memory: solver.MinMemory}}
}

func TestRunsStartFromAnEmptyTable(t *testing.T) {
	var answers atomic.Int64
	config := smallConfig()
	config.Runs, config.Progress = 3, func() { answers.Add(1) }
	r := must(bench.Run(t.Context(), smallSuite(), config))

	if r.Nodes == 0 || !slices.Equal(r.RunNodes, []uint64{r.Nodes, r.Nodes, r.Nodes}) {
		t.Errorf("nodes %d, by run %v", r.Nodes, r.RunNodes)
	}
	if got := []float64{r.MinSeconds, r.Seconds, r.MaxSeconds}; !slices.Equal(got, slices.Sorted(slices.Values(r.RunSeconds))) {
		t.Errorf("least, median and most are %v of %v", got, r.RunSeconds)
	}
	if r.Threads != 1 || r.Positions != 12 || answers.Load() != 36 || r.Book || r.Encoding != "column" {
		t.Errorf("%d answers with %+v", answers.Load(), r.Settings)
	}
	if settings := must(config.Settings(smallSuite())); settings != r.Settings {
		t.Errorf("settings %+v before the run and %+v after", settings, r.Settings)
	}
}

func TestRunFindsAWrongAnswerAnywhere(t *testing.T) {
	for _, threads := range []int{1, 3} {
		for _, i := range []int{0, 5, 11} {
			suite, config := smallSuite(), smallConfig()
			config.Solver.Threads = threads
			right := suite.Cases[i].Known.Lower
			suite.Cases[i].Known = solver.Bounds{Lower: right + 1, Upper: right + 1}
			_, err := bench.Run(t.Context(), suite, config)
			if wrong, ok := errors.AsType[*bench.WrongAnswerError](err); !ok || wrong.Number != i+1 || wrong.Got != right || wrong.Peer {
				t.Errorf("case %d on %d threads: got %v", i, threads, err)
			}
		}
	}
}

func TestKnownOutcomesAreChecked(t *testing.T) {
	for _, weak := range []bool{false, true} {
		for _, c := range smallCases() {
			for outcome := position.Loss; outcome <= position.Win; outcome++ {
				record := must(notation.Parse(token(c), notation.Options{}))
				record.Outcome = &outcome
				suite, config := bench.Suite{Cases: []bench.Case{bench.NewCase(record)}}, smallConfig()
				config.Weak = weak
				if _, err := bench.Run(t.Context(), suite, config); (err == nil) != (outcome == c.Known.Lower.Outcome()) {
					t.Errorf("%s scores %d, given as a %v, weak %v: %v", token(c), c.Known.Lower, outcome, weak, err)
				}
				if got := suite.Unscored(weak) == 0; got != (weak || outcome == position.Draw) {
					t.Errorf("a %v, weak %v: scored is %v", outcome, weak, got)
				}
			}
		}
	}
}

func TestRunRefuses(t *testing.T) {
	for want, suite := range map[string]bench.Suite{
		"has no positions":   {},
		"position 2: move 1": {Cases: []bench.Case{{}, {Moves: []int{7}}}},
	} {
		if _, err := bench.Run(t.Context(), suite, smallConfig()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	config := smallConfig()
	config.Progress = cancel
	if _, err := bench.Run(ctx, smallSuite(), config); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}

func TestSpread(t *testing.T) {
	if got := (bench.Timing{Seconds: 2, MinSeconds: 1.5, MaxSeconds: 2.1}).Spread(); got != 0.25 {
		t.Errorf("got %v, want 0.25", got)
	}
}
