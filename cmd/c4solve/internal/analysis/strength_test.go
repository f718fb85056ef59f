package analysis

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/position"
)

var moveTime = flag.Duration("movetime", 200*time.Millisecond, "the engine's time for a move in BenchmarkStrength")

// BenchmarkStrength plays the perfect level, on one thread, against a plain
// alpha-beta of depth 12. Each iteration is one two-move opening, with both colours:
//
//	go test ./cmd/c4solve/internal/analysis -run '^$' -bench Strength -benchtime 20x
func BenchmarkStrength(b *testing.B) {
	for _, size := range []string{"8x7", "9x7"} {
		b.Run(size, func(b *testing.B) {
			e, r := newEngine(b, size, "start")
			r.Timeout = *moveTime
			width, rng := r.Position.Size().Width(), rand.New(rand.NewPCG(1, 2))
			openings, results := rng.Perm(width*width), map[position.Outcome]float64{}
			for i := 0; b.Loop(); i++ {
				opening := openings[i%len(openings)]
				r.Position, _ = position.FromMoves(r.Position.Size(), opening/width, opening%width)
				for _, side := range []position.Player{position.Yellow, position.Red} {
					e.Solver.Reset()
					results[playAlphaBeta(b, e, r, side, rng)]++
				}
			}
			b.ReportMetric(100*(results[position.Win]+results[position.Draw]/2)/float64(2*b.N), "%score")
			b.ReportMetric(results[position.Win], "wins")
			b.ReportMetric(results[position.Draw], "draws")
			b.ReportMetric(results[position.Loss], "losses")
		})
	}
}

// playAlphaBeta plays a game out, and returns how it ended for the engine's side.
func playAlphaBeta(b *testing.B, e Engine, r Request, side position.Player, rng *rand.Rand) position.Outcome {
	b.Helper()
	opponent := newAlphaBeta(r.Position.Size())
	for !r.Position.Finished() {
		var choice Choice
		var err error
		if r.Position.ToMove() == side {
			choice, err = e.Choose(b.Context(), r, Perfect, rng)
		} else {
			choice.Column = opponent.choose(r.Position, 12)
		}
		if err == nil {
			r.Position, err = r.Position.Play(choice.Column)
		}
		if err != nil {
			b.Fatal(err)
		}
	}
	return map[position.Player]position.Outcome{side: position.Win, side.Opponent(): position.Loss}[r.Position.Winner()]
}

type bitboard = uint128.Uint128

// alphaBeta has no table, and rates a leaf by threats, threats on a player's own
// rows, and central discs. It shares no code with the estimate that it measures.
type alphaBeta struct {
	size                position.Size
	all, bottom, centre bitboard
	rows                [2]bitboard // that parity gives the first player, and the second
	columns             []int       // from the centre out
}

const alphaBetaWin = 10_000

func newAlphaBeta(size position.Size) *alphaBeta {
	a, width := &alphaBeta{size: size}, size.Width()
	offCentre := func(column int) int { return max(2*column+1-width, width-1-2*column) }
	for column := range width {
		a.columns = append(a.columns, column)
		a.bottom = a.bottom.Or(uint128.Bit(column * size.Stride()))
		for row := range size.Height() {
			cell, owner := uint128.Bit(column*size.Stride()+row), ((width-1)*size.Height()+row)%2
			a.all, a.rows[owner] = a.all.Or(cell), a.rows[owner].Or(cell)
			if offCentre(column) <= 2 {
				a.centre = a.centre.Or(cell)
			}
		}
	}
	slices.SortStableFunc(a.columns, func(x, y int) int { return offCentre(x) - offCentre(y) })
	return a
}

func (a *alphaBeta) choose(p position.Position, depth int) int {
	for column, child := range p.Children {
		if child.Finished() {
			return column
		}
	}
	discs := [2]bitboard{bitboard(p.Board().Yellow), bitboard(p.Board().Red)}
	own, other := discs[p.Discs()%2], discs[1-p.Discs()%2]
	if _, column := a.search(own, other, a.threats(other, own), p.Discs(), depth, -2*alphaBetaWin, 2*alphaBetaWin); column >= 0 {
		return column
	}
	return a.columns[slices.IndexFunc(a.columns, p.CanPlay)]
}

func (a *alphaBeta) threats(own, other bitboard) bitboard {
	left := func(n int) bitboard { return bitboard{Lo: own.Lo << (n & 63), Hi: own.Hi<<(n&63) | own.Lo>>(-n&63)} }
	right := func(n int) bitboard { return bitboard{Lo: own.Lo>>(n&63) | own.Hi<<(-n&63), Hi: own.Hi >> (n & 63)} }
	threats := left(1).And(left(2)).And(left(3))
	for step := a.size.Stride() - 1; step <= a.size.Stride()+1; step++ {
		threats = threats.Or(left(step).And(left(2 * step)).And(left(3 * step).Or(right(step))))
		threats = threats.Or(right(step).And(right(2 * step)).And(right(3 * step).Or(left(step))))
	}
	return threats.And(a.all).AndNot(own.Or(other))
}

func (a *alphaBeta) rate(discs, threats bitboard, player int) int {
	return 4*threats.OnesCount() + 8*threats.And(a.rows[player]).OnesCount() + discs.And(a.centre).OnesCount()
}

// search takes a position whose mover cannot win at once, and the other's threats.
func (a *alphaBeta) search(own, other, danger bitboard, played, depth, alpha, beta int) (value, column int) {
	if played == a.size.Cells() {
		return 0, -1
	}
	moves := own.Or(other).Add(a.bottom).And(a.all)
	blocks := moves.And(danger)
	if !blocks.IsZero() {
		moves = blocks
	}
	if moves = moves.AndNot(danger.Shr(1)); moves.IsZero() || blocks.OnesCount() > 1 {
		return played - alphaBetaWin, -1
	}
	if depth == 0 {
		return a.rate(own, a.threats(own, other), played%2) - a.rate(other, danger, 1-played%2), -1
	}
	type option struct {
		column         int
		discs, threats bitboard
	}
	options := make([]option, 0, 16)
	for _, c := range a.columns {
		if move := moves.And(uint128.From64(1<<a.size.Height() - 1).Shl(c * a.size.Stride())); !move.IsZero() {
			options = append(options, option{c, own.Or(move), a.threats(own.Or(move), other)})
		}
	}
	slices.SortStableFunc(options, func(x, y option) int { return y.threats.OnesCount() - x.threats.OnesCount() })
	column = -1
	for _, o := range options {
		if reply, _ := a.search(other, o.discs, o.threats, played+1, depth-1, -beta, -alpha); -reply > alpha {
			if alpha, column = -reply, o.column; alpha >= beta {
				break
			}
		}
	}
	return alpha, column
}
