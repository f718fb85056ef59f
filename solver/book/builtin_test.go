package book_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/solver/book"
)

func builtin(t *testing.T) *book.Book {
	t.Helper()
	b, err := book.Builtin(position.Standard())
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// The counts are Markus Böck's, from Connect4-Strong-Solver.
func TestTheBuiltInBookMatchesThePublishedCounts(t *testing.T) {
	var want []book.Ply
	for discs, counts := range [][3]int{
		{1, 0, 0}, {1, 2, 4}, {27, 12, 10}, {35, 58, 145}, {690, 200, 230},
		{1080, 697, 2486}, {10889, 1943, 3590}, {17507, 5944, 31408}, {124624, 14676, 44975},
		{197749, 42896, 317541}, {1122696, 97532, 442395}, {1734122, 255780, 2578781}, {8191645, 541825, 3502631},
	} {
		want = append(want, book.Ply{Discs: discs, Won: counts[0], Drawn: counts[1], Lost: counts[2]})
	}
	got, err := builtin(t).Plies(t.Context())
	for _, lean := range builtin(t).LeanPlies() {
		if lean.Discs <= builtin(t).Plan().Depth {
			got = append(got, lean.Ply)
		}
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v, want %v", got, err, want)
	}
}

func TestTheBuiltInBookIsSmall(t *testing.T) {
	if size := builtin(t).Bytes(); size > 4_000_000 {
		t.Errorf("it takes %d bytes", size)
	}
}

// A whole Verify takes minutes, so make book runs that.
func TestTheBuiltInBookAgreesWithASearchAlongCloseGames(t *testing.T) {
	if testing.Short() {
		t.Skip("long searches")
	}
	b, rng := builtin(t), rand.New(rand.NewPCG(1, 0))
	s, err := solver.New(solver.Options{Memory: 32 << 20})
	if err != nil {
		t.Fatal(err)
	}
	checked := map[int]int{}
	for range 12 {
		for p := b.Root(); ; {
			var closeOnes []position.Position
			for _, child := range p.Children {
				if score, ok := b.Score(child); ok && max(score, -score) <= 3 {
					closeOnes = append(closeOnes, child)
				}
			}
			if len(closeOnes) == 0 {
				break
			}
			p = closeOnes[rng.IntN(len(closeOnes))]
			if p.Discs() < b.Depth() {
				continue
			}
			got, _ := b.Score(p)
			if want, err := s.Solve(t.Context(), p, solver.Query{}); err != nil || got != want.Lower {
				t.Fatalf("the book has %d, and a search gives %v, %v\n%v", got, want.Bounds, err, p)
			}
			checked[p.Discs()]++
		}
	}
	if err := s.Close(); err != nil || checked[12] != 12 || checked[14] == 0 {
		t.Errorf("checked %v by discs, %v", checked, err)
	}
}

func TestOtherSizesHaveANilBookThatASolverTakes(t *testing.T) {
	size, _ := position.NewSize(5, 4)
	none, err := book.Builtin(size)
	if !errors.Is(err, book.ErrNoBuiltin) {
		t.Errorf("got %v", err)
	}
	s, err := solver.New(solver.Options{Size: size, Memory: solver.MinMemory, Book: none})
	if err != nil {
		t.Fatal(err)
	}
	result, err := s.Solve(t.Context(), position.New(size), solver.Query{})
	err = errors.Join(err, s.Close())
	if err != nil || result.Bounds != (solver.Bounds{}) {
		t.Errorf("got %v, %v, want a draw", result.Bounds, err)
	}
}
