package solver_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/minimax"
	"github.com/c4solve/c4solve/position/playout"
	"github.com/c4solve/c4solve/solver"
)

func TestEverySizeAgreesWithMinimax(t *testing.T) {
	for size := range position.Sizes() {
		t.Run(size.String(), func(t *testing.T) {
			t.Parallel()
			rng, oracle := rand.New(rand.NewPCG(uint64(size.Width()), uint64(size.Height()))), minimax.Oracle{}
			kernels := solver.Kernels()
			for round := range 6 {
				s := newSolver(t, solver.Options{Size: size, Memory: solver.MinMemory, Threads: 1 + round%2*2, Kernel: kernels[round%len(kernels)]})
				s.WarmUp()
				p, _ := playout.Quiet(rng, size, size.Cells()-8-round)
				// A random move on the end brings in positions that are won, lost at once or over.
				for ; !p.Finished(); p, _ = p.Play(rng.IntN(size.Width())) {
					checkAnswers(t, s, oracle, p)
				}
				checkAnswers(t, s, oracle, p)
			}
		})
	}
}

// checkAnswers holds every kind of answer about p to minimax.
func checkAnswers(t *testing.T, s *solver.Solver, oracle minimax.Oracle, p position.Position) {
	t.Helper()
	score, result := oracle.Score(p), solve(t, s, p)
	if result.Lower != score {
		t.Fatalf("score %d, want %d\n%v", result.Lower, score, p)
	}
	if child, err := p.Play(result.Move); !p.Finished() && (err != nil || -oracle.Score(child) != score) {
		t.Fatalf("column %d does not keep the score %d\n%v", result.Move, score, p)
	}
	checkAnalysis(t, s, oracle, p, solver.Query{})
	checkAnalysis(t, s, oracle, p, solver.Query{Weak: true})
	checkBestLine(t, s, p, score)
}

func checkAnalysis(t *testing.T, s *solver.Solver, oracle minimax.Oracle, p position.Position, query solver.Query) {
	t.Helper()
	scale := func(score position.Score) solver.Bounds {
		if query.Weak {
			return exactly(position.Score(score.Outcome()))
		}
		return exactly(score)
	}
	want := solver.Analysis{Bounds: scale(oracle.Score(p)), Columns: make([]solver.Column, p.Size().Width())}
	for column, child := range p.Children {
		want.Columns[column] = solver.Column{Bounds: scale(-oracle.Score(child)), Playable: true}
		if want.Columns[column].Bounds == want.Bounds {
			want.Best = append(want.Best, column)
		}
	}
	got, err := s.Analyze(t.Context(), p, query)
	if err != nil || got.Bounds != want.Bounds || !slices.Equal(got.Columns, want.Columns) || !slices.Equal(got.Best, want.Best) {
		t.Fatalf("weak %v: got %v, %v, want %v\n%v", query.Weak, got, err, want, p)
	}
}

// checkBestLine plays the line out: the game must end as and when the score says.
func checkBestLine(t *testing.T, s *solver.Solver, p position.Position, score position.Score) {
	t.Helper()
	line, err := s.BestLine(t.Context(), p, solver.Query{})
	end, want := p, score
	for i := 0; err == nil && i < len(line); i, want = i+1, -want {
		end, err = end.Play(line[i])
	}
	if final, over := end.FinalScore(); err != nil || !over || final != want || end.Discs() != p.LastMove(score) {
		t.Fatalf("line %v (%v) should end on move %d with score %d\n%v", line, err, p.LastMove(score), score, p)
	}
}

// These searches are too long for minimax, and long enough to fold keys, evict
// entries and share work. Every way to run them must agree with the plainest,
// and with a game played out.
func TestLongerSearchesAgreeHoweverTheyRun(t *testing.T) {
	for _, text := range []string{"5x7", "7x6", "8x7", "9x5", "7x8", "9x6", "8x8", "16x7", "8x15", "4x16"} {
		t.Run(text, func(t *testing.T) {
			t.Parallel()
			size, rng := parse(t, text, "").Size(), rand.New(rand.NewPCG(3, 3))
			plain := newSolver(t, solver.Options{Size: size, Threads: 1, Kernel: "portable"})
			others := everyKeying(t, size)
			for range 4 {
				p, _ := playout.Quiet(rng, size, size.Cells()-28)
				plain.Reset()
				score := solve(t, plain, p).Lower
				checkBestLine(t, plain, p, score)
				for name, s := range others {
					if got := solve(t, s, p.Mirror()).Lower; got != score {
						t.Errorf("%s: score %d, want %d\n%v", name, got, score, p)
					}
				}
			}
		})
	}
}

// everyKeying returns solvers with the least memory, for each exact encoding that fits.
func everyKeying(t *testing.T, size position.Size) map[string]*solver.Solver {
	t.Helper()
	keyers := map[string]encoding.TableKeyer{"default": nil}
	for _, e := range encoding.All() {
		if codec, err := e.Bind(size); err == nil && e.Exact() && e.KeysTable() {
			keyers[e.Name()] = keyerOf(t, codec)
		}
	}
	solvers := map[string]*solver.Solver{}
	for name, keyer := range keyers {
		for _, threads := range []int{1, 3} {
			s := newSolver(t, solver.Options{Size: size, Memory: solver.MinMemory, Threads: threads, Keyer: keyer})
			s.WarmUp()
			solvers[fmt.Sprintf("%s on %d threads", name, threads)] = s
		}
	}
	return solvers
}

// The results are John Tromp's, as extended in the readme of ChristopheSteininger/c4.
func TestEmptyBoardsMatchThePublishedTable(t *testing.T) {
	const draw = 0
	for text, winningMove := range map[string]int{
		"4x4": draw, "5x4": draw, "6x4": 24, "7x4": draw, "8x4": 32,
		"4x5": draw, "5x5": draw, "6x5": draw, "7x5": draw,
		"4x6": draw, "5x6": draw, "6x6": 36,
		"4x7": draw, "5x7": draw, "4x8": draw,
	} {
		t.Run(text, func(t *testing.T) {
			t.Parallel()
			p := parse(t, text, "")
			if testing.Short() && p.Size().Cells() > 30 {
				t.Skip("a long search")
			}
			var want position.Score
			if winningMove != draw { // the second player wins all of these
				want = -p.Size().WinScore(winningMove)
			}
			if got := solve(t, newSolver(t, solver.Options{Size: p.Size(), Memory: 16 << 20, Threads: 3}), p).Lower; got != want {
				t.Errorf("score %d, want %d", got, want)
			}
		})
	}
}

// 7x8 takes 63 bits, which leaves a shift along a diagonal no room to spare.
func TestABoardJustUnder64Bits(t *testing.T) {
	p := parse(t, "7x8", "44444442222222655656666646552711111137735771")
	if got := solve(t, newSolver(t, solver.Options{Size: p.Size(), Memory: solver.MinMemory}), p).Lower; got != 6 {
		t.Errorf("score %d, want 6", got)
	}
}
