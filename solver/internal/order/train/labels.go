package main

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver/internal/frame"
	"github.com/c4solve/c4solve/solver/internal/order"
)

// label is a node far from its deadline at which some move wins, and what each move costs.
// Its fields are exported so that it can be saved.
type label struct {
	Width, Height int
	Node          frame.Node
	Moves         []labelledMove
}

type labelledMove struct {
	Cell     uint8
	Features [frame.FeatureCount]uint8
	// Nodes is how many it takes to prove the win, or 0 if it is far from the cheapest win.
	Nodes uint32
}

// labelKind is a way to pick nodes and label them. All amounts but the first two are in nodes.
type labelKind struct {
	name              string
	batches, perBatch int
	// A node is picked if a search of up to rootBudget won it in fewest to most.
	rootBudget, fewest, most int
	// moveBudget is the most that one of its moves may take.
	moveBudget int
}

// Cheap labels teach tactics, and a few costly ones teach what matters in a close game.
var labelKinds = []labelKind{
	{name: "cheap", batches: 48, perBatch: 5000, rootBudget: 60_000, most: 3000, moveBudget: 12_000},
	{name: "costly", batches: 24, perBatch: 1000, rootBudget: 200_000, fewest: 400, most: 15_000, moveBudget: 40_000},
}

const (
	// labelHorizon is that up to which no node gets a label.
	labelHorizon = 18
	// A move is given up once it takes dearer times the nodes of the cheapest win.
	dearer = 2.5
)

// labelChance returns the share of won nodes that get a label. It rises about as fast
// as their number falls.
func labelChance(horizon int64) float64 {
	if horizon <= labelHorizon {
		return 0
	}
	return 0.03 * math.Pow(1.4, float64(horizon-labelHorizon))
}

// batch returns some labels, which depend only on the seed and the batch's number.
func (k labelKind) batch(model *order.Model, seed uint64, batch int) (labels []label) {
	s := newSampler(rand.New(rand.NewPCG(seed, uint64(1+batch))), model)
	for len(labels) < k.perBatch {
		root, search := s.randomRoot(30, 56)
		var won []frame.Node
		search.atWin = func(nodes *frame.Nodes, node uint, cost int) {
			if k.fewest <= cost && cost <= k.most && s.rng.Float64() < labelChance(nodes.Horizon(node)) {
				won = append(won, nodes.At(node))
			}
		}
		search.solve(root, s.randomTarget()+position.Score(s.rng.IntN(2)*(s.rng.IntN(13)-6)), k.rootBudget)
		search.atWin = nil
		for _, node := range won {
			if l, ok := search.label(node, k.moveBudget); ok {
				labels = append(labels, l)
			}
		}
	}
	return labels
}

// label searches each move of a node from an empty table and history, so that the costs
// owe nothing to the order that found the node. It reports whether there is a choice
// of moves, one of which wins within the budget.
func (s *searcher) label(node frame.Node, budget int) (l label, ok bool) {
	parent, children := &s.frames[0], &s.frames[1]
	parent.Set(0, node)
	wins, open := s.kernel.Expand(parent, 0, children, &frame.Lookup{Keys: frame.LiveKeys})
	if wins != 0 || bits.OnesCount32(open) < 2 {
		return label{}, false
	}
	l = label{Width: s.size.Width(), Height: s.size.Height(), Node: node}
	moves := movesOf(s.kernel.Describe(parent, 0, children, open), open)
	s.ranker.Forget()
	s.ranker.Rank(parent, 0, children, open)

	for untried := open; untried != 0; {
		lane := children.MostPromising(untried)
		untried &^= 1 << lane
		m := labelledMove{Cell: uint8(children.Cell[lane]), Features: moves[bits.OnesCount32(open&(1<<lane-1))].features}
		s.table.rewind(0)
		s.ranker.Forget()
		s.nodesLeft = budget
		if s.childWins(0, 0, lane) {
			m.Nodes, ok = uint32(budget-s.nodesLeft), true
			budget = min(budget, int(dearer*float64(m.Nodes))+10)
		}
		l.Moves = append(l.Moves, m)
		if !ok && len(l.Moves) == 3 {
			return label{}, false // It is unlikely that a later move is cheap.
		}
	}
	return l, ok
}
