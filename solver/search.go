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

// verdictOf returns what stored bounds say about a target.
func verdictOf(known ttable.Bounds, target int64) verdict {
	switch {
	case int64(known.Lower) >= target:
		return reaches
	case int64(known.Upper) < target:
		return fails
	default:
		return unsettled
	}
}

// forParent returns what a settled child means for its parent. After forced
// replies the same player may be to move in both, and then has the same target.
func (v verdict) forParent(target, parentTarget int64) verdict {
	if (v == reaches) == (target == parentTarget) {
		return reaches
	}
	return fails
}

// lanes is a set of siblings in a [frame.Nodes].
type lanes = uint32

// A node's horizon is how many moves remain until its target is out of reach.
// It predicts the size of the subtree, and so what is worth spending on it.
const (
	// Up to nearHorizon, children go to the thread's own table, which stays in
	// cache: searching one again costs less than a trip to main memory.
	nearHorizon = 18
	// Beyond splitHorizon, threads tell each other which children they are on.
	splitHorizon = 18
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
	table := &w.near
	if horizon > nearHorizon {
		table = &w.far
	}

	// 1. Generate the children. Static bounds settle most of them on the spot.
	wins, open := w.kernel.Expand(parent, node, children, &table.lookup)
	if wins != 0 {
		return reaches, lowest(wins)
	}
	if w.rekeyer != nil {
		w.rekeyer.rekey(children, open)
	}

	// 2. Ask the table about every child before searching any: the cache misses
	// overlap, and one hit may save all the searching.
	lane, won, open := w.probe(table.Table, children, open, target)
	if won {
		return reaches, lane
	}

	// 3. Search the rest, most promising first, until one wins.
	if horizon > splitHorizon && w.hasCompany {
		return w.searchAmongThreads(depth, table.Table, open, target)
	}
	for ; open != 0; lane = mostPromising(children, open) {
		open &^= 1 << lane
		if v := w.searchChild(depth+1, lane, table.Table, target); v != fails {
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
	if key, slots := children.Key.At(lane), table.Slots(); slots != nil {
		slots.Put(key.Lo, proven)
	} else {
		table.Put(ttable.Key(key), proven, w.counts.Nodes-before)
	}
	return v.forParent(target, parentTarget)
}

// probe looks children up. If that proves that one wins the parent its target, it
// returns that one. Otherwise it returns the most promising of those still open.
//
// Most probes miss. Branching on that lets the processor run on into the next
// node while the entries are still on their way.
func (w *worker) probe(table *ttable.Table, children *frame.Nodes, asked lanes, parentTarget int64) (lane uint, wins bool, open lanes) {
	var best int64
	slots := table.Slots()
	for open = asked; asked != 0; asked &= asked - 1 {
		lane := lowest(asked)
		w.counts.Probes++
		var known ttable.Bounds
		var hit bool
		if key := children.Key.At(lane); slots != nil {
			known, hit = slots.Get(key.Lo)
		} else {
			known, hit = table.Get(ttable.Key(key))
		}
		if hit {
			w.counts.Hits++
			target := children.Target[lane]
			if v := verdictOf(known, target); v != unsettled {
				if v.forParent(target, parentTarget) == reaches {
					return lane, true, 0
				}
				open &^= 1 << lane
				continue
			}
		}
		best = max(best, children.Order[lane])
	}
	return uint(best) % frame.Lanes, false, open
}

func mostPromising(children *frame.Nodes, among lanes) uint {
	var best int64
	for ; among != 0; among &= among - 1 {
		best = max(best, children.Order[lowest(among)])
	}
	return uint(best) % frame.Lanes
}

func lowest(set lanes) uint { return uint(bits.TrailingZeros32(set)) % frame.Lanes }
