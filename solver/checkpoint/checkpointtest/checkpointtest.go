// Package checkpointtest simulates processes that share a checkpoint, as if each had a
// machine of its own. The search and the files are real, but the clock is that of
// [synctest]: a node takes a fixed time, and the file system none.
package checkpointtest

import (
	"context"
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/solver/checkpoint"
)

// Forever is the lifetime of a process that is never stopped.
const Forever = 1000 * time.Hour

// Simulation is one position for processes to solve.
type Simulation struct {
	Root    position.Position
	PerNode time.Duration
	// NewSolver returns the solver of one process, which must have one thread.
	// It also arranges for it to be closed when the test ends.
	NewSolver func(*testing.T) *solver.Solver
}

// Outcome is what some processes came to.
type Outcome struct {
	// Bounds has those of each process, in the order in which they ended.
	Bounds []solver.Bounds
	Nodes  uint64
	// Took is the time until the first had the answer, or 0 if none had.
	Took time.Duration
}

// Plain returns the outcome of one process with no checkpoint.
func (sim Simulation) Plain(t *testing.T, query solver.Query) Outcome {
	t.Helper()
	result, err := sim.NewSolver(t).Solve(t.Context(), sim.Root, query)
	if err != nil {
		t.Fatal(err)
	}
	return Outcome{[]solver.Bounds{result.Bounds}, result.Nodes, time.Duration(result.Nodes) * sim.PerNode}
}

// Run starts a process for each lifetime, all at once, and stops each when its own is up.
func (sim Simulation) Run(t *testing.T, dir string, query solver.Query, lifetimes ...time.Duration) (outcome Outcome) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		var processes sync.WaitGroup
		var mutex sync.Mutex
		started := time.Now()
		for _, lifetime := range lifetimes {
			s := sim.NewSolver(t)
			processes.Go(func() {
				ctx, cancel := context.WithTimeout(t.Context(), lifetime)
				defer cancel()
				result, err := sim.solve(ctx, s, dir, query)
				if err != nil && !errors.Is(err, context.DeadlineExceeded) {
					t.Error(err)
				}
				mutex.Lock()
				defer mutex.Unlock()
				outcome.Bounds = append(outcome.Bounds, result.Bounds)
				outcome.Nodes += result.Nodes
				if err == nil && outcome.Took == 0 {
					outcome.Took = time.Since(started)
				}
			})
		}
		processes.Wait()
	})
	return outcome
}

func (sim Simulation) solve(ctx context.Context, s *solver.Solver, dir string, query solver.Query) (result solver.Result, err error) {
	options := checkpoint.Options{Dir: dir, Size: sim.Root.Size()}
	err = checkpoint.Do(ctx, options, func(ctx context.Context, saved *checkpoint.Checkpoint) error {
		query.Checkpoint = saved
		result, err = s.Solve(&paced{Context: ctx, solver: s, perNode: sim.PerNode, nodes: s.Stats().Nodes}, sim.Root, query)
		return err
	})
	return result, err
}

// paced is a context that lets a search's time pass whenever the search polls it.
type paced struct {
	context.Context
	solver  *solver.Solver
	perNode time.Duration
	nodes   uint64
}

// shortestSleep spares the real machine a change of process at every poll. It is short
// beside the time that news takes to pass between processes.
const shortestSleep = 2 * time.Millisecond

func (p *paced) Err() error {
	nodes := p.solver.Stats().Nodes
	if owed := time.Duration(nodes-p.nodes) * p.perNode; owed >= shortestSleep {
		time.Sleep(owed)
		p.nodes = nodes
	}
	return p.Context.Err()
}
