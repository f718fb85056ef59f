package explain_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis/explain"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/minimax"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/position/playout"
	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/solver/book"
)

var whole = flag.Bool("whole", false, "check every close game and many more random ones, not just a sample")

func newEngine(tb testing.TB, options solver.Options) analysis.Engine {
	tb.Helper()
	options.Threads = 1
	s, err := solver.New(options)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = s.Close() })
	return analysis.Engine{Solver: s}
}

func about(size position.Size, moves []int) (r explain.Request) {
	r.Position, _ = position.FromMoves(size, moves...)
	r.Moves = moves
	return r
}

func mustExplain(tb testing.TB, e analysis.Engine, r explain.Request) explain.Record {
	tb.Helper()
	explanation, err := explain.Explain(tb.Context(), e, r)
	if err != nil {
		tb.Fatalf("%s: %v", r.Name(), err)
	}
	return explanation.Record()
}

func faultsOf(r explain.Request, record explain.Record, truth func(position.Position) position.Score) []string {
	asked := game{width: r.Position.Size().Width(), height: r.Position.Size().Height()}
	for _, column := range r.Moves {
		asked = asked.drop(column + 1)
	}
	return checker{Record: record, weak: r.Weak, strongScore: truth}.check(asked)
}

// explainAndCheck fails the test unless all of an explanation is true.
func explainAndCheck(t *testing.T, e analysis.Engine, r explain.Request, truth func(position.Position) position.Score) explain.Record {
	t.Helper()
	record := mustExplain(t, e, r)
	if record.Open && r.Timeout == 0 {
		t.Errorf("%s is open with no time limit", r.Name())
	}
	if faults := faultsOf(r, record, truth); faults != nil {
		t.Errorf("%v %s, weak %v, line %v: %s\n%s", r.Position.Size(), r.Name(), r.Weak, record.Line, record.Text, strings.Join(faults, "\n"))
	}
	return record
}

func randomMove(rng *rand.Rand, p position.Position) *int {
	columns := rng.Perm(p.Size().Width())
	if i := slices.IndexFunc(columns, p.CanPlay); i >= 0 {
		return &columns[i]
	}
	return nil
}

// solved returns the scores that are known, and else those of a solver of its own.
func solved(t *testing.T, size position.Size, known map[position.Position]position.Score) func(position.Position) position.Score {
	t.Helper()
	judge := newEngine(t, solver.Options{Size: size, Memory: 64 << 20})
	return func(p position.Position) position.Score {
		if _, isKnown := known[p]; !isKnown {
			result, err := judge.Solver.Solve(t.Context(), p, solver.Query{})
			if err != nil {
				t.Fatal(err)
			}
			known[p] = result.Lower
		}
		return known[p]
	}
}

// closeGames returns the positions to check, and the scores that the file gives them and their moves.
func closeGames(tb testing.TB) (requests []explain.Request, scores map[position.Position]position.Score) {
	tb.Helper()
	const sampleEvery = 75
	file, err := os.ReadFile("testdata/close-games.txt")
	if err != nil {
		tb.Fatal(err)
	}
	scores = map[position.Position]position.Score{}
	for i, line := range slices.Collect(strings.Lines(string(file))) {
		input, err := notation.Parse(line, notation.Options{})
		if err != nil {
			tb.Fatal(err)
		}
		scores[input.Position] = slices.Max(input.ColumnScores)
		for column, child := range input.Position.Children {
			scores[child] = -input.ColumnScores[column]
		}
		if *whole || i%sampleEvery == sampleEvery-1 {
			requests = append(requests, about(position.Standard(), input.Moves))
		}
	}
	return requests, scores
}

func standardBook(tb testing.TB) solver.Book {
	tb.Helper()
	opening, err := book.Builtin(position.Standard())
	if err != nil {
		tb.Fatal(err)
	}
	return opening
}

func TestCloseGames(t *testing.T) {
	requests, scores := closeGames(t)
	e, truth := newEngine(t, solver.Options{Memory: 64 << 20, Book: standardBook(t)}), solved(t, position.Standard(), scores)
	rng, reasons := rand.New(rand.NewPCG(1, 2)), map[string]int{}
	for _, r := range requests {
		record := explainAndCheck(t, e, r, truth)
		reasons[fmt.Sprint(record.Reason, " ", record.Scope)]++
		r.Column, r.Weak = randomMove(rng, r.Position), rng.IntN(4) == 0
		explainAndCheck(t, e, r, truth)
	}
	t.Logf("the reasons of %d positions: %v", len(requests), reasons)
}

func TestWhatTimeLeavesIsTrue(t *testing.T) {
	requests, scores := closeGames(t)
	truth, rng := solved(t, position.Standard(), scores), rand.New(rand.NewPCG(3, 4))
	for _, r := range requests[:min(len(requests), 60)] {
		e := newEngine(t, solver.Options{Memory: 4 << 20})
		if rng.IntN(2) == 0 {
			r.Column = randomMove(rng, r.Position)
		}
		for r.Timeout = time.Microsecond; r.Timeout < 50*time.Millisecond; r.Timeout *= 4 {
			explainAndCheck(t, e, r, truth)
		}
	}
}

