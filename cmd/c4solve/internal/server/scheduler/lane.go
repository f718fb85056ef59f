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

// lane is a fixed number of solvers, each of which is made again when another
// board size needs its memory. Callers get them in order of arrival.
type lane struct {
	newSolver func(position.Size) (*solver.Solver, error)
	// threads is how many a solver has, and so how many callers it takes.
	threads int
	// limit is the longest that a job may keep its seat.
	limit time.Duration

	mu sync.Mutex
	// seats has the one that was taken longest ago first.
	seats   []*seat
	waiting []*waiter
}

// seat is the memory of one solver.
type seat struct {
	size    position.Size
	callers int
	// solver makes the solver at its first call. It is nil on a seat never taken.
	solver func() (*solver.Solver, error)
}

type waiter struct {
	size    position.Size
	granted chan *seat
}

// tryTake returns a seat, or nil if that would mean waiting.
func (l *lane) tryTake(size position.Size) *seat {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.waiting) > 0 {
		return nil
	}
	return l.grant(size)
}

// take waits for a seat. It returns nil if ctx ends first.
func (l *lane) take(ctx context.Context, size position.Size) *seat {
	if ctx.Err() != nil {
		return nil
	}
	w := &waiter{size, make(chan *seat, 1)}
	l.update(func() { l.waiting = append(l.waiting, w) })
	select {
	case s := <-w.granted:
		return s
	case <-ctx.Done():
	}
	l.update(func() { l.waiting = slices.DeleteFunc(l.waiting, func(other *waiter) bool { return other == w }) })
	select {
	case s := <-w.granted: // It came before the waiter could leave.
		return s
	default:
		return nil
	}
}

// run runs job on a seat that was taken, and gives the seat back.
func (l *lane) run(ctx context.Context, s *seat, job Job) (open bool, err error) {
	defer l.update(func() { s.callers-- })
	made, err := s.solver()
	if err != nil {
		return false, err
	}
	ctx, cancel := context.WithTimeout(ctx, l.limit)
	defer cancel()
	return job(ctx, made)
}

// update makes a change, and then seats the waiters that it makes room for. None
// passes another, or a stream of requests for one size would starve the other sizes.
func (l *lane) update(change func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change()
	for len(l.waiting) > 0 {
		s := l.grant(l.waiting[0].size)
		if s == nil {
			return
		}
		l.waiting[0].granted <- s
		l.waiting = l.waiting[1:]
	}
}

// grant adds a caller to a seat, if there is room. It prefers a table that already knows the size.
func (l *lane) grant(size position.Size) *seat {
	var chosen *seat
	for _, s := range l.seats {
		if s.solver != nil && s.size == size && s.callers < l.threads {
			chosen = s
		}
	}
	if chosen == nil {
		idle := slices.IndexFunc(l.seats, func(s *seat) bool { return s.callers == 0 })
		if idle < 0 {
			return nil
		}
		chosen = l.seats[idle]
		l.resize(chosen, size)
	}
	chosen.callers++
	l.seats = append(slices.DeleteFunc(l.seats, func(s *seat) bool { return s == chosen }), chosen)
	return chosen
}

// resize gives an idle seat to another size. The slow part is left to the seat's
// first caller, who does not hold the lock.
func (l *lane) resize(s *seat, size position.Size) {
	old := *s
	s.size = size
	s.solver = sync.OnceValues(func() (*solver.Solver, error) {
		if err := old.close(); err != nil {
			return nil, err
		}
		return l.newSolver(size)
	})
}

func (s *seat) close() error {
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

func (l *lane) close() (err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, s := range l.seats {
		err = errors.Join(err, s.close())
	}
	return err
}
