package dataset

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/position"
)

func TestMostPositionsIsNeverTooFew(t *testing.T) {
	for text, deepest := range map[string]int{"4x4": 15, "5x4": 8, "7x6": 6} {
		size := sizeOf(t, text)
		ply := []position.Position{position.New(size)}
		for discs := range deepest + 1 {
			most := Sampling{Size: size, MinDiscs: discs, MaxDiscs: discs}.mostPositions()
			if count := float64(len(ply)); most < count || discs == 1 && most > 2*count {
				t.Errorf("%v has %v positions of %d discs, and the bound is %v", size, count, discs, most)
			}
			var seen PositionSet
			var next []position.Position
			for _, p := range ply {
				for _, child := range p.Children {
					if !child.Finished() && seen.Add(child) {
						next = append(next, child)
					}
				}
			}
			ply = next
		}
	}
}

// The bound allows 12 positions of two discs on 4x4, but there are 8.
func TestGamesThatOnlyRepeatAreGivenUp(t *testing.T) {
	s := Sampling{Size: sizeOf(t, "4x4"), Count: 9, MinDiscs: 2, MaxDiscs: 2, Level: analysis.Random}
	e := newEngine(t, s.Size, 1)
	_, labelErr := FromGames(t.Context(), e, s, Options{Train: &rows{}})
	var sampleErr error
	for _, err := range Sample(t.Context(), e, s) {
		sampleErr = err
	}
	for _, err := range []error{labelErr, sampleErr} {
		if err == nil || !strings.Contains(err.Error(), "found only 8 of 9 positions") {
			t.Errorf("got %v", err)
		}
	}
}

func TestATrickleOfNewPositionsIsGivenUpButRareOnesAreNot(t *testing.T) {
	// Each hundredth game brings a new position. The others offer repeats, or end too soon.
	for repeats, givesUp := range map[int]bool{5: true, 0: false} {
		s := supply{Sampling: Sampling{Count: 50_000}}
		var err error
		for err == nil && s.missing() > 0 && s.games < 100_000 {
			if s.games%100 == 0 {
				err = s.addGame(1, 1)
			} else {
				err = s.addGame(repeats, 0)
			}
		}
		if (err != nil) != givesUp {
			t.Errorf("with %d repeats a game, got %v after %d games", repeats, err, s.games)
		}
	}
}

func TestALevelThatRunsOutOfTimeIsAnErrorAndNoGuess(t *testing.T) {
	s := Sampling{Size: sizeOf(t, "9x6"), Count: 1, MinDiscs: 30, MaxDiscs: 30, Level: analysis.Perfect, MoveTimeout: time.Millisecond}
	if _, err := FromGames(t.Context(), newEngine(t, s.Size, 1), s, Options{Train: &rows{}}); !errors.Is(err, ErrTimeLimit) {
		t.Errorf("got %v", err)
	}
}
