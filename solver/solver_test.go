package solver_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/minimax"
	"github.com/c4solve/c4solve/position/playout"
	"github.com/c4solve/c4solve/solver"
)

func TestNodeCountsRepeatOnEveryKernelAndAfterReset(t *testing.T) {
	// A board of each shape of kernel.
	for _, p := range []position.Position{parse(t, "6x5", "33"), parse(t, "9x4", "555564"), parse(t, "7x8", "444444422222226556566666465527")} {
		var want solver.Stats
		for _, kernel := range solver.Kernels() {
			s := newSolver(t, solver.Options{Size: p.Size(), Memory: 2 << 20, Threads: 1, Kernel: kernel})
			for range 2 {
				nodes := solve(t, s, p).Nodes
				if want.Nodes == 0 {
					want = s.Stats()
				}
				if s.Stats() != want || nodes != want.Nodes || want.Nodes < 1000 {
					t.Errorf("%v, %s: %d nodes and %+v, want %+v", p.Size(), kernel, nodes, s.Stats(), want)
				}
				s.Reset()
			}
		}
	}
}

func TestAShortWinIsCheapOnABoardTooLargeToSolve(t *testing.T) {
	p := parse(t, "12x9", "69996473")
	for _, query := range []solver.Query{{}, {Weak: true}} {
		s := newSolver(t, solver.Options{Size: p.Size(), Memory: solver.MinMemory, Threads: 1})
		// The context allows some 50,000 nodes.
		if result, err := s.Solve(&lateContext{Context: t.Context(), asks: 100}, p, query); err != nil {
			t.Errorf("weak %v: bounds %v: %v", query.Weak, result.Bounds, err)
		}
	}
}

func TestTheSearchAllocatesNothing(t *testing.T) {
	p := parse(t, "6x5", "34")
	rank, _ := encoding.Lookup("rank")
	codec, err := rank.Bind(p.Size())
	if err != nil {
		t.Fatal(err)
	}
	for _, keyer := range []encoding.TableKeyer{nil, keyerOf(t, codec)} {
		s := newSolver(t, solver.Options{Size: p.Size(), Memory: solver.MinMemory, Threads: 1, Keyer: keyer})
		if allocations := testing.AllocsPerRun(2, func() {
			s.Reset()
			_, err = s.Solve(t.Context(), p, solver.Query{})
		}); allocations != 0 || err != nil {
			t.Errorf("keyer %T: %v allocations, error %v", keyer, allocations, err)
		}
	}
}

func TestTablesStayWithinTheMemory(t *testing.T) {
	for _, memory := range []int64{solver.MinMemory, solver.MinMemory + 1, 3_000_000, 100 << 20} {
		for _, threads := range []int{1, 3, 64} {
			setup := newSolver(t, solver.Options{Memory: memory, Threads: threads}).Setup()
			if setup.TableBytes > memory || setup.TableBytes < memory*99/100 {
				t.Errorf("%d threads take %d bytes of %d", threads, setup.TableBytes, memory)
			}
		}
	}
}

func TestAStoppedSearchKeepsSoundBoundsAndALegalMove(t *testing.T) {
	p := parse(t, "6x4", "")
	const score = -1
	for stopAt := 1; ; stopAt++ {
		s := newSolver(t, solver.Options{Size: p.Size(), Memory: solver.MinMemory, Threads: 2})
		ctx, cancel := context.WithCancel(t.Context())
		var reports []solver.Bounds
		result, err := s.Solve(ctx, p, solver.Query{Progress: func(b solver.Bounds) {
			reports = append(reports, b)
			if len(reports) == stopAt {
				cancel()
			}
		}})
		cancel()
		if result.Lower > score || result.Upper < score || !p.CanPlay(result.Move) || result.Bounds != reports[len(reports)-1] {
			t.Fatalf("result %+v after reports %v", result, reports)
		}
		if err == nil {
			return
		}
		if !errors.Is(err, context.Canceled) || solve(t, s, p).Lower != score {
			t.Fatalf("error %v, or a wrong score on resuming", err)
		}
	}
}

// lateContext ends after it has been asked a number of times, which lands in the
// middle of a search without any timing.
type lateContext struct {
	context.Context
	mutex sync.Mutex
	asks  int
}

func (c *lateContext) Err() error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.asks--
	if c.asks < 0 {
		return context.DeadlineExceeded
	}
	return nil
}

