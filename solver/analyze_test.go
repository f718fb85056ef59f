package solver_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/minimax"
	"github.com/c4solve/c4solve/position/playout"
	"github.com/c4solve/c4solve/solver"
)

func TestAHardPositionHidesNoQuickLossInAColumn(t *testing.T) {
	p := parse(t, "9x8", "445")
	s := newSolver(t, solver.Options{Size: p.Size(), Memory: solver.MinMemory, Threads: 1})
	analysis, err := s.Analyze(&lateContext{Context: t.Context(), asks: 200}, p, solver.Query{CheapestFirst: true}) // 100,000 nodes at most
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Fatal(err)
	}
	for i, column := range analysis.Columns {
		if blocks := i == 2 || i == 5; (column.Bounds == exactly(-33)) == blocks {
			t.Errorf("column %d has %v", i+1, column.Bounds)
		}
	}
}

// newLeanBook holds about half of what the oracle has seen.
func newLeanBook(oracle minimax.Oracle) mapBook {
	book := mapBook{}
	for p, score := range mapBook(oracle) {
		if p.Board().Yellow.Lo*0x9e3779b97f4a7c15>>63 == 0 {
			book[p] = score
		}
	}
	return book
}

// Every scope must be sound at each step, and end with all that it asks for.
func TestScopesAgreeWithMinimax(t *testing.T) {
	root, oracle, rng := parse(t, "4x4", ""), minimax.Oracle{}, rand.New(rand.NewPCG(8, 8))
	oracle.Score(root)
	withBook := newSolver(t, solver.Options{Size: root.Size(), Memory: solver.MinMemory, Threads: 1, Book: newLeanBook(oracle)})
	without := newSolver(t, solver.Options{Size: root.Size(), Memory: solver.MinMemory, Threads: 1})
	for range 600 {
		p, _ := playout.Random(rng, root.Size(), rng.IntN(12))
		s, query := []*solver.Solver{withBook, without}[rng.IntN(2)], solver.Query{Weak: rng.IntN(3) == 0, CheapestFirst: rng.IntN(2) == 0}
		truth := func(score position.Score) solver.Bounds {
			if query.Weak {
				return exactly(score).Outcomes()
			}
			return exactly(score)
		}
		scope, steps := solver.Scope{BestOnly: rng.IntN(2) == 0, NoBook: rng.IntN(3) == 0}, rng.IntN(5)
		scope.Watch = func(solver.Analysis) bool { steps--; return steps >= 0 }
		start, startErr := s.Deepen(t.Context(), p, query, scope)
		scope.Known, scope.Watch = &start, nil
		got, err := s.Deepen(t.Context(), p, query, scope)

		var best []int
		for column, child := range p.Children {
			want := truth(-oracle.Score(child))
			if want == got.Bounds {
				best = append(best, column)
			}
			if start.Columns[column].Intersect(want) != want || got.Columns[column].Intersect(want) != want || !scope.BestOnly && got.Columns[column].Bounds != want {
				t.Fatalf("column %d went from %v to %v, want %v\n%v", column, start.Columns[column], got.Columns[column], want, p)
			}
		}
		for _, column := range start.Best {
			if child, _ := p.Play(column); truth(-oracle.Score(child)).Lower < start.Lower {
				t.Fatalf("column %d is called best, and does not secure %d\n%v", column, start.Lower, p)
			}
		}
		if startErr != nil || err != nil || got.Bounds != truth(oracle.Score(p)) || !slices.Equal(got.Best, best) {
			t.Fatalf("got %+v, errors %v and %v, want %v by %v\n%v", got, startErr, err, truth(oracle.Score(p)), best, p)
		}
	}
}

