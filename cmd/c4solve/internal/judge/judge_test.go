package judge

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/render"
	"github.com/c4solve/c4solve/internal/minimax"
	"github.com/c4solve/c4solve/internal/playout"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/solver"
)

func newJudge(t *testing.T, width, height int) (Judge, position.Size) {
	t.Helper()
	size, err := position.NewSize(width, height)
	if err != nil {
		t.Fatal(err)
	}
	engine, err := solver.New(solver.Options{Size: size, Memory: solver.MinMemory, Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = engine.Close() })
	return Judge{Solver: engine}, size
}

func exactly(score position.Score) solver.Bounds { return solver.Bounds{Lower: score, Upper: score} }

func ignore(Move) error { return nil }

// trueMove judges a move by minimax.
func trueMove(oracle minimax.Oracle, before position.Position, column int, weak bool) Move {
	strength := func(score position.Score) position.Score {
		if weak {
			return position.Score(score.Outcome())
		}
		return score
	}
	best := strength(oracle.Score(before))
	move := Move{Before: before, Column: column, BestScore: exactly(best), Verdict: Blunder}
	for c, child := range before.Children {
		score := strength(-oracle.Score(child))
		if score == best {
			move.BestColumns = append(move.BestColumns, c)
		}
		if c == column {
			move.Score = exactly(score)
		}
	}
	if move.Score.Lower == best {
		move.Verdict = Best
	} else if move.Score.Lower.Outcome() == best.Outcome() {
		move.Verdict = Good
	}
	return move
}

func TestVerdictsAgreeWithMinimax(t *testing.T) {
	j, size := newJudge(t, 4, 4)
	rng, oracle, seen := rand.New(rand.NewPCG(5, 6)), minimax.Oracle{}, map[Verdict]int{}
	for game := range 40 {
		j.Weak = game%4 == 0
		end, columns := playout.Random(rng, size, size.Cells())
		review, err := j.Review(t.Context(), size, columns, ignore)
		if err != nil || review.End != end || len(review.Moves) != len(columns) {
			t.Fatalf("review of %v: %+v, %v", columns, review, err)
		}
		for _, got := range review.Moves {
			want := trueMove(oracle, got.Before, got.Column, j.Weak)
			scored, err := j.Score(t.Context(), got.Before, got.Column)
			for _, move := range []Move{got, scored} {
				if err != nil || move.Score != want.Score || move.BestScore != want.BestScore || move.Verdict != want.Verdict {
					t.Fatalf("got %+v, %v\nwant %+v", move, err, want)
				}
			}
			if !slices.Equal(got.BestColumns, want.BestColumns) {
				t.Fatalf("got %+v\nwant %+v", got, want)
			}
			seen[got.Verdict]++
		}
		// After the turning point nobody changes the outcome, so it names the winner.
		if turn, found := review.TurningPoint(); found {
			winners := map[position.Outcome]position.Player{position.Loss: turn.Before.ToMove().Opponent(), position.Draw: position.Nobody}
			if end.Winner() != winners[turn.Score.Lower.Outcome()] {
				t.Errorf("game %v does not end as its turning point %+v says", columns, turn)
			}
		}
	}
	if seen[Best] == 0 || seen[Good] == 0 || seen[Blunder] == 0 {
		t.Errorf("the games did not have every verdict: %v", seen)
	}
}

// A verdict from open bounds must hold for every pair of scores within them.
func TestOpenBoundsGiveOnlyProvenVerdicts(t *testing.T) {
	var all []solver.Bounds
	for lower := position.Score(-2); lower <= 2; lower++ {
		for upper := lower; upper <= 2; upper++ {
			all = append(all, solver.Bounds{Lower: lower, Upper: upper})
		}
	}
	for _, played := range all {
		for _, best := range all {
			possible := map[Verdict]bool{}
			for score := played.Lower; score <= played.Upper; score++ {
				for top := max(best.Lower, score); top <= best.Upper; top++ {
					possible[Move{Score: exactly(score), BestScore: exactly(top)}.judged().Verdict] = true
				}
			}
			got := Move{Score: played, BestScore: best}.judged().Verdict
			if len(possible) == 1 && !possible[got] || len(possible) > 1 && got != Unknown {
				t.Errorf("played %v, best %v: verdict %s, but possible are %v", played, best, got, possible)
			}
		}
	}
}

