package estimate

import (
	"math/rand/v2"
	"testing"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/minimax"
	"github.com/c4solve/c4solve/position/playout"
)

func TestWinsAndSafeMovesFollowTheRulesOnEverySize(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	canWin := func(p position.Position) (wins int) {
		for _, child := range p.Children {
			if child.Winner() != position.Nobody {
				wins++
			}
		}
		return wins
	}
	for size := range position.Sizes() {
		g := newGeometry(size)
		for range 30 {
			p, _ := playout.Random(rng, size, rng.IntN(size.Cells()/2))
			if p.Finished() {
				continue
			}
			safe := 0
			for _, child := range p.Children {
				if canWin(child) == 0 {
					safe++
				}
			}
			b := g.boardOf(p)
			if wins := g.playable(&b).And(b.mover.threats).OnesCount(); wins != canWin(p) || wins == 0 && g.safeMoves(&b).OnesCount() != safe {
				t.Fatalf("%d wins and %d safe moves, want %d and %d, on\n%v", wins, g.safeMoves(&b).OnesCount(), canWin(p), safe, p)
			}
		}
	}
}

func TestLinesAreCountedOnlyWhileOpen(t *testing.T) {
	// x in the middle keeps the row to its left and both diagonals. Beside it, o has
	// no row, and only the diagonal that rises to the left.
	p, _ := position.FromMoves(position.Standard(), 3, 4)
	g, counts := newGeometry(p.Size()), [2]features{}
	b := g.boardOf(p)
	if mover := g.count(&b, &counts); mover != opener || counts[opener][singles] != 3 || counts[closer][singles] != 1 {
		t.Errorf("role %d, counts %v", mover, counts)
	}
}

// The guesses may err, but near the end of a game they must hardly ever.
func TestTheBestGuessKeepsTheOutcomeLateInAGame(t *testing.T) {
	rng, oracle := rand.New(rand.NewPCG(2, 2)), minimax.Oracle{}
	const positions = 200
	wrong := 0
	for i := range positions {
		size, _ := position.ParseSize([]string{"7x6", "9x7", "5x5"}[i%3])
		p, _ := playout.Quiet(rng, size, size.Cells()-11)
		best := Rank(t.Context(), p, Options{Columns: playableColumns(p), BestOnly: i%2 == 0})[0]
		child, _ := p.Play(best.Column)
		if outcome := oracle.Score(p).Outcome(); (-oracle.Score(child)).Outcome() != outcome || best.Result()*float64(outcome) < 0 {
			wrong++
		}
	}
	if wrong > positions/50 {
		t.Errorf("%d of %d guesses were wrong", wrong, positions)
	}
}

func BenchmarkRank(b *testing.B) {
	size, _ := position.NewSize(9, 7)
	p, _ := position.FromMoves(size, 4, 4, 5, 6, 4, 4, 2, 3)
	for b.Loop() {
		Rank(b.Context(), p, Options{Columns: playableColumns(p), BestOnly: true, Nodes: 100_000})
	}
}

func playableColumns(p position.Position) (columns []int) {
	for column := range p.Children {
		columns = append(columns, column)
	}
	return columns
}

func TestMirrorColumnsGetTheSameGuess(t *testing.T) {
	size, _ := position.NewSize(9, 7)
	p, _ := position.FromMoves(size, 4, 4)
	results := map[int]float64{}
	for _, guess := range Rank(t.Context(), p, Options{Columns: playableColumns(p), Nodes: 20_000}) {
		results[guess.Column] = guess.Result()
	}
	for column := range size.Width() {
		if len(results) != size.Width() || results[column] != results[size.Width()-1-column] {
			t.Fatalf("got %v", results)
		}
	}
}
