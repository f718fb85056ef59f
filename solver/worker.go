package solver

import (
	"context"
	"sync/atomic"

	"github.com/c4solve/c4solve/solver/internal/frame"
	"github.com/c4solve/c4solve/solver/internal/kernel"
	"github.com/c4solve/c4solve/solver/internal/order"
)

const (
	// pollInterval is how many nodes pass between a worker's looks outside.
	pollInterval = 512
	// A solver uses neither the main table nor a second thread on one position until
	// a question has taken longQuestionNodes, or all together warmUpNodes. Even a short
	// search would touch every page of that table, and the system takes longer to
	// clear them than hundreds of easy positions take to solve.
	longQuestionNodes = 100_000
	warmUpNodes       = 4_000_000
)

// worker is the state of one searching thread.
type worker struct {
	solver  *Solver
	kernel  *kernel.Kernel
	order   *order.Ranker
	rekeyer *rekeyer // nil for the kernel's own key
	// frames[d] is the siblings at depth d on the path being searched.
	frames []frame.Nodes
	tables

	// counts is the work on the current question, and published how much of it the
	// solver's totals include.
	counts, published Stats

	question   *question // the one being searched
	own        question  // the one that this worker asks when it leads
	hasCompany bool      // other threads share the main table
	// shared is the nodes on the path that other threads may settle first, and
	// unwindTo the depth of the one that they did: 0 calls off the whole search.
	shared   []sharedNode
	unwindTo int
}

func newWorker(s *Solver, k *kernel.Kernel, own tables) *worker {
	depths := s.options.Size.Cells() + 1
	w := &worker{
		solver: s, kernel: k, order: order.NewRanker(order.Learned(), k), tables: own,
		frames: make([]frame.Nodes, depths), shared: make([]sharedNode, 0, depths),
	}
	if s.options.Keyer != nil {
		w.rekeyer = &rekeyer{keyer: s.options.Keyer, geometry: s.geometry}
	}
	return w
}

// publish adds the worker's new counts to the totals, and sees if they warm the solver up.
func (w *worker) publish() {
	s := w.solver
	s.probes.Add(w.counts.Probes - w.published.Probes)
	s.hits.Add(w.counts.Hits - w.published.Hits)
	total := s.nodes.Add(w.counts.Nodes - w.published.Nodes)
	w.published = w.counts

	warm := s.warm.Load()
	if !warm && (total >= warmUpNodes || w.counts.Nodes >= longQuestionNodes) {
		s.warm.Store(true)
		warm = true
	}
	far := w.early
	if warm {
		far = s.main
	}
	w.far, w.hasCompany = newTier(far, frame.FoldedKeys), warm && s.options.Threads > 1
}

// pool hands out a solver's workers.
type pool struct {
	idle chan *worker
	// waiting counts the calls that want a worker. Helpers step aside for them.
	waiting atomic.Int32
}

func (p *pool) acquire(ctx context.Context) (*worker, error) {
	if w := p.spare(); w != nil {
		return w, nil
	}
	p.waiting.Add(1)
	defer p.waiting.Add(-1)
	select {
	case w := <-p.idle:
		return w, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// spare returns an idle worker, or nil.
func (p *pool) spare() *worker {
	select {
	case w := <-p.idle:
		return w
	default:
		return nil
	}
}

func (p *pool) release(w *worker) { p.idle <- w }
