package solver

import (
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver/checkpoint"
	"github.com/c4solve/c4solve/solver/internal/frame"
	"github.com/c4solve/c4solve/ttable"
)

// Under a checkpoint, a search saves its costly proofs and takes up those of other
// runs, past and present. It cannot afford to look every node up, nor tell in advance
// which will be costly. So it searches as usual, and looks up the children of a node
// only once that has taken a while. If they call for another child, it backs out.

// lookAfterNodes is how long a fork is searched before its children are looked up.
const lookAfterNodes = 4 * pollInterval

// saver is a worker's part in a checkpoint.
type saver struct {
	checkpoint *checkpoint.Checkpoint // nil if there is none
	forks      []fork                 // from the root down
	lastNews   uint64
}

// saveTo sets the checkpoint of the next question, which may be nil.
func (w *worker) saveTo(saved *checkpoint.Checkpoint) {
	w.checkpoint = saved
	if saved != nil && w.forks == nil {
		w.forks = make([]fork, 0, len(w.frames)) // Whole at once, since searches point into it.
	}
}

// searchSaving is the last step of [worker.search] under a checkpoint.
func (w *worker) searchSaving(depth int, node uint, table *ttable.Table, open lanes) (verdict, uint) {
	parent, children := &w.frames[depth], &w.frames[depth+1]
	above := len(w.forks)
	w.forks = w.forks[:above+1]
	defer func() { w.forks = w.forks[:above] }()
	f := &w.forks[above]
	*f = fork{children: children, depth: depth + 1, table: table, target: parent.Target[node], choices: open, open: open, fit: open, entered: w.counts.Nodes}
	if above > 0 {
		f.inherit(&w.forks[above-1])
	}

	for f.won == 0 && f.open != 0 {
		v := w.searchLane(f)
		switch {
		case v == fails:
			f.open &^= 1 << f.lane
		case v == reaches:
			f.won = 1 << f.lane
			continue
		case w.unwindTo <= depth:
			return v, f.lane
		}
		if w.hasCompany && f.won == 0 {
			f.won, f.open = w.catchUp(table, children, f.open, f.target)
		}
		f.fit &= f.open
		if v == fails || f.fit == 0 {
			f.fit = f.open
			if f.costly {
				w.consult(f, false)
			}
		}
	}
	if f.won != 0 {
		w.order.Credit(parent, node, children, f.choices, f.open, frame.Lowest(f.won))
		return reaches, frame.Lowest(f.won)
	}
	return fails, 0
}

// searchLane searches the best of the fit children, and saves the result if it was costly.
func (w *worker) searchLane(f *fork) (v verdict) {
	f.enteredLane = w.counts.Nodes
	if w.hasCompany {
		var mark busyMark
		f.lane, mark = w.solver.busy.choose(f.children, f.fit, f.open == f.choices)
		v = w.searchMarked(f.depth, f.lane, mark, f.table, f.target)
	} else {
		f.lane = f.children.MostPromising(f.fit)
		v = w.searchChild(f.depth, f.lane, f.table, f.target)
	}
	if !f.costly {
		return v
	}
	q := w.questionOf(f, f.lane)
	if v != unsettled {
		// What turns a child's verdict into its parent's also turns it back.
		w.checkpoint.Prove(q, v.forParent(int64(q.Target), f.target) == reaches, w.counts.Nodes-f.enteredLane)
	}
	if f.claimed {
		w.checkpoint.Release(q)
		f.claimed = false
	}
	return v
}

// questionOf starts from a child's discs, and not from its key in the table.
func (w *worker) questionOf(f *fork, lane uint) checkpoint.Question {
	key := checkpoint.KeyOf(w.solver.options.Size, f.children.Mover.At(lane), f.children.Waiter.At(lane))
	return checkpoint.Question{Key: key, Target: position.Score(f.children.Target[lane])}
}

// redirected reports whether the checkpoint calls the worker off a node on its
// path, and sets unwindTo to the highest such node. It also claims the costly ones.
func (w *worker) redirected() bool {
	if w.checkpoint == nil {
		return false
	}
	now, threshold, news := w.counts.Nodes, w.checkpoint.Threshold(), w.checkpoint.News()
	isNews := news != w.lastNews
	w.lastNews = news
	for i := 0; i < len(w.forks) && now-w.forks[i].entered >= lookAfterNodes; i++ {
		f := &w.forks[i]
		claim := !f.claimed && now-f.enteredLane >= threshold
		if claim {
			w.checkpoint.Claim(w.questionOf(f, f.lane))
			f.claimed = true
		}
		if !f.costly || claim || isNews {
			w.consult(f, f.costly)
			f.costly = true
		}
		if f.fit>>f.lane&1 == 0 {
			w.unwindTo = f.depth
			return true
		}
	}
	return false
}

// consult looks up a fork's open children, settles those that are proven, and finds
// those that are fit to search. underWay means that its lane was fit at an earlier look.
func (w *worker) consult(f *fork, underWay bool) {
	var all standings
	for rest := f.open; rest != 0 && f.won == 0; rest &= rest - 1 {
		lane := frame.Lowest(rest)
		q := w.questionOf(f, lane)
		all[lane] = w.checkpoint.Look(q)
		// What this run proved is in its table as a rule, and is wanted only if searching
		// it again drags on. Until then, a lone run searches just as with no checkpoint.
		if all[lane].FromOthers || f.claimed && lane == f.lane {
			f.settle(lane, all[lane], w.checkpoint.Threshold())
		}
	}
	switch {
	case f.won != 0:
		f.fit = 0
	case underWay && f.open>>f.lane&1 != 0:
		f.fit = 1 << f.reconsider(&all)
	default:
		f.fit = f.choose(&all)
	}
}