func TestTimeLimitIsNoErrorButAnInterruptIs(t *testing.T) {
	j, size := newJudge(t, 9, 8)
	j.Timeout = time.Millisecond
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, judgeMove := range []func(context.Context, position.Position, int) (Move, error){j.Score, j.Compare} {
		if move, err := judgeMove(t.Context(), position.New(size), 4); err != nil || move.Verdict != Unknown || !move.Open() {
			t.Errorf("out of time: %+v, %v", move, err)
		}
		if _, err := judgeMove(cancelled, position.New(size), 4); !errors.Is(err, context.Canceled) {
			t.Errorf("interrupted: error %v", err)
		}
	}
}

func TestGradeCountsByPhaseAndKeepsTheWorst(t *testing.T) {
	rng, grade := rand.New(rand.NewPCG(7, 8)), NewGrade(position.Standard(), 3)
	for line, m := range []struct {
		discs       int
		score, best position.Score
	}{{0, 1, 1}, {13, 1, 15}, {14, 0, 1}, {27, -1, 1}, {28, -1, 0}, {30, -3, 0}} {
		before, _ := playout.Quiet(rng, position.Standard(), m.discs)
		grade.Add(Move{Before: before, Score: exactly(m.score), BestScore: exactly(m.best)}.judged(), line, nil)
	}
	grade.Add(Move{Verdict: Unknown}, 6, nil)

	tallies := []Tally{grade.Tally, grade.Phases[0].Tally, grade.Phases[1].Tally, grade.Phases[2].Tally}
	if want := []Tally{{6, 1, 2}, {2, 1, 2}, {2, 0, 0}, {2, 0, 0}}; !slices.Equal(tallies, want) || grade.Unknown != 1 {
		t.Errorf("tallies %v and %d unknown, want %v and 1", tallies, grade.Unknown, want)
	}
	var lines []int
	for _, mistake := range grade.Worst {
		lines = append(lines, mistake.Line)
	}
	if want := []int{3, 5, 2}; !slices.Equal(lines, want) {
		t.Errorf("the worst are on lines %v, want %v", lines, want)
	}
}

func TestTheLongestReviewFitsTheTerminal(t *testing.T) {
	size, _ := position.NewSize(8, 15)
	review, rng := Review{End: position.New(size)}, rand.New(rand.NewPCG(9, 10))
	var line []int
	for !review.End.Finished() {
		column := rng.IntN(size.Width())
		if after, err := review.End.Play(column); err == nil && (after.Winner() == position.Nobody || rng.IntN(1000) == 0) {
			move := Move{Before: review.End, Column: column, Score: exactly(-50), BestScore: exactly(50), BestColumns: []int{0, 1, 3, 4, 6, 7}}
			review.Moves, review.End, line = append(review.Moves, move.judged()), after, append(line, column)
		}
	}
	text := Text{View: render.View{Style: render.Style{Colour: true}, Notation: notation.Options{Size: size}}, Width: 80}.Review(review, line)
	if bands := strings.Count(text, " 0 ┤"); bands != 2 {
		t.Errorf("%d moves are charted in %d bands, want 2", len(line), bands)
	}
	for row := range strings.SplitSeq(text, "\n") {
		if render.Width(row) > 80 {
			t.Errorf("too wide: %s", row)
		}
	}
}

func TestPercentNeverRoundsUpToAll(t *testing.T) {
	if got := Percent(99_999, 100_000); got != "99.9%" {
		t.Errorf("got %s", got)
	}
}
