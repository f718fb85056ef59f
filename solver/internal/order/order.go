// Package order decides which move the search tries first. It only orders: no
// score depends on it.
//
// A move's order is the sum of the kernel's own rating, what the search has lately
// found of moves like it, and, where the subtree is large enough to pay for
// them, the ratings of a small network and of the guide. All are integers, so node
// counts are equal on every machine. The program in ./train makes the networks.
package order

import (
	"github.com/c4solve/c4solve/solver/internal/frame"
	"github.com/c4solve/c4solve/solver/internal/guide"
	"github.com/c4solve/c4solve/solver/internal/kernel"
)

// NetworkHorizon is the horizon up to which a small network takes longer than the nodes that it saves.
const NetworkHorizon = 12

const (
	// guideHorizon is the same limit for the guide, at a node with seven moves.
	guideHorizon = 28
	// creditHorizon is the same limit for crediting a win that took no search.
	creditHorizon = 6
	// guidePoints is what one of the guide's logits counts in an order.
	guidePoints = 200
)

// Ranker orders the moves of one thread's search.
type Ranker struct {
	model   *Model
	kernel  *kernel.Kernel
	history history
	stars   stars
	guide   guide.Guide
}

// NewRanker returns a ranker for the nodes that k expands.
func NewRanker(model *Model, k *kernel.Kernel) *Ranker {
	return &Ranker{model: model, kernel: k, stars: newStars(k.Geometry().Size())}
}

// Forget clears what the ranker has seen of earlier searches.
func (r *Ranker) Forget() { r.history = history{} }

// LearnFrom replaces what the ranker has seen with what another has, so that they choose alike.
func (r *Ranker) LearnFrom(other *Ranker) { r.history = other.history }

// Rank completes the Order of the open children of the node last expanded, and
// returns the most promising.
func (r *Ranker) Rank(parent *frame.Nodes, node uint, children *frame.Nodes, open uint32) uint {
	if r.isWorthNetwork(parent, node) {
		features := r.kernel.Describe(parent, node, children, open)
		r.kernel.Weigh(&r.model.networks[RoleOf(parent, node)], features, children, open)
		if r.model.guide != nil && isWorthGuide(parent, node) {
			r.askGuide(parent.At(node), features, children, open)
		}
	}
	if parent.IsRoot(node) {
		// A root's winning move is shown to people, so it should not turn on earlier searches.
		return children.MostPromising(open)
	}
	// The history comes last. A network that sees it learns to lean on it, and the
	// two together then choose worse than when each judges alone.
	return r.history.rate(&r.stars, parent, node, children, open)
}

// isWorthGuide reports whether a node's subtree is likely to be large enough. That takes
// a far deadline, and a farther one where there are few moves, as on a narrow board.
func isWorthGuide(nodes *frame.Nodes, node uint) bool {
	const usualMoves, horizonPerMove = 7, 2
	return nodes.Horizon(node) > guideHorizon+horizonPerMove*int64(usualMoves-nodes.Moves.At(node).OnesCount())
}

// askGuide adds the guide's logits to the Order of the open children.
func (r *Ranker) askGuide(node frame.Node, features *frame.Features, children *frame.Nodes, open uint32) {
	geometry := r.kernel.Geometry()
	r.guide.Look(r.model.guide(), geometry, &node)
	for ; open != 0; open &= open - 1 {
		lane := frame.Lowest(open)
		logit := r.guide.Logit(int(children.Cell[lane])/geometry.Size().Stride(), features, lane)
		children.Order[lane] += logit * guidePoints / guide.LogitOne * frame.Lanes
	}
}

// isWorthNetwork reports whether a node's order is likely to matter enough. It does
// not matter at all where every move falls short, as is usual for the player who is
// not the one that has lately been winning nodes.
func (r *Ranker) isWorthNetwork(nodes *frame.Nodes, node uint) bool {
	horizon := nodes.Horizon(node)
	return horizon > farHorizon ||
		horizon > NetworkHorizon && !nodes.IsRoot(node) && r.history.lastWinner == playerOf(nodes, node)
}

// Credit notes that of the ranked children the winner reached the node's target,
// and that all but it and the untried fell short.
func (r *Ranker) Credit(parent *frame.Nodes, node uint, children *frame.Nodes, ranked, untried uint32, winner uint) {
	if parent.IsRoot(node) { // Rank leaves the history out there, so the children have no Slots.
		return
	}
	r.history.lastWinner = playerOf(parent, node)
	r.history.credit(children, ranked, untried, winner)
}

// CreditAtOnce notes that a bound or a table showed a winner, before any child was ranked.
func (r *Ranker) CreditAtOnce(parent *frame.Nodes, node uint, children *frame.Nodes, winner uint) {
	if parent.Horizon(node) > creditHorizon {
		r.history.rate(&r.stars, parent, node, children, 1<<winner)
		r.Credit(parent, node, children, 1<<winner, 0, winner)
	}
}
