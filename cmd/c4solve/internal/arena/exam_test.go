package arena

import (
	"context"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/dataset"
	"github.com/c4solve/c4solve/position/minimax"
)

// playerFunc makes a function a player.
type playerFunc func(analysis.Subject) (int, error)

func (f playerFunc) Move(_ context.Context, s analysis.Subject, _ *rand.Rand) (int, error) {
	return f(s)
}

var crasher = playerFunc(func(analysis.Subject) (int, error) { return 0, &Fault{Kind: Crash} })

func examine(t *testing.T, count int, player func(analysis.Engine) Player, each func(Decision)) (*Grade, error) {
	t.Helper()
	e, r := newEngine(t, "5x4", "start")
	size := r.Position.Size()
	grade := NewGrade(size, 0)
	exam := Exam{Player: player(e), Sampling: dataset.Sampling{Size: size, Count: count, Seed: 1, MinDiscs: 8, MaxDiscs: 19, Level: analysis.Easy}}
	return grade, exam.Run(t.Context(), e, func(d Decision) {
		grade.Add(d, 0)
		each(d)
	})
}

func TestRandomGradesAtChance(t *testing.T) {
	oracle, decisive, chance := minimax.Oracle{}, 0, 0.0
	grade, err := examine(t, 600, func(e analysis.Engine) Player { return LevelPlayer(e, analysis.Random, 0) }, func(d Decision) {
		legal, keeping := 0, 0
		for _, child := range d.Position.Children {
			legal++
			if -oracle.Score(child).Outcome() == oracle.Score(d.Position).Outcome() {
				keeping++
			}
		}
		if d.Legal != legal || d.Keeping != keeping {
			t.Errorf("%s: %d of %d columns keep the outcome, want %d of %d", d.Name(), d.Keeping, d.Legal, keeping, legal)
		}
		if keeping < legal {
			decisive, chance = decisive+1, chance+float64(keeping)/float64(legal)
		}
	})
	chance /= float64(decisive)
	if rate := grade.DecisiveRate(); err != nil || grade.Positions != 600 || grade.Decisive != decisive ||
		math.Abs(grade.ChanceRate()-chance) > 1e-9 || chance < rate.Low || chance > rate.High {
		t.Errorf("%+v with the rate %v, error %v; want %d decisive at %v", grade.Tally, rate, err, decisive, chance)
	}
	mistakes := 0
	for _, count := range grade.Kinds {
		mistakes += count
	}
	if mistakes != grade.Positions-grade.Perfect {
		t.Errorf("the kinds %v do not add up to the moves that were not perfect", grade.Kinds)
	}
}

func TestPerfectGradesAtAll(t *testing.T) {
	grade, err := examine(t, 300, func(e analysis.Engine) Player { return LevelPlayer(e, analysis.Perfect, 0) }, func(Decision) {})
	if err != nil || grade.Perfect != 300 || grade.Decisive == 0 || grade.DecisiveGood != grade.Decisive {
		t.Errorf("%+v, error %v", grade.Tally, err)
	}
}

func TestFaultsCountAgainstAnAgentAndEndItsExam(t *testing.T) {
	grade, err := examine(t, 300, func(analysis.Engine) Player { return crasher }, func(Decision) {})
	if err == nil || !strings.Contains(err.Error(), "20 times in a row") ||
		grade.Kinds[Forfeit] != 20 || grade.Positions != 20 || grade.Good != 0 || grade.Decisive == 0 || grade.DecisiveGood != 0 {
		t.Errorf("%+v with %v, error %v", grade.Tally, grade.Kinds, err)
	}
}

func TestKindsOfMistake(t *testing.T) {
	for _, c := range []struct {
		size, moves string
		column      int
		kind        MistakeKind
		depth       int
	}{
		{"4x4", "121212", 3, MissedWin, 0}, // and a missed block
		{"4x4", "12121", 2, MissedBlock, 0},
		{"5x4", "332", 2, DeeperLoss, 2},
		{"5x4", "33", 2, DeeperLoss, 9},
		{"5x4", "121", 1, WinToDraw, 0},
		{"5x4", "12", 5, Slower, 0},
	} {
		e, r := newEngine(t, c.size, c.moves)
		move, err := e.Judge(t.Context(), r, c.column-1)
		if depth, _ := lossDepth(move); err != nil || kindOf(move) != c.kind || depth != c.depth {
			t.Errorf("%s %d is %s at depth %d, error %v; want %s at %d", c.moves, c.column, kindOf(move), depth, err, c.kind, c.depth)
		}
	}
}

// Counting such a position by its verdict alone would favour blunders, which are proven first.
func TestOpenColumnsStayOutOfTheDecisiveRate(t *testing.T) {
	e, r := newEngine(t, "16x7", "papapa")
	r.Timeout = time.Nanosecond
	d, err := Assess(t.Context(), e, r, 15)
	grade := NewGrade(r.Position.Size(), 0)
	grade.Add(d, 0)
	if err != nil || grade.Perfect != 1 || grade.Decisive != 0 || grade.DecisiveUnknown != 1 {
		t.Errorf("%+v, error %v", grade, err)
	}
}

func TestWilsonsInterval(t *testing.T) {
	for _, c := range []struct {
		successes, trials int
		low, high         float64
	}{{81, 263, 0.2553, 0.3662}, {15, 148, 0.0624, 0.1605}, {0, 20, 0, 0.1611}, {1, 29, 0.0061, 0.1718}} {
		if got := rateOf(float64(c.successes), c.trials); math.Abs(got.Low-c.low) > 5e-5 || math.Abs(got.High-c.high) > 5e-5 {
			t.Errorf("%d of %d gives %v, want %v to %v", c.successes, c.trials, got, c.low, c.high)
		}
	}
}

func TestOnlyMoveAgainstMinimax(t *testing.T) {
	e, _ := newEngine(t, "5x4", "start")
	oracle, puzzles := minimax.Oracle{}, 0
	_, err := examine(t, 300, func(e analysis.Engine) Player { return LevelPlayer(e, analysis.Random, 0) }, func(d Decision) {
		p := d.Position
		column, only, err := e.Solver.OnlyMove(t.Context(), p, oracle.Score(p))
		if err != nil || only != (d.Keeping == 1 && d.Legal > 1) {
			t.Errorf("%s: only %v with %d of %d columns, error %v", d.Name(), only, d.Keeping, d.Legal, err)
		}
		if child, _ := p.Play(column); only {
			puzzles++
			if -oracle.Score(child).Outcome() != oracle.Score(p).Outcome() {
				t.Errorf("%s: column %d does not keep the outcome", d.Name(), column)
			}
		}
	})
	if err != nil || puzzles == 0 {
		t.Errorf("%d puzzles, error %v", puzzles, err)
	}
}
