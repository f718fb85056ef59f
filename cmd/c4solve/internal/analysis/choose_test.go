package analysis

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/minimax"
	"github.com/c4solve/c4solve/position/playout"
	"github.com/c4solve/c4solve/solver"
)

// Each level errs only beyond its horizon, and the weak ones do err.
func TestLevelsAgainstMinimax(t *testing.T) {
	e, r := newEngine(t, "5x4", "start")
	oracle, rng := minimax.Oracle{}, rand.New(rand.NewPCG(3, 4))
	mistakes := map[Level]int{}
	for range 150 {
		r.Position, r.Moves = playout.Quiet(rng, r.Position.Size(), 9+rng.IntN(4))
		p := r.Position
		for _, level := range []Level{Easy, Medium, Hard, Perfect} {
			choice, err := e.Choose(t.Context(), r, level, rng)
			if err != nil {
				t.Fatal(err)
			}
			child, err := p.Play(choice.Column)
			if err != nil {
				t.Fatal(err)
			}
			best, got := oracle.Score(p), -oracle.Score(child)
			if got == best {
				continue
			}
			mistakes[level]++
			if best > 0 && p.LastMove(best)-p.Discs() <= level.horizon() || got < 0 && p.LastMove(got)-p.Discs() <= level.horizon() {
				t.Errorf("%s scored %d where it could see %d, on\n%v", level, got, best, p)
			}
		}
	}
	if mistakes[Perfect] != 0 || mistakes[Medium] == 0 || mistakes[Easy] <= mistakes[Medium] {
		t.Errorf("mistakes: %v", mistakes)
	}
}

// countingBook holds nothing, and counts how often it is asked.
type countingBook struct{ lookUps int }

func (b *countingBook) Score(position.Position) (position.Score, bool) {
	b.lookUps++
	return 0, false
}

func TestOnlyTheStrongLevelsReadTheBook(t *testing.T) {
	_, r := newEngine(t, "5x4", "33")
	book := &countingBook{}
	s, err := solver.New(solver.Options{Size: r.Position.Size(), Memory: solver.MinMemory, Threads: 1, Book: book})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	for _, level := range Levels() {
		book.lookUps = 0
		_, err := Engine{s}.Choose(t.Context(), r, level, rand.New(rand.NewPCG(1, 2)))
		if strong := level == Hard || level == Perfect; err != nil || strong != (book.lookUps > 0) {
			t.Errorf("%s made %d look-ups, error %v", level, book.lookUps, err)
		}
	}
}

func TestWinsAndBlocksWithNoTime(t *testing.T) {
	for _, moves := range []string{"papap", "papapa"} {
		e, r := newEngine(t, "16x7", moves)
		r.Timeout = time.Nanosecond
		for _, level := range []Level{Easy, Perfect} {
			if choice, err := e.Choose(t.Context(), r, level, rand.New(rand.NewPCG(1, 2))); err != nil || choice.Column != 15 {
				t.Errorf("%s would play %d after %v, error %v", level, choice.Column, moves, err)
			}
		}
	}
}

func TestLinesThrough(t *testing.T) {
	size, total := position.Standard(), 0
	for cell := range size.Cells() {
		total += linesThrough(size, cell%size.Width(), cell/size.Width())
	}
	if centre := linesThrough(size, 3, 2); total != 4*69 || centre != 13 {
		t.Errorf("%d cells in lines and %d lines through the centre, want 4 x 69 and 13", total, centre)
	}
}
