package analysis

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

// trueMove judges a move by minimax.
func trueMove(oracle minimax.Oracle, before position.Position, column int, weak bool) Move {
	strength := func(score position.Score) position.Score {
		if weak {
			return position.Score(score.Outcome())
		}
		return score
	}
	best := strength(oracle.Score(before))
	move := Move{Subject: Subject{Position: before}, Column: column, BestScore: exactly(best), Verdict: Blunder}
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
	e, r := newEngine(t, "4x4", "start")
	size := r.Position.Size()
	rng, oracle, seen := rand.New(rand.NewPCG(5, 6)), minimax.Oracle{}, map[Verdict]int{}
	for game := range 40 {
		r.Weak = game%4 == 0
		end, columns := playout.Random(rng, size, size.Cells())
		r.Position, r.Moves = end, columns
		review, err := e.Review(t.Context(), r, nil)
		if err != nil || review.End != end || len(review.Moves) != len(columns) {
			t.Fatalf("review of %v: %+v, %v", columns, review, err)
		}
		for _, got := range review.Moves {
			want := trueMove(oracle, got.Position, got.Column, r.Weak)
			scored, err := e.Judge(t.Context(), Request{Subject: got.Subject}, got.Column)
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
			winners := map[position.Outcome]position.Player{position.Loss: turn.Position.ToMove().Opponent(), position.Draw: position.Nobody}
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
			if len(possible) == 1 && !possible[got] || len(possible) > 1 && got.Final() || got == Losing && played.Upper >= 0 {
				t.Errorf("played %v, best %v: verdict %s, but possible are %v", played, best, got, possible)
			}
		}
	}
}

func TestTimeLimitIsNoErrorButAnInterruptIs(t *testing.T) {
	e, r := newEngine(t, "9x8", "start")
	r.Timeout = time.Millisecond
	if move, err := e.Judge(t.Context(), r, 4); err != nil || move.Verdict != Unknown || !move.Open() {
		t.Errorf("out of time: %+v, %v", move, err)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := e.Judge(cancelled, r, 4); !errors.Is(err, context.Canceled) {
		t.Errorf("interrupted: error %v", err)
	}
}
