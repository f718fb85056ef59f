// Package solver finds the exact score of Connect Four positions.
//
// A score is pinned down by yes-or-no questions of the form "does the player to
// move score at least this much?". Each is answered by a null-window negamax
// search, with static bounds that settle a position without searching it and a
// transposition table that remembers the rest.
package solver

import (
	"errors"
	"fmt"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver/internal/frame"
	"github.com/c4solve/c4solve/solver/internal/kernel"
	"github.com/c4solve/c4solve/ttable"
)

// Solver solves positions of one size and keeps its table between them.
//
// It is safe for concurrent use. Each call that searches takes one of its threads,
// waiting if none is free, and threads that no call wants help those that run.
// So one call at a time puts every thread on one position, and a batch is
// fastest from as many goroutines as there are threads.
type Solver struct {
	options  Options
	setup    Setup
	geometry *frame.Geometry

	gate    gate
	main    *ttable.Table
	tables  []*ttable.Table // main and each worker's early one
	workers []*worker
	pool    pool
	busy    busyNodes

	nodes, probes, hits atomic.Uint64
	warm                atomic.Bool // see warmUpNodes
}

// New returns a solver. Close it to return its memory.
func New(options Options) (*Solver, error) {
	options, err := options.resolved()
	if err != nil {
		return nil, err
	}
	s := &Solver{options: options, gate: gate{inside: semaphore.NewWeighted(everyPlace)}}
	s.setup = Setup{
		Kernel: options.Kernel, Threads: options.Threads, Layout: "words",
		MergesDeadDiscs: options.Keyer == nil || options.Keyer.AnyColouring(),
	}
	s.geometry = frame.NewGeometry(options.Size, s.setup.MergesDeadDiscs)
	if err := s.allocate(); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// allocate gives each thread its small tables, and the rest of the memory to the main
// table that all share.
func (s *Solver) allocate() error {
	k, err := kernel.New(s.options.Kernel, s.geometry)
	if err != nil {
		return err
	}
	threads := s.options.Threads
	liveBytes, earlyBytes := s.options.ownBytes()
	s.main, err = s.addTable(ttable.Config{
		Bytes: s.options.Memory - (liveBytes+earlyBytes)*int64(threads), Shared: threads > 1,
		Replace: s.options.Replace, CountEvictions: s.options.SingleTable,
	})
	if err != nil {
		return err
	}
	if s.main.Packed() {
		s.setup.Layout = "packed"
	}

	s.pool.idle = make(chan *worker, threads)
	for range threads {
		own, err := s.newTables()
		if err != nil {
			return err
		}
		w := newWorker(s, k.Clone(), own)
		s.workers = append(s.workers, w)
		s.pool.release(w)
	}
	return nil
}

// Close waits for running searches and frees the tables. Later calls fail.
func (s *Solver) Close() (err error) {
	s.gate.alone(func() {
		for _, table := range s.tables {
			err = errors.Join(err, table.Close())
		}
		s.tables, s.workers = nil, nil
		s.gate.closed.Store(true)
	})
	return err
}

// Reset waits for running searches, then empties the tables and zeroes the counters.
func (s *Solver) Reset() {
	s.gate.alone(func() {
		for _, table := range s.tables {
			table.Clear()
		}
		for _, w := range s.workers {
			w.order.Forget()
			if w.live != nil {
				w.live.Clear()
			}
		}
		s.warm.Store(false)
		s.nodes.Store(0)
		s.probes.Store(0)
		s.hits.Store(0)
	})
}

// Setup returns what the solver runs with.
func (s *Solver) Setup() Setup { return s.setup }

// Stats returns the counters. It is cheap, and may be called during a search.
func (s *Solver) Stats() Stats {
	return Stats{Nodes: s.nodes.Load(), Probes: s.probes.Load(), Hits: s.hits.Load()}
}

// Evictions returns how many entries the table has lost for want of room since the
// solver was made or reset. It is 0 without [Options.SingleTable].
func (s *Solver) Evictions() uint64 { return s.main.Evictions() }

// Fill waits for running searches, then estimates the share of the tables' entries
// that are in use, from 0 to 1.
func (s *Solver) Fill() float64 {
	used := 0.0
	s.gate.alone(func() {
		for _, table := range s.tables {
			used += table.Fill() * float64(table.Entries())
		}
		for _, w := range s.workers {
			if w.live != nil {
				used += float64(w.live.Used())
			}
		}
	})
	return used / float64(s.setup.TableEntries)
}

// accept returns why the solver cannot answer p, if it cannot.
func (s *Solver) accept(p position.Position, query Query) error {
	switch {
	case p.Size() != s.options.Size:
		return fmt.Errorf("the position is on a %v board and the solver on %v", p.Size(), s.options.Size)
	case query.Checkpoint != nil && query.Checkpoint.Size() != s.options.Size:
		return fmt.Errorf("the checkpoint is for a %v board and the solver for %v", query.Checkpoint.Size(), s.options.Size)
	case s.gate.closed.Load():
		return errClosed
	}
	return nil
}
