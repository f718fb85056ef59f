package dataset

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/playout"
)

// checkSplit wants the two sets apart, the share kept, and every row accounted for.
func checkSplit(t *testing.T, total int, mostLeftOut float64, write func(Options) (int, error)) {
	t.Helper()
	for _, share := range []float64{0.1, 0.5} {
		var train, test rows
		leftOut, err := write(Options{Train: &train, Test: &test, TestShare: share})
		got := float64(len(test)) / float64(len(train)+len(test))
		t.Logf("asked for %v: %d training, %d test (%.3f) and %d left out", share, len(train), len(test), got, leftOut)
		if err != nil || len(train)+len(test)+leftOut != total || math.Abs(got-share) > 0.1*share {
			t.Errorf("want that share of %d rows; error %v", total, err)
		}
		if share == 0.1 && float64(leftOut) > mostLeftOut*float64(total) {
			t.Errorf("want at most %v left out", mostLeftOut)
		}
		checkApart(t, train, test)
		checkApart(t, test, train)
	}
}

func checkApart(t *testing.T, one, other rows) {
	t.Helper()
	inOther := map[position.Position]bool{}
	for _, x := range other {
		inOther[x.Position], inOther[x.Position.Mirror()] = true, true
	}
	for _, x := range one {
		near := inOther[x.Position]
		for _, child := range x.Position.Children {
			near = near || inOther[child]
		}
		if near {
			t.Fatalf("%s, or a child, or a mirror image, is in the other set", x.Name())
		}
	}
}

func TestSplitOfSeededGames(t *testing.T) {
	for text, mostLeftOut := range map[string]float64{"4x4": 0.15, "5x4": 0.05} {
		t.Run(text, func(t *testing.T) {
			size := sizeOf(t, text)
			s, e := Sampling{Size: size, Count: 2000, MaxDiscs: size.Cells() - 1, Level: analysis.Easy}, newEngine(t, size, 1)
			checkSplit(t, s.Count, mostLeftOut, func(o Options) (int, error) { return FromGames(t.Context(), e, s, o) })
		})
	}
}

func TestSplitOfTheUsersPositions(t *testing.T) {
	size, rng := sizeOf(t, "5x4"), rand.New(rand.NewPCG(1, 2))
	var games, unrelated []analysis.Subject
	for range 100 {
		_, moves := playout.Random(rng, size, size.Cells())
		for discs := range moves {
			p, _ := position.FromMoves(size, moves[:discs]...)
			games = append(games, analysis.Subject{Position: p, Moves: moves[:discs]})
			if discs == 8 {
				unrelated = append(unrelated, games[len(games)-1])
			}
		}
	}
	shuffled := slices.Clone(games)
	rng.Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })

	tree := []analysis.Subject{{Position: position.New(size)}}
	for i := 0; tree[i].Position.Discs() < 4; i++ {
		for column := range tree[i].Position.Children {
			child, _ := tree[i].After(column)
			tree = append(tree, child)
		}
	}

	e := newEngine(t, size, 1)
	for name, c := range map[string]struct {
		input       []analysis.Subject
		mostLeftOut float64
	}{"whole games": {games, 0.03}, "shuffled": {shuffled, 0.03}, "unrelated": {unrelated, 0}, "every line of four moves": {tree, 0.15}} {
		t.Run(name, func(t *testing.T) {
			checkSplit(t, len(c.input), c.mostLeftOut, func(o Options) (int, error) { return FromPositions(t.Context(), e, c.input, o) })
		})
	}
}
