package solver

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/c4solve/c4solve/internal/yield"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver/checkpoint"
	"github.com/c4solve/c4solve/solver/internal/frame"
)

// helpAfterNodes is how long a question must run before idle threads join in.
const helpAfterNodes = 2 * pollInterval

// question asks whether a root's mover reaches a target. Its leader and any
// helpers all search from the root, and the first to finish answers it.
type question struct {
	ctx        context.Context
	root       frame.Root
	target     position.Score
	checkpoint *checkpoint.Checkpoint // nil if there is none

	helpers  sync.WaitGroup
	answered atomic.Bool
	column   int // set by whoever sets answered
	nodes    atomic.Uint64
}

// reply is the answer to a question.
type reply struct {
	column int // that reaches the target, or NoMove
	nodes  uint64
}

// lead asks a question, and returns when it is answered or ctx ends.
func (w *worker) lead(ctx context.Context, root *frame.Root, target position.Score, saved *checkpoint.Checkpoint) (reply, error) {
	if err := ctx.Err(); err != nil {
		return reply{}, err
	}
	q := &w.own
	*q = question{ctx: ctx, root: *root, target: target, checkpoint: saved, column: NoMove}
	w.work(q)
	q.helpers.Wait()
	if !q.answered.Load() {
		return reply{nodes: q.nodes.Load()}, ctx.Err()
	}
	return reply{column: q.column, nodes: q.nodes.Load()}, nil
}

// work searches a question until it is answered or the worker is called off.
func (w *worker) work(q *question) {
	w.question, w.counts, w.published = q, Stats{}, Stats{}
	w.saveTo(q.checkpoint)
	w.publish()
	w.frames[0].SetRoot(&q.root, q.target)
	v, lane := w.search(0, 0)
	if v != unsettled && q.answered.CompareAndSwap(false, true) && v == reaches {
		q.column = w.kernel.Column(q.root.Moves, lane)
	}
	w.publish()
	q.nodes.Add(w.counts.Nodes)
}

// poll is a worker's regular look outside its search. It reports whether to go
// on; if not, unwindTo says how far to back out.
func (w *worker) poll() bool {
	yield.Now()
	w.publish()
	q, pool := w.question, &w.solver.pool
	leading, wanted := q == &w.own, pool.waiting.Load() > 0
	if q.ctx.Err() != nil || q.answered.Load() || wanted && !leading {
		w.unwindTo = 0
		return false
	}
	if leading && !wanted && w.hasCompany && w.counts.Nodes >= helpAfterNodes {
		recruit(pool, q)
	}
	return !w.overtaken() && !w.redirected()
}

// recruit sets every idle worker to help with a question.
func recruit(pool *pool, q *question) {
	for helper := pool.spare(); helper != nil; helper = pool.spare() {
		q.helpers.Go(func() {
			helper.work(q)
			pool.release(helper)
		})
	}
}
