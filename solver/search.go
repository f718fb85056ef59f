package solver

import (
	"math/bits"

	"github.com/c4solve/c4solve/solver/internal/frame"
	"github.com/c4solve/c4solve/ttable"
)

// verdict answers whether a node's mover reaches the node's target.
type verdict uint8

const (
	unsettled verdict = iota // not known, or the search was called off
	fails
	reaches
)

// lanes is a set of siblings in a [frame.Nodes].
type lanes = uint32

// A node's horizon is how many moves remain until its target is out of reach.
// It predicts the size of the subtree, and so what is worth spending on it.
var (
	// Up to nearHorizon, children go to the thread's own table, which stays in
	// cache: searching one again costs less than a trip to main memory.
	nearHorizon int64 = 14
	// Beyond splitHorizon, threads tell each other which children they are on.
	splitHorizon int64 = 18
)

func horizonOf(empties, target int64) int64 { return empties + 1 - 2*max(target, 1-target) }

// search is the negamax, with a null window: it decides whether the mover of the
// node at that depth and lane reaches the node's target, and if so by which child.
func (w *worker) search(depth int, node uint) (verdict, uint) {
	if w.counts.Nodes++; w.counts.Nodes%pollInterval == 0 && !w.poll() {
		return unsettled, 0
	}
	parent, children := &w.frames[depth], &w.frames[depth+1]
	target := parent.Target[node%frame.Lanes]
	horizon := horizonOf(parent.Empties[node%frame.Lanes], target)
	far := horizon > nearHorizon

	// 1. Generate the children. Static bounds settle most of them on the spot.
	wins, open := w.kernel.Expand(parent, node, children, far)
	if wins != 0 {
		return reaches, lowest(wins)
	}
	if w.rekeyer != nil {
		w.rekeyer.rekey(children, open)
	}

	// 2. Ask the table about every child before searching any: the cache misses
	// overlap, and one hit may save all the searching.
	table := w.near
	if far {
		table = w.far
	}
	if wins, open = w.probe(table, children, open, target); wins != 0 {
		return reaches, lowest(wins)
	}

	// 3. Search the rest, most promising first, until one wins.
	if horizon > splitHorizon && w.hasCompany {
		return w.searchAmongThreads(depth, table, open, target)
	}
	for open != 0 {
		lane := mostPromising(children, open)
		open &^= 1 << lane
		if v := w.searchChild(depth+1, lane, table, target); v != fails {
			return v, lane
		}
	}
	return fails, 0
}

// searchChild searches a node and stores what it found. It returns what that
// means for the parent, whose target is given.
func (w *worker) searchChild(depth int, lane uint, table *ttable.Table, parentTarget int64) verdict {
	before := w.counts.Nodes
	v, _ := w.search(depth, lane)
	if v == unsettled {
		return unsettled
	}

	children := &w.frames[depth]
	target, proven := children.Target[lane%frame.Lanes], ttable.Unknown()
	if v == reaches {
		proven.Lower = int(target)
	} else {
		proven.Upper = int(target) - 1
	}
	table.Put(ttable.Key(children.Key.At(lane)), proven, w.counts.Nodes-before)

	// After forced replies the same player may be to move, with the same target.
	if (v == reaches) == (target == parentTarget) {
		return reaches
	}
	return fails
}

// probe looks children up, and returns those that are now proven to win the
// parent its target and those that are still open.
func (w *worker) probe(table *ttable.Table, children *frame.Nodes, asked lanes, parentTarget int64) (wins, open lanes) {
	var reached, failed, sameMover, hits lanes
	for rest := asked; rest != 0; rest &= rest - 1 {
		lane := lowest(rest)
		known, hit := table.Get(ttable.Key(children.Key.At(lane)))
		target := children.Target[lane]
		reached |= laneIf(known.Lower >= int(target), lane)
		failed |= laneIf(known.Upper < int(target), lane)
		sameMover |= laneIf(target == parentTarget, lane)
		hits |= laneIf(hit, lane)
	}
	w.counts.Probes += uint64(bits.OnesCount32(asked))
	w.counts.Hits += uint64(bits.OnesCount32(hits))
	return reached&sameMover | failed&^sameMover, asked &^ (reached | failed)
}

func mostPromising(children *frame.Nodes, among lanes) uint {
	var best int64
	for ; among != 0; among &= among - 1 {
		best = max(best, children.Order[lowest(among)])
	}
	return uint(best) % frame.Lanes
}

func lowest(set lanes) uint { return uint(bits.TrailingZeros32(set)) % frame.Lanes }

// laneIf compiles without a branch, which here would be unpredictable.
func laneIf(condition bool, lane uint) lanes {
	var bit lanes
	if condition {
		bit = 1
	}
	return bit << lane
}
