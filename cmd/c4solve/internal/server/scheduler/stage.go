package scheduler

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
)

// stage is a fixed number of solvers, each of which is made again when another
// board size needs its memory. Callers get them in order of arrival.
type stage struct {
	newSolver func(position.Size) (*solver.Solver, error)
	// threads is how many a solver has, and so how many callers it takes.
	threads int
	// limit is the longest that a job may keep its slot.
	limit time.Duration

	mu sync.Mutex
	// slots has the one that was taken longest ago first.
	slots   []*slot
	waiting []*waiter
}

// slot is the memory of one solver.
type slot struct {
	size    position.Size
	callers int
	// solver makes the solver at its first call. It is nil on a slot never taken.
	solver func() (*solver.Solver, error)
}

type waiter struct {
	size    position.Size
	granted chan *slot
}

// tryTake returns a slot, or nil if that would mean waiting.
func (st *stage) tryTake(size position.Size) *slot {
	st.mu.Lock()
	defer st.mu.Unlock()
	if len(st.waiting) > 0 {
		return nil
	}
	return st.grant(size)
}

// take waits for a slot. It returns nil if ctx ends first.
func (st *stage) take(ctx context.Context, size position.Size) *slot {
	if ctx.Err() != nil {
		return nil
	}
	w := &waiter{size, make(chan *slot, 1)}
	st.update(func() { st.waiting = append(st.waiting, w) })
	select {
	case s := <-w.granted:
		return s
	case <-ctx.Done():
	}
	st.update(func() { st.waiting = slices.DeleteFunc(st.waiting, func(other *waiter) bool { return other == w }) })
	select {
	case s := <-w.granted: // It came before the waiter could leave.
		return s
	default:
		return nil
	}
}

// run runs job on a slot that was taken, and gives the slot back.
func (st *stage) run(ctx context.Context, s *slot, job Job) (open bool, err error) {
	defer st.update(func() { s.callers-- })
	made, err := s.solver()
	if err != nil {
		return false, err
	}
	ctx, cancel := context.WithTimeout(ctx, st.limit)
	defer cancel()
	return job(ctx, made)
}

// update makes a change, and then serves the waiters that it makes room for. None
// passes another, or a stream of requests for one size would starve the other sizes.
func (st *stage) update(change func()) {
	st.mu.Lock()
	defer st.mu.Unlock()
	change()
	for len(st.waiting) > 0 {
		s := st.grant(st.waiting[0].size)
		if s == nil {
			return
		}
		st.waiting[0].granted <- s
		st.waiting = st.waiting[1:]
	}
}

// grant adds a caller to a slot, if there is room. It prefers a table that already knows the size.
func (st *stage) grant(size position.Size) *slot {
	var chosen *slot
	for _, s := range st.slots {
		if s.solver != nil && s.size == size && s.callers < st.threads {
			chosen = s
		}
	}
	if chosen == nil {
		idle := slices.IndexFunc(st.slots, func(s *slot) bool { return s.callers == 0 })
		if idle < 0 {
			return nil
		}
		chosen = st.slots[idle]
		st.resize(chosen, size)
	}
	chosen.callers++
	st.slots = append(slices.DeleteFunc(st.slots, func(s *slot) bool { return s == chosen }), chosen)
	return chosen
}

// resize gives an idle slot to another size. The slow part is left to the slot's
// first caller, who does not hold the lock.
func (st *stage) resize(s *slot, size position.Size) {
	old := *s
	s.size = size
	s.solver = sync.OnceValues(func() (*solver.Solver, error) {
		if err := old.close(); err != nil {
			return nil, err
		}
		return st.newSolver(size)
	})
}

func (s *slot) close() error {
	if s.solver == nil {
		return nil
	}
	made, _ := s.solver() // Its callers were told of any error.
	if made == nil {
		return nil
	}
	defer collectTables()
	return made.Close()
}

func (st *stage) close() (err error) {
	st.mu.Lock()
	defer st.mu.Unlock()
	for _, s := range st.slots {
		err = errors.Join(err, s.close())
	}
	return err
}
