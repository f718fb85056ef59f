package dataset

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/minimax"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/solver"
)

// gamesOf makes a data set on that many threads.
func gamesOf(t *testing.T, d Dataset, threads int) (games [][]Example, err error) {
	t.Helper()
	s, err := solver.New(solver.Options{Size: d.Size, Memory: 4 << 20, Threads: threads})
	if err != nil {
		t.Fatal(err)
	}
	err = Examples(t.Context(), analysis.Engine{Solver: s}, d, func(game []Example) error {
		games = append(games, game)
		return nil
	})
	return games, errors.Join(err, s.Close())
}

func smallDataset(t *testing.T) Dataset {
	t.Helper()
	_, r := newEngine(t, "5x4", "start")
	return Dataset{Sampling: Sampling{Size: r.Position.Size(), Seed: 3, MinDiscs: 8, MaxDiscs: 18, Level: analysis.Easy}, Count: 400}
}

func TestExamplesAgainstMinimax(t *testing.T) {
	oracle := minimax.Oracle{}
	for _, weak := range []bool{false, true} {
		d := smallDataset(t)
		d.Weak = weak
		games, err := gamesOf(t, d, 2)
		examples := slices.Concat(games...)
		if err != nil || len(examples) != d.Count {
			t.Fatalf("%d examples, error %v", len(examples), err)
		}
		seen, winsInOne, blocks := map[position.Position]bool{}, 0, 0
		for _, x := range examples {
			p := x.Position
			if p.Finished() || seen[p] || seen[p.Mirror()] || p.Discs() < d.MinDiscs || p.Discs() > d.MaxDiscs {
				t.Fatalf("%s is finished, repeated or out of range", x.Name())
			}
			seen[p] = true
			mirror, _ := x.Mirror()
			checkLabels(t, oracle, x)
			checkLabels(t, oracle, mirror)
			if winsAtOnce(p) {
				winsInOne++
			} else if next, err := p.Play(0); err == nil && winsAtOnce(next) {
				blocks++
			}
		}
		if winsInOne == 0 || blocks == 0 {
			t.Errorf("%d wins in one and %d forced blocks", winsInOne, blocks)
		}
	}
}

func checkLabels(t *testing.T, oracle minimax.Oracle, x Example) {
	t.Helper()
	p, err := position.FromMoves(x.Position.Size(), x.Moves...)
	want := slices.Repeat([]position.Score{notation.Unplayable}, p.Size().Width())
	for column, child := range p.Children {
		if want[column] = -oracle.Score(child); x.Weak {
			want[column] = position.Score(want[column].Outcome())
		}
	}
	if err != nil || p != x.Position || !slices.Equal(x.Scores, want) || x.Value() != oracle.Score(p).Outcome() {
		t.Errorf("%s has the scores %v and the value %d, want %v; error %v", x.Name(), x.Scores, x.Value(), want, err)
	}
}

func TestExamplesAreTheSameWhateverTheThreadsAndCount(t *testing.T) {
	d := smallDataset(t)
	d.MinDiscs, d.Level = 0, analysis.Medium // so that games often meet
	one, oneErr := gamesOf(t, d, 1)
	d.Count += 50
	many, manyErr := gamesOf(t, d, 5)
	if err := errors.Join(oneErr, manyErr); err != nil || !reflect.DeepEqual(slices.Concat(one...), slices.Concat(many...)[:d.Count-50]) {
		t.Errorf("the examples differ, error %v", err)
	}
}

func TestExamplesRunOut(t *testing.T) {
	d := smallDataset(t)
	d.MinDiscs, d.MaxDiscs = 1, 1
	if games, err := gamesOf(t, d, 2); len(games) != 3 || !errors.Is(err, ErrNoMorePositions) {
		t.Errorf("%d positions of one disc, error %v; want 3", len(games), err)
	}
}

func TestSplitKeepsItsShareAndItsSides(t *testing.T) {
	d := smallDataset(t)
	games, err := gamesOf(t, d, 1)
	if err != nil {
		t.Fatal(err)
	}
	byGame, tested := Split{TestShare: 0.25}, 0
	for _, game := range games {
		if byGame.IsTest(game) {
			tested += len(game)
		}
	}
	if longestGame := float64(d.MaxDiscs - d.MinDiscs + 1); math.Abs(float64(tested)-100) > longestGame {
		t.Errorf("a quarter of 400 came to %d", tested)
	}

	byPosition := Split{TestShare: 0.5}
	for _, x := range slices.Concat(games...) {
		mirror, _ := x.Mirror()
		if side := byPosition.IsTest([]Example{x}); byPosition.IsTest([]Example{mirror}) != side || byPosition.IsTest([]Example{x}) != side {
			t.Errorf("%s is on both sides", x.Name())
		}
	}
}

func winsAtOnce(p position.Position) bool {
	for _, child := range p.Children {
		if child.Winner() != position.Nobody {
			return true
		}
	}
	return false
}