func TestRandomGamesOfManySizes(t *testing.T) {
	games, reasons := 40, map[explain.ReasonKind]bool{}
	if *whole {
		games = 1000
	}
	for _, board := range []struct{ width, height, mostEmpty int }{{4, 4, 11}, {5, 4, 11}, {4, 5, 11}, {5, 5, 11}, {7, 6, 22}, {9, 7, 18}, {12, 4, 16}} {
		size, _ := position.NewSize(board.width, board.height)
		e, rng := newEngine(t, solver.Options{Size: size, Memory: 4 << 20}), rand.New(rand.NewPCG(5, 6))
		truth := minimax.Oracle{}.Score
		if board.mostEmpty > 11 {
			truth = solved(t, size, map[position.Position]position.Score{})
		}
		for i := range games {
			play := playout.Quiet
			if i%4 == 0 && board.mostEmpty == 11 { // These may be over, or have a four to complete.
				play = playout.Random
			}
			_, moves := play(rng, size, size.Cells()-1-rng.IntN(board.mostEmpty))
			r := about(size, moves)
			r.Weak = rng.IntN(4) == 0
			reasons[explainAndCheck(t, e, r, truth).Reason] = true
			r.Column = randomMove(rng, r.Position)
			explainAndCheck(t, e, r, truth)
		}
	}
	if len(reasons) != 8 {
		t.Errorf("the games do not show all seven reasons and none: %v", reasons)
	}
}

func TestTheChecksCatchFalsehoods(t *testing.T) {
	r := about(position.Standard(), []int{3, 1, 0, 6, 6, 1, 4, 5, 6, 6, 1, 3, 3, 3, 3, 4, 4, 3, 0})
	e, truth := newEngine(t, solver.Options{Memory: 4 << 20}), solved(t, position.Standard(), map[position.Position]position.Score{})
	for name, falsify := range map[string]func(*explain.Record){
		"score":  func(x *explain.Record) { *x.Score++ },
		"threat": func(x *explain.Record) { x.Threats[0].Row++ },
		"losing": func(x *explain.Record) { x.Losing = x.Losing[1:] },
		"forced": func(x *explain.Record) { x.Steps[0].Forced = !x.Steps[0].Forced },
		"note":   func(x *explain.Record) { x.Steps[0].Note = "forced: blocks" },
		"reason": func(x *explain.Record) { x.Reason = explain.DoubleThreat },
		"scope":  func(x *explain.Record) { x.Scope = explain.EveryDefence },
		"parity": func(x *explain.Record) { x.Text = strings.Replace(x.Text, "even", "odd", 1) },
		"no hedge": func(x *explain.Record) {
			x.Text = strings.Replace(x.Text, "The line shown ends in", "That leads to", 1)
		},
		"invented": func(x *explain.Record) { x.Text += " Red controls the centre." },
	} {
		record := explainAndCheck(t, e, r, truth)
		falsify(&record)
		if faultsOf(r, record, truth) == nil {
			t.Errorf("%s: no fault found in %s", name, record.Text)
		}
	}
}

func TestAMoveThatWinsGivesUpNoThreat(t *testing.T) {
	input, err := notation.Parse("421772567725154665552226667711113", notation.Options{})
	if err != nil {
		t.Fatal(err)
	}
	record := mustExplain(t, newEngine(t, solver.Options{Memory: 4 << 20}), about(position.Standard(), input.Moves))
	if got, want := record.Steps[0].Note, "forced: only safe move; threatens to win at c2 and d4; new threat: c4 (even)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheUsersTermsAreKept(t *testing.T) {
	r := about(position.Standard(), []int{3, 3, 4, 4, 2})
	r.ZeroBased, r.Players, r.Column = true, analysis.Players{'R', 'Y'}, new(0)
	got := mustExplain(t, newEngine(t, solver.Options{Memory: 4 << 20}), r)
	const text = "Yellow's a1 loses, as every move does. It leaves Red's threat at b1 open. Red completes four at b1."
	if threat := got.Threats[0]; got.Text != text || got.ToMove != "yellow" || threat.Player != "red" || threat.Column != 1 || threat.Row != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestErrors(t *testing.T) {
	e, r := newEngine(t, solver.Options{Memory: 4 << 20}), about(position.Standard(), []int{0, 0, 0, 0, 0, 0})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := explain.Explain(ctx, e, r); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
	r.Column = new(0)
	if _, err := explain.Explain(t.Context(), e, r); !errors.Is(err, position.ErrColumnFull) {
		t.Errorf("full column: got %v", err)
	}
}

// BenchmarkCloseGames gives each position an empty table, as a single command has.
func BenchmarkCloseGames(b *testing.B) {
	requests, _ := closeGames(b)
	e := newEngine(b, solver.Options{Book: standardBook(b)})
	var times []time.Duration
	for b.Loop() {
		for _, r := range requests {
			e.Solver.Reset()
			started := time.Now()
			mustExplain(b, e, r)
			times = append(times, time.Since(started))
		}
	}
	slices.Sort(times)
	for _, percent := range []int{50, 90, 99, 100} {
		b.ReportMetric(times[(len(times)-1)*percent/100].Seconds()*1000, fmt.Sprintf("p%d-ms", percent))
	}
	quick, _ := slices.BinarySearch(times, 100*time.Millisecond)
	b.ReportMetric(100*float64(quick)/float64(len(times)), "%-under-100ms")
}
