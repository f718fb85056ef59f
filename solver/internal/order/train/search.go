package main

import (
	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver/internal/frame"
	"github.com/c4solve/c4solve/solver/internal/kernel"
	"github.com/c4solve/c4solve/solver/internal/order"
)

// searcher is a plain stand-in for the solver's search, with its kernel and its
// order. Unlike the solver it can take a search back, so that it can try every
// move of a node from the same table. Its results only ever become examples.
type searcher struct {
	size   position.Size
	kernel *kernel.Kernel
	ranker *order.Ranker
	frames []frame.Nodes
	table  *table
	// nodesLeft is the budget. Once it is spent, results mean nothing.
	nodesLeft int
	// atChoice, if not nil, is called before a node with several open children is searched.
	atChoice func(depth int, node uint, open uint32)
	// atWin, if not nil, is called once such a node is won, with the nodes that it took.
	atWin func(nodes *frame.Nodes, node uint, cost int)
}

func newSearcher(g *frame.Geometry, model *order.Model) *searcher {
	k, err := kernel.New("", g)
	if err != nil {
		panic(err) // there is always a fastest kernel
	}
	return &searcher{size: g.Size(), kernel: k, ranker: order.NewRanker(model, k), frames: make([]frame.Nodes, g.Size().Cells()+1), table: new(table)}
}

// solve asks for one target after another until it has the score, or the budget is spent.
func (s *searcher) solve(root *frame.Root, target position.Score, budget int) {
	s.table.rewind(0)
	s.nodesLeft = budget
	reaches := func(target position.Score) bool {
		s.frames[0].SetRoot(root, target)
		return s.search(0, 0)
	}
	first, step := reaches(target), position.Score(-1)
	if first {
		step = 1
	}
	for s.nodesLeft > 0 && reaches(target+step) == first {
		target += step
	}
}

// search reports whether a node's mover reaches its target.
func (s *searcher) search(depth int, node uint) bool {
	atEntry := s.nodesLeft
	s.nodesLeft--
	parent, children := &s.frames[depth], &s.frames[depth+1]
	wins, open := s.kernel.Expand(parent, node, children, &frame.Lookup{Keys: frame.LiveKeys})
	if wins != 0 {
		s.ranker.CreditAtOnce(parent, node, children, frame.Lowest(wins))
		return true
	}
	for rest := open; rest != 0; rest &= rest - 1 {
		lane := frame.Lowest(rest)
		if reaches, known := s.table.get(children, lane); known {
			if reaches == (children.Target[lane] == parent.Target[node]) {
				s.ranker.CreditAtOnce(parent, node, children, lane)
				return true
			}
			open &^= 1 << lane
		}
	}

	hasChoice := open&(open-1) != 0
	if hasChoice && s.atChoice != nil {
		s.atChoice(depth, node, open)
	}
	if hasChoice {
		s.ranker.Rank(parent, node, children, open)
	}
	for untried := open; untried != 0 && s.nodesLeft > 0; {
		lane := children.MostPromising(untried)
		untried &^= 1 << lane
		if s.childWins(depth, node, lane) {
			if hasChoice {
				s.ranker.Credit(parent, node, children, open, untried, lane)
			}
			if hasChoice && s.atWin != nil {
				s.atWin(parent, node, atEntry-s.nodesLeft)
			}
			return true
		}
	}
	return false
}

// childWins searches a child, and reports whether it wins the node its target.
func (s *searcher) childWins(depth int, node, lane uint) bool {
	children := &s.frames[depth+1]
	reaches := s.search(depth+1, lane)
	if s.nodesLeft <= 0 {
		return false
	}
	s.table.put(children, lane, reaches)
	return reaches == (children.Target[lane] == s.frames[depth].Target[node])
}

// table holds the latest result for each slot, and remembers what it replaced.
type table struct {
	entries  [1 << tableBits]entry
	replaced []entry
}

const tableBits = 15

type entry struct {
	key     key
	slot    int32
	target  int16
	reaches bool
}

// key is a live key.
type key struct{ mover, waiter uint128.Uint128 }

func keyOf(nodes *frame.Nodes, lane uint) key {
	return key{nodes.Key.At(lane), nodes.WaiterKey.At(lane)}
}

func (k key) slot() int32 {
	const odd = 0x9e3779b97f4a7c15
	return int32((((k.mover.Lo*odd+k.mover.Hi)*odd+k.waiter.Hi)*odd + k.waiter.Lo) * odd >> (64 - tableBits))
}

func (t *table) get(nodes *frame.Nodes, lane uint) (reaches, known bool) {
	key, target := keyOf(nodes, lane), int16(nodes.Target[lane])
	e := &t.entries[key.slot()]
	return e.reaches, e.key == key && (e.target == target || e.reaches == (e.target > target))
}

func (t *table) put(nodes *frame.Nodes, lane uint, reaches bool) {
	key := keyOf(nodes, lane)
	slot := key.slot()
	t.entries[slot].slot = slot
	t.replaced = append(t.replaced, t.entries[slot])
	t.entries[slot] = entry{key, slot, int16(nodes.Target[lane]), reaches}
}

// rewind takes back all but the first puts since the table was empty.
func (t *table) rewind(puts int) {
	for i := len(t.replaced) - 1; i >= puts; i-- {
		t.entries[t.replaced[i].slot] = t.replaced[i]
	}
	t.replaced = t.replaced[:puts]
}
