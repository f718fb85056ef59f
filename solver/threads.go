package solver

import (
	"sync/atomic"

	"github.com/c4solve/c4solve/solver/internal/frame"
	"github.com/c4solve/c4solve/ttable"
)

// Threads share a search in the manner of ABDADA. All walk the same tree in much the
// same order, but leave for last a child that another thread is on. They meet
// only in the main table, so no timing can change a result.

// searchAmongThreads is the last step of [worker.search] for a node whose
// children other threads may be searching too. It serves before they join as well,
// so that they can then share the nodes that are already on the path.
func (w *worker) searchAmongThreads(depth int, node uint, open lanes) (verdict, uint) {
	parent, children := &w.frames[depth], &w.frames[depth+1]
	target, choices := parent.Target[node], open
	for open != 0 {
		// All threads take the first child together: it usually wins, and then its
		// siblings were not needed.
		lane, mark := w.solver.busy.choose(children, open, open == choices)
		var wins lanes
		switch v := w.searchMarked(depth+1, lane, mark, w.far.table, target); {
		case v == reaches:
			wins = 1 << lane
		case v == fails:
			wins, open = w.catchUp(w.far.table, children, open&^(1<<lane), target)
		case w.unwindTo > depth:
			wins, open = w.catchUp(w.far.table, children, open, target)
		default:
			return unsettled, 0
		}
		if wins != 0 {
			w.order.Credit(parent, node, children, choices, open, frame.Lowest(wins))
			return reaches, frame.Lowest(wins)
		}
	}
	return fails, 0
}

// catchUp is [worker.probe] for what other threads have settled meanwhile. A win
// leaves the rest open, so that this thread's history can learn from it too.
func (w *worker) catchUp(table *ttable.Table, children *frame.Nodes, asked lanes, parentTarget int64) (wins, open lanes) {
	wins, open = w.probe(table, children, asked, parentTarget)
	if wins != 0 {
		return wins, asked
	}
	return 0, open
}

// searchMarked is [worker.searchChild] for a child that other threads may settle first.
func (w *worker) searchMarked(depth int, lane uint, mark busyMark, table *ttable.Table, parentTarget int64) verdict {
	marked := mark.set()
	w.shared = append(w.shared, sharedNode{depth, lane})
	v := w.searchChild(depth, lane, table, parentTarget)
	w.shared = w.shared[:len(w.shared)-1]
	if marked {
		mark.clear()
	}
	return v
}

// sharedNode is a place in a worker's frames.
type sharedNode struct {
	depth int
	lane  uint
}

// overtaken reports whether another thread has settled a node that the worker
// is still searching, and sets unwindTo to the highest such node.
func (w *worker) overtaken() bool {
	for _, node := range w.shared {
		nodes := &w.frames[node.depth]
		known, _ := w.far.table.Get(ttable.Key(nodes.Key.At(node.lane)))
		if verdictOf(known, nodes.Target[node.lane]) != unsettled {
			w.unwindTo = node.depth
			return true
		}
	}
	return false
}

// busyNodes holds a hash of the nodes that threads are searching. It only guides
// the order of the work, so a collision is harmless.
type busyNodes [1 << busyBits]atomic.Uint64

const busyBits = 10

// busyMark is one node's place in busyNodes.
type busyMark struct {
	slot *atomic.Uint64
	hash uint64
}

func (b *busyNodes) mark(nodes *frame.Nodes, lane uint) busyMark {
	const golden = 0x9e3779b97f4a7c15
	key := nodes.Key.At(lane)
	hash := ((key.Lo*golden+key.Hi)*golden+uint64(nodes.Target[lane]))*golden | 1
	return busyMark{&b[hash>>(64-busyBits)], hash}
}

// choose returns the most promising open child that no thread is on or, to join
// them, that one is on: each has its own history, and may rank them otherwise.
// If there is no such child, it returns the most promising of all.
func (b *busyNodes) choose(children *frame.Nodes, open lanes, join bool) (uint, busyMark) {
	for rest := open; rest != 0; {
		lane := children.MostPromising(rest)
		if mark := b.mark(children, lane); (mark.slot.Load() == mark.hash) == join {
			return lane, mark
		}
		rest &^= 1 << lane
	}
	lane := children.MostPromising(open)
	return lane, b.mark(children, lane)
}

// set reports whether the slot was free. Only then must the mark be cleared.
func (m busyMark) set() bool { return m.slot.CompareAndSwap(0, m.hash) }

func (m busyMark) clear() { m.slot.Store(0) }
