package bench_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/solver"
)

func TestBuiltinSuitesAreWhole(t *testing.T) {
	for _, name := range bench.SuiteNames() {
		suite := must(bench.LoadSuite(name))
		want := fmt.Sprintf("c4solve generate --size %v --count %d ", suite.Size, len(suite.Cases))
		if !strings.HasPrefix(suite.Command, want) || suite.Unscored(false) > 0 {
			t.Errorf("%s: %d unscored, and made by %q, want %q", name, suite.Unscored(false), suite.Command, want)
		}
	}
	if _, err := bench.LoadSuite("../suites/quick"); err == nil || !strings.Contains(err.Error(), "choose from") {
		t.Errorf("got %v", err)
	}
}

// The stored suite shows that a seed still gives what it gave when that was made.
func TestSeedsKeepTheirPositions(t *testing.T) {
	got := must(generate(t.Context(), bench.Recipe{Count: 30, Discs: span(14, 28), Seed: 1}, solver.Options{}))
	if diff := cmp.Diff(must(bench.LoadSuite("quick")).Cases[:30], got); diff != "" {
		t.Error(diff)
	}
}
