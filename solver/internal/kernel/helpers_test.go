package kernel

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/minimax"
	"github.com/c4solve/c4solve/position/playout"
	"github.com/c4solve/c4solve/solver/internal/frame"
)

// sample is positions of one size whose scores plain minimax has found.
type sample struct {
	geometry  *frame.Geometry
	steps     *steps
	oracle    minimax.Oracle
	positions []position.Position
}

// samples covers both parities of height and width in each shape of kernel.
var samples = sync.OnceValue(func() (all []sample) {
	for _, text := range []string{"4x4", "5x4", "4x5", "5x5", "7x6", "6x7", "8x7", "9x4", "9x5", "4x9", "7x8", "10x6", "9x7", "5x13", "14x5"} {
		size, _ := position.ParseSize(text)
		s := sample{geometry: frame.NewGeometry(size, true), oracle: minimax.Oracle{}}
		s.steps = portableSteps[shapeOf(s.geometry)]
		rng := rand.New(rand.NewPCG(uint64(size.Cells()), 1))
		for range 400 {
			if p, _ := playout.Quiet(rng, size, size.Cells()-11-rng.IntN(4)); len(s.oracle) < 50_000 {
				s.oracle.Score(p)
			}
		}
		s.positions = slices.SortedFunc(maps.Keys(s.oracle), func(a, b position.Position) int {
			return cmp.Compare(scramble(a), scramble(b))
		})
		all = append(all, s)
	}
	return all
})

// scramble gives a sample the same order on every run, and any prefix of it a fair mix.
func scramble(p position.Position) uint64 {
	const odd = 0x9e3779b97f4a7c15
	b := p.Board()
	return (((b.Yellow.Lo*odd+b.Yellow.Hi)*odd+b.Red.Lo)*odd + b.Red.Hi) * odd
}

func newKernel(t *testing.T, name string, g *frame.Geometry) *Kernel {
	t.Helper()
	k, err := New(name, g)
	if err != nil {
		t.Fatal(err)
	}
	return k
}

// asNode returns p in lane 0, and false if a search never expands such a position.
func asNode(g *frame.Geometry, p position.Position, target position.Score) (*frame.Nodes, bool) {
	root := frame.NewRoot(g, p)
	if !root.Wins.IsZero() || root.Moves.IsZero() {
		return nil, false
	}
	nodes := new(frame.Nodes)
	nodes.SetRoot(&root, target)
	return nodes, true
}

// positionAt reads a lane back as a position.
func positionAt(t *testing.T, g *frame.Geometry, nodes *frame.Nodes, lane uint) position.Position {
	t.Helper()
	board := position.Board{Yellow: position.Bitboard(nodes.Mover.At(lane)), Red: position.Bitboard(nodes.Waiter.At(lane))}
	if (g.Size().Cells()-int(nodes.Empties[lane]))%2 != 0 {
		board.Yellow, board.Red = board.Red, board.Yellow
	}
	p, err := position.FromBoard(g.Size(), board)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// eachChild visits, once each, the nodes that the sample's positions lead to
// after a safe move and any forced replies. A visit may change the target.
func (s sample) eachChild(t *testing.T, visit func(p position.Position, nodes *frame.Nodes, lane uint)) {
	t.Helper()
	g, seen := s.geometry, map[position.Position]bool{}
	lanes, children := newLaneDealer(g), new(frame.Nodes)
	for _, p := range s.positions {
		parent, ok := asNode(g, p, 0)
		if !ok {
			continue
		}
		columns := lanes.deal(parent.Moves.At(0))
		for lane := range uint(columns.Count) {
			for forced := s.steps.play(g, children, lane, columns, parent, 0); forced; {
				forced = s.steps.reply(g, children, lane)
			}
			if child := positionAt(t, g, children, lane); !seen[child] {
				seen[child] = true
				visit(child, children, lane)
			}
		}
	}
}

func fromDigits(t *testing.T, moves string) position.Position {
	t.Helper()
	var p position.Position
	for _, digit := range moves {
		next, err := p.Play(int(digit - '1'))
		if p = next; err != nil {
			t.Fatal(err)
		}
	}
	return p
}
