package main

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/playout"
	"github.com/c4solve/c4solve/solver/internal/frame"
	"github.com/c4solve/c4solve/solver/internal/order"
)

// boards is the sizes to train on, each as often as it is listed. They have both
// parities of width and height, and each shape of kernel.
var boards = [][2]int{
	{7, 6}, {7, 6}, {7, 6}, {7, 6}, {7, 6}, {7, 6}, {7, 6}, {7, 6}, {7, 6}, {7, 6}, {7, 7}, {7, 7},
	{6, 6}, {6, 7}, {6, 8}, {8, 5}, {8, 6}, {8, 8}, {9, 4}, {9, 5}, {9, 7}, {10, 6},
	{5, 9}, {5, 12}, {6, 10}, {10, 4},
}

// example is a node, and what a network should make of its moves.
type example struct {
	role  order.Role
	moves []move
}

type move struct {
	features [frame.FeatureCount]uint8
	// merit is 0 for a move that falls short, and otherwise higher the fewer nodes it takes.
	merit float32
}

func movesOf(features *frame.Features, lanes uint32) (moves []move) {
	for ; lanes != 0; lanes &= lanes - 1 {
		var m move
		for i := range m.features {
			m.features[i] = features.At(frame.Lowest(lanes), uint(i))
		}
		moves = append(moves, m)
	}
	return moves
}

// sampler draws examples from searches of random positions.
type sampler struct {
	rng       *rand.Rand
	model     *order.Model
	searchers map[position.Size]*searcher
}

func newSampler(rng *rand.Rand, model *order.Model) *sampler {
	return &sampler{rng, model, map[position.Size]*searcher{}}
}

// randomRoot returns an undecided position with that many empty cells, or an empty board, and its searcher.
func (s *sampler) randomRoot(fewest, most int) (*frame.Root, *searcher) {
	for {
		board := boards[s.rng.IntN(len(boards))]
		size, _ := position.NewSize(board[0], board[1])
		empties := min(fewest+s.rng.IntN(most+1-fewest), size.Cells())
		p, _ := playout.Quiet(s.rng, size, size.Cells()-empties)
		g := frame.NewGeometry(size, true)
		if root := frame.NewRoot(g, p); !root.Moves.IsZero() {
			if s.searchers[size] == nil {
				s.searchers[size] = newSearcher(g, s.model)
			}
			return &root, s.searchers[size]
		}
	}
}

// randomTarget returns a target near 0, where questions are hardest.
func (s *sampler) randomTarget() position.Score {
	return position.Score(s.rng.IntN(4) + s.rng.IntN(5) - 3)
}

// choiceBudget cuts a root's search short, since many roots teach more than a few long ones.
const choiceBudget = 30_000

// chanceAt returns the share of nodes that become examples. Low horizons have by far
// the most nodes, so fewer of theirs are taken, and none that no network would rate.
func chanceAt(horizon int64) float64 {
	if horizon <= order.NetworkHorizon {
		return 0
	}
	return 0.04 * min(1, float64(horizon*horizon)/300)
}

// choices returns at least that many nodes at which some move wins.
func (s *sampler) choices(count int) (examples []example) {
	for len(examples) < count {
		root, search := s.randomRoot(22, 43)
		search.atChoice = func(depth int, node uint, open uint32) {
			if s.rng.Float64() < chanceAt(search.frames[depth].Horizon(node)) {
				if e, someWins := search.tryEach(depth, node, open); someWins {
					examples = append(examples, e)
				}
			}
		}
		search.solve(root, s.randomTarget(), choiceBudget)
	}
	return examples
}

// tryEach searches each open child from the table and history as they stand, and
// then leaves all as it was. So a move earns merit for leading into known
// positions, which a search from an empty table would not show.
func (s *searcher) tryEach(depth int, node uint, open uint32) (e example, someWins bool) {
	parent, children := &s.frames[depth], &s.frames[depth+1]
	before, ranker, unranked, puts := *s, *s.ranker, children.Order, len(s.table.replaced)
	s.atChoice = nil

	e = example{role: order.RoleOf(parent, node), moves: movesOf(s.kernel.Describe(parent, node, children, open), open)}
	s.ranker.Rank(parent, node, children, open)

	for untried, budget := open, choiceBudget/2; untried != 0; {
		lane := children.MostPromising(untried)
		untried &^= 1 << lane
		s.nodesLeft = budget
		if s.childWins(depth, node, lane) {
			nodes := float64(budget - s.nodesLeft)
			e.moves[bits.OnesCount32(open&(1<<lane-1))].merit, someWins = float32(1/(nodes*math.Sqrt(nodes))), true
			// A win that takes several times as long has next to no merit.
			budget = min(budget, 4*int(nodes)+10)
		} else if !someWins && s.nodesLeft <= 0 {
			untried = 0
		}
		s.table.rewind(puts)
		*s.ranker = ranker
	}

	// The kernel describes the node that it expanded last.
	s.kernel.Expand(parent, node, new(frame.Nodes), new(frame.Lookup))
	*s, children.Order = before, unranked
	return e, someWins
}