func TestALeanBookNeverCostsTheMove(t *testing.T) {
	root, oracle, rng := parse(t, "4x4", ""), minimax.Oracle{}, rand.New(rand.NewPCG(9, 9))
	oracle.Score(root)
	s := newSolver(t, solver.Options{Size: root.Size(), Memory: solver.MinMemory, Threads: 1, Book: newLeanBook(oracle)})
	for i := range 500 {
		p, _ := playout.Quiet(rng, root.Size(), 1+rng.IntN(10))
		result, err := s.Solve(t.Context(), p, solver.Query{Weak: i%2 == 0})
		child, moveErr := p.Play(result.Move)
		got, want := -oracle.Score(child), oracle.Score(p)
		if err != nil || moveErr != nil || got != want && (i%2 != 0 || got.Outcome() != want.Outcome()) {
			t.Fatalf("got %+v, %v: the move scores %d, want %d\n%v", result, err, got, want, p)
		}
	}
}

func TestNamingAMoveCostsLessThanSolvingWithNoBook(t *testing.T) {
	p := parse(t, "7x6", "12345671")
	s := newSolver(t, solver.Options{Memory: 16 << 20, Threads: 1})
	unaided := solve(t, s, p)
	aided := newSolver(t, solver.Options{Memory: 16 << 20, Threads: 1, Book: mapBook{p: unaided.Lower}})
	result, err := aided.Solve(t.Context(), p, solver.Query{ScoreOnly: true})
	if err != nil || result.Move != solver.NoMove || result.Nodes != 0 {
		t.Errorf("got %+v, %v, want the book's answer at once", result, err)
	}
	result, err = aided.Solve(t.Context(), p, solver.Query{})
	if err != nil || result.Nodes >= unaided.Nodes {
		t.Fatalf("got %+v, %v, want under %d nodes", result, err, unaided.Nodes)
	}
	if child, _ := p.Play(result.Move); solve(t, s, child).Lower != -unaided.Lower {
		t.Errorf("column %d does not score %d", result.Move, unaided.Lower)
	}
}

func TestAFailedCallProvesNothing(t *testing.T) {
	s, p := newSolver(t, solver.Options{Memory: solver.MinMemory}), parse(t, "4x4", "")
	result, err := s.Solve(t.Context(), p, solver.Query{})
	analysis, analysisErr := s.Analyze(t.Context(), p, solver.Query{})
	for _, bounds := range []solver.Bounds{result.Bounds, analysis.Bounds, analysis.Columns[0].Bounds} {
		if err == nil || analysisErr == nil || bounds != (solver.Bounds{Lower: -8, Upper: 8}) {
			t.Errorf("bounds %v, errors %v and %v", bounds, err, analysisErr)
		}
	}
}

func TestWaitingForALongSearchHoldsUpNoOtherCall(t *testing.T) {
	hard, easy := parse(t, "9x8", ""), parse(t, "9x8", "4455")
	for name, alone := range map[string]func(*solver.Solver){
		"Fill": func(s *solver.Solver) { s.Fill() }, "Reset": (*solver.Solver).Reset, "Close": func(s *solver.Solver) { _ = s.Close() },
	} {
		s := newSolver(t, solver.Options{Size: hard.Size(), Memory: solver.MinMemory, Threads: 2})
		ctx, stop := context.WithCancel(t.Context())
		searched, done := make(chan struct{}), make(chan struct{})
		go func() {
			defer close(searched)
			_, _ = s.Solve(ctx, hard, solver.Query{})
		}()
		for s.Stats().Nodes == 0 {
			time.Sleep(time.Millisecond)
		}
		go func() {
			defer close(done)
			alone(s)
		}()
		time.Sleep(10 * time.Millisecond) // On a slow machine the test only gets easier.
		if result, err := s.Solve(t.Context(), easy, solver.Query{}); err != nil || result.Bounds != exactly(33) {
			t.Errorf("during %s: got %+v, %v", name, result, err)
		}
		select {
		case <-done:
			t.Errorf("%s did not wait for the search", name)
		default:
		}
		stop()
		<-searched
		<-done
	}
}
