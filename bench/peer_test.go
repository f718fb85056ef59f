//go:build unix

package bench_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/solver"
)

// mockPeer knows the scores of some cases, and calls every other position a draw.
func mockPeer(cases []bench.Case, options notation.Options) string {
	var script strings.Builder
	script.WriteString(`while read -r m; do case $m in `)
	for _, c := range cases {
		fmt.Fprintf(&script, "%s) s=%d;; ", options.FormatMoves(c.Moves), c.Known.Lower)
	}
	script.WriteString(`*) s=0;; esac; echo "$m $s"; done`)
	return script.String()
}

func TestPeerAlternatesWithTheSolver(t *testing.T) {
	log := filepath.Join(t.TempDir(), "log")
	file := must(os.OpenFile(log, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600))
	t.Cleanup(func() { _ = file.Close() })
	suite, config := smallSuite(), smallConfig()
	config.Runs, config.Progress = 2, func() { fmt.Fprint(file, ".") }
	config.Peer = &bench.Peer{
		Command:   "printf P >>'" + log + "'; " + mockPeer(suite.Cases, notation.Options{ZeroBased: true}),
		ZeroBased: true,
	}
	r := must(bench.Run(t.Context(), suite, config))

	pass := strings.Repeat(".", len(suite.Cases))
	if got, want := string(must(os.ReadFile(log))), strings.Repeat(pass+"P"+pass, 2); got != want {
		t.Errorf("answers and starts came as %s, want %s", got, want)
	}
	if len(r.Peer.RunSeconds) != 2 || r.Peer.Ratio != r.Peer.Seconds/r.Seconds || !r.Peer.StartupExcluded {
		t.Errorf("peer %+v against %v seconds", r.Peer, r.Seconds)
	}
}

func TestPeerIsHeldToTheSolverWhereTheSuiteHasNoScore(t *testing.T) {
	suite, theirs, config := smallSuite(), smallSuite(), smallConfig()
	theirs.Cases[3].Known.Lower++
	suite.Cases[3].Known = solver.Bounds{Lower: -21, Upper: 21}
	config.Peer = &bench.Peer{Command: mockPeer(theirs.Cases, notation.Options{})}
	_, err := bench.Run(t.Context(), suite, config)
	if wrong, ok := errors.AsType[*bench.WrongAnswerError](err); !ok || !wrong.Peer || wrong.Number != 4 {
		t.Errorf("got %v", err)
	}
}

func TestWeakRunTakesAPeersStrongScores(t *testing.T) {
	config := smallConfig()
	config.Weak, config.Peer = true, &bench.Peer{Command: mockPeer(smallCases(), notation.Options{})}
	if _, err := bench.Run(t.Context(), smallSuite(), config); err != nil {
		t.Error(err)
	}
}

func TestAHungPeerRunsOutOfTime(t *testing.T) {
	t.Parallel()
	suite, config := smallSuite(), smallConfig()
	suite.Cases = suite.Cases[:1]
	config.Timeout, config.Peer = 2*time.Second, &bench.Peer{Command: "sleep 600", Wait: time.Millisecond}
	_, err := bench.Run(t.Context(), suite, config)
	if timeout, ok := errors.AsType[*bench.TimeoutError](err); !ok || !timeout.Peer || timeout.Answers != 0 {
		t.Errorf("got %v", err)
	}
}
