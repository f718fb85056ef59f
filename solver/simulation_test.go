package solver_test

import (
	"context"
	"errors"
	"flag"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/solver/checkpoint"
)

// simulation runs one-thread solvers on a checkpoint as if each had a machine of its
// own. The code and the files are real, but the clock is synctest's: a node takes a
// fixed time, and the file system none.
type simulation struct {
	root    position.Position
	memory  int64
	perNode time.Duration
}

// newSolver returns one that is warm, so that its main table loses no early proof.
func (sim simulation) newSolver(t *testing.T) *solver.Solver {
	t.Helper()
	s := newSolver(t, solver.Options{Size: sim.root.Size(), Memory: sim.memory, Threads: 1})
	s.WarmUp()
	return s
}

// paced is a context that lets a search's time pass whenever the search polls it.
type paced struct {
	context.Context
	solver  *solver.Solver
	perNode time.Duration
	nodes   uint64
}

func (p *paced) Err() error {
	nodes := p.solver.Stats().Nodes
	time.Sleep(time.Duration(nodes-p.nodes) * p.perNode)
	p.nodes = nodes
	return p.Context.Err()
}

// outcome is what some processes came to.
type outcome struct {
	bounds []solver.Bounds
	nodes  uint64
	// took is the time until the first had the answer, or 0 if none had.
	took time.Duration
}

// run starts a process for each lifetime, all at once, and stops each when its own is up.
func (sim simulation) run(t *testing.T, dir string, query solver.Query, lifetimes ...time.Duration) (o outcome) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		var processes sync.WaitGroup
		var mutex sync.Mutex
		started := time.Now()
		for _, lifetime := range lifetimes {
			s := sim.newSolver(t)
			processes.Go(func() {
				ctx, cancel := context.WithTimeout(t.Context(), lifetime)
				defer cancel()
				var result solver.Result
				err := checkpoint.Do(ctx, checkpoint.Options{Dir: dir, Size: sim.root.Size()}, func(ctx context.Context, saved *checkpoint.Checkpoint) (err error) {
					query := query
					query.Checkpoint = saved
					result, err = s.Solve(&paced{Context: ctx, solver: s, perNode: sim.perNode, nodes: s.Stats().Nodes}, sim.root, query)
					return err
				})
				mutex.Lock()
				defer mutex.Unlock()
				o.bounds, o.nodes = append(o.bounds, result.Bounds), o.nodes+result.Nodes
				if err == nil && o.took == 0 {
					o.took = time.Since(started)
				} else if err != nil && !errors.Is(err, context.DeadlineExceeded) {
					t.Error(err)
				}
			})
		}
		processes.Wait()
	})
	return o
}

const forever = 1000 * time.Hour

var (
	simulatedSize = flag.String("simulate", "", "estimate how well processes would share the empty board of this `size`")
	simulatedNode = flag.Duration("node-time", 150*time.Nanosecond, "the time that a node takes in that estimate")
)

// TestSimulatedProcesses makes the estimates in docs/large-boards.md.
func TestSimulatedProcesses(t *testing.T) {
	if *simulatedSize == "" {
		t.Skip("it takes minutes: ask with -simulate")
	}
	sim := simulation{parse(t, *simulatedSize, ""), 32 << 20, *simulatedNode}
	var alone outcome
	for _, processes := range []int{1, 2, 16, 64} {
		o := sim.run(t, t.TempDir(), solver.Query{}, slices.Repeat([]time.Duration{forever}, processes)...)
		if processes == 1 {
			alone = o
		}
		if slices.ContainsFunc(o.bounds, func(b solver.Bounds) bool { return b != alone.bounds[0] }) {
			t.Errorf("got %v, and %v alone", o.bounds, alone.bounds)
		}
		t.Logf("%2d processes: %v, %.1f times as fast, %d nodes", processes, o.took.Round(time.Millisecond), alone.took.Seconds()/o.took.Seconds(), o.nodes)
	}
}