func TestAnAbandonedSearchLeavesNothingFalseInTheTable(t *testing.T) {
	p := parse(t, "8x4", "")
	s := newSolver(t, solver.Options{Size: p.Size(), Memory: 16 << 20, Threads: 3})
	for stops := 0; ; stops++ {
		result, err := s.Solve(&lateContext{Context: t.Context(), asks: 50 + 5*stops}, p, solver.Query{})
		if result.Lower > -1 || result.Upper < -1 || err == nil && stops == 0 {
			t.Fatalf("bounds %v after %d stops, want -1 within them", result.Bounds, stops)
		}
		if err == nil {
			return
		}
	}
}

func TestManyCallersShareFewThreads(t *testing.T) {
	size, rng := position.Standard(), rand.New(rand.NewPCG(5, 5))
	alone := newSolver(t, solver.Options{Memory: 8 << 20, Threads: 1})
	shared := newSolver(t, solver.Options{Memory: solver.MinMemory, Threads: 3})
	var callers sync.WaitGroup
	for range 20 {
		p, _ := playout.Quiet(rng, size, 14)
		want := solve(t, alone, p).Bounds
		callers.Go(func() {
			if got, err := shared.Solve(t.Context(), p, solver.Query{}); err != nil || got.Bounds != want {
				t.Errorf("got %v, %v, want %v\n%v", got.Bounds, err, want, p)
			}
		})
	}
	callers.Wait()
}

type mapBook map[position.Position]position.Score

func (b mapBook) Score(p position.Position) (position.Score, bool) {
	score, known := b[p]
	return score, known
}

func TestABookIsAskedFirstAndALieIsNoticedInTheMoves(t *testing.T) {
	p := parse(t, "4x4", "")
	s := newSolver(t, solver.Options{Size: p.Size(), Memory: solver.MinMemory, Book: mapBook{p: 3}})
	if result, err := s.Solve(t.Context(), p, solver.Query{ScoreOnly: true}); err != nil || result.Lower != 3 || result.Nodes != 0 {
		t.Errorf("got %+v, %v, want the book's 3 and no search", result, err)
	}
	if result, err := s.Solve(t.Context(), p, solver.Query{}); err == nil {
		t.Errorf("a drawn position got the winning move %d", result.Move)
	}
	if line, err := s.BestLine(t.Context(), p, solver.Query{}); err == nil {
		t.Errorf("a drawn position got the winning line %v", line)
	}
}

func TestABookThatHoldsTheChildrenAlsoGivesTheMove(t *testing.T) {
	root, truth := parse(t, "4x4", "2231"), minimax.Oracle{}
	truth.Score(root)
	s := newSolver(t, solver.Options{Size: root.Size(), Memory: solver.MinMemory, Book: mapBook(truth)})
	for p, score := range mapBook(truth) {
		result := solve(t, s, p)
		child, err := p.Play(result.Move)
		if err != nil || -truth.Score(child) != score || result.Nodes != 0 {
			t.Fatalf("got %+v and error %v, want a move that scores %d and no search\n%v", result, err, score, p)
		}
	}
}

func TestMisuseIsAnError(t *testing.T) {
	small := parse(t, "4x4", "")
	codec, err := encoding.Default().Bind(small.Size())
	if err != nil {
		t.Fatal(err)
	}
	check := func(want string, err error) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	for want, options := range map[string]solver.Options{
		"1MiB": {Memory: 1000}, "threads": {Threads: -1}, "abacus": {Kernel: "abacus"}, "4x4": {Keyer: keyerOf(t, codec)},
	} {
		_, err := solver.New(options)
		check(want, err)
	}

	s := newSolver(t, solver.Options{})
	_, err = s.Solve(t.Context(), small, solver.Query{})
	check("4x4", err)
	if err := s.Close(); err != nil {
		t.Fatal(err)
	}
	_, err = s.Analyze(t.Context(), position.Position{}, solver.Query{})
	check("closed", err)
}

func BenchmarkSolve(b *testing.B) {
	p := parse(b, "7x6", "44444326")
	for _, kernel := range solver.Kernels() {
		b.Run(kernel, func(b *testing.B) {
			s := newSolver(b, solver.Options{Memory: 16 << 20, Threads: 1, Kernel: kernel})
			for b.Loop() {
				s.Reset()
				solve(b, s, p)
			}
			b.ReportMetric(float64(s.Stats().Nodes), "nodes/op")
		})
	}
}
