package dataset

import (
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/minimax"
	"github.com/c4solve/c4solve/position/notation"
)

func TestExamplesAgainstMinimax(t *testing.T) {
	oracle := minimax.Oracle{}
	for _, weak := range []bool{false, true} {
		d := smallSampling(t)
		var examples rows
		_, err := FromGames(t.Context(), newEngine(t, d.Size, 2), d, Options{Weak: weak, Train: &examples})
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
			checkLabels(t, oracle, x)
			checkLabels(t, oracle, x.mirror())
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
		want[column] = -oracle.Score(child)
		if x.Weak {
			want[column] = position.Score(want[column].Outcome())
		}
	}
	if err != nil || p != x.Position || !slices.Equal(x.Scores, want) || x.Value() != oracle.Score(p).Outcome() {
		t.Errorf("%s has the scores %v and the value %d, want %v; error %v", x.Name(), x.Scores, x.Value(), want, err)
	}
}

func TestExamplesAreTheSameWhateverTheThreadsAndCount(t *testing.T) {
	s := smallSampling(t)
	s.MinDiscs, s.Level = 0, analysis.Medium // so that games often meet
	var one, many rows
	_, oneErr := FromGames(t.Context(), newEngine(t, s.Size, 1), s, Options{Train: &one})
	s.Count += 50
	_, manyErr := FromGames(t.Context(), newEngine(t, s.Size, 5), s, Options{Train: &many})
	if err := errors.Join(oneErr, manyErr); err != nil || !reflect.DeepEqual(one, many[:s.Count-50]) {
		t.Errorf("the examples differ, error %v", err)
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
