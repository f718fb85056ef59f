// Package scheduler shares a fixed amount of memory and a few threads among searches
// of any board size, so that hard searches never hold up easy ones.
//
// Nobody knows what a search costs before it has run, so a job takes these steps
// until one settles it:
//
//  1. The book, which takes no thread and no place in the queue.
//  2. If the main stage is full, a short try and then a longer one, each in a
//     stage of its own with small tables.
//  3. The main stage, with large tables and every thread, until time runs out.
package scheduler

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
)

// MinMemory is the least that gives every stage of [New] a table.
const MinMemory = 8 << 20

// mainSlots is how many board sizes the main stage searches at once.
const mainSlots = 2

// tries are the stages before the main one. Each has 1/share of the memory.
var tries = []struct {
	limit time.Duration
	share int64
}{{50 * time.Millisecond, 16}, {time.Second, 8}}

// ErrBusy reports that the queue is full, or that time ran out in it.
var ErrBusy = errors.New("the solver is busy: try again in a moment")

// Job searches until ctx ends, and keeps its result. It reports whether more time
// could improve on that. It may be called several times, though never twice at once.
type Job func(ctx context.Context, s *solver.Solver) (open bool, err error)

// Config says what there is to share.
type Config struct {
	// Memory is for all tables together.
	Memory int64
	// Threads is the most that work on one search.
	Threads int
	// Queue is the most jobs that search or wait at once.
	Queue int
	// Books has the book of each size that has one.
	Books map[position.Size]solver.Book
	// Customise, if not nil, sets the other options of each solver.
	Customise func(*solver.Options) error
}

// Scheduler runs jobs. It is safe for concurrent use.
type Scheduler struct {
	memory int64
	// lookups have a book and never search.
	lookups map[position.Size]*solver.Solver
	queue   chan struct{}
	tries   []*stage
	main    *stage
}

// New returns a scheduler for many clients. Close it to return its memory.
func New(config Config) (*Scheduler, error) {
	if config.Memory < MinMemory {
		return nil, fmt.Errorf("memory of %d bytes is below the least, %d", config.Memory, MinMemory)
	}
	s := &Scheduler{memory: config.Memory, lookups: map[position.Size]*solver.Solver{}, queue: make(chan struct{}, config.Queue)}
	left := config.Memory
	for size := range config.Books {
		lookup, err := config.newSolver(size, solver.MinMemory, 1)
		if err != nil {
			return nil, err
		}
		s.lookups[size] = lookup
		left -= solver.MinMemory
	}
	for _, try := range tries {
		memory := max(config.Memory/try.share, solver.MinMemory)
		slots := min((config.Threads+1)/2, int(memory/solver.MinMemory))
		st := config.newStage(slots, memory, 1)
		st.limit = try.limit
		s.tries = append(s.tries, st)
		left -= memory
	}
	s.main = config.newStage(mainSlots, left, config.Threads)
	return s, nil
}

// NewSerial returns a scheduler for one client, with one table and one job at a time.
func NewSerial(config Config) *Scheduler {
	return &Scheduler{memory: config.Memory, queue: make(chan struct{}, config.Queue), main: config.newStage(1, config.Memory, 1)}
}

func (c Config) newStage(slots int, memory int64, threads int) *stage {
	st := &stage{threads: threads, limit: math.MaxInt64, newSolver: func(size position.Size) (*solver.Solver, error) {
		return c.newSolver(size, memory/int64(slots), threads)
	}}
	for range slots {
		st.slots = append(st.slots, &slot{})
	}
	return st
}

func (c Config) newSolver(size position.Size, memory int64, threads int) (*solver.Solver, error) {
	options := solver.Options{Size: size, Memory: memory, Threads: threads, Book: c.Books[size]}
	if c.Customise != nil {
		if err := c.Customise(&options); err != nil {
			return nil, err
		}
	}
	return solver.New(options)
}

// Close frees the tables. No job may be running.
func (s *Scheduler) Close() error {
	err := s.main.close()
	for _, try := range s.tries {
		err = errors.Join(err, try.close())
	}
	for _, lookup := range s.lookups {
		err = errors.Join(err, lookup.Close())
	}
	return err
}

// expired is a context in which a job tells only what is known without a search.
var expired = func() context.Context {
	ctx, cancel := context.WithDeadline(context.Background(), time.Time{})
	cancel()
	return ctx
}()

// Run runs job until it is settled or the time is up. Waiting counts against the
// time. If the error is nil, the job has a result.
func (s *Scheduler) Run(ctx context.Context, size position.Size, limit time.Duration, job Job) error {
	if lookup := s.lookups[size]; lookup != nil {
		if open, err := job(expired, lookup); !open || err != nil {
			return err
		}
	}
	select {
	case s.queue <- struct{}{}:
		defer func() { <-s.queue }()
	default:
		return ErrBusy
	}

	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if free := s.main.tryTake(size); free != nil {
		_, err := s.main.run(ctx, free, job)
		return err
	}
	return s.runWhileBusy(ctx, size, job)
}

// runWhileBusy takes a job through every stage in turn.
func (s *Scheduler) runWhileBusy(ctx context.Context, size position.Size, job Job) error {
	deadline, _ := ctx.Deadline()
	var longestTry time.Duration
	for _, st := range slices.Concat(s.tries, []*stage{s.main}) {
		// A try that is shorter than the last would replace its result with a worse one.
		waiting, stop := context.WithDeadline(ctx, deadline.Add(-longestTry))
		taken := st.take(waiting, size)
		stop()
		switch {
		case taken != nil:
		case errors.Is(ctx.Err(), context.Canceled):
			return ctx.Err()
		case longestTry == 0:
			return ErrBusy
		default:
			return nil
		}
		if open, err := st.run(ctx, taken, job); !open || err != nil {
			return err
		}
		longestTry = st.limit
	}
	return nil
}
