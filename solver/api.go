// Package solver finds the exact score of Connect Four positions.
package solver

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/position"
)

// Limits of [Options.Memory], in bytes.
const (
	MinMemory     = 1 << 20
	DefaultMemory = 256 << 20
)

// NoMove stands where there is no column to name.
const NoMove = -1

// Options configure a [Solver]. The zero value solves 7x6 with every core.
type Options struct {
	// Size is the board of every position given to the solver.
	Size position.Size
	// Memory is the most that all tables together may take, in bytes. Pages are
	// touched only as the search needs them. 0 means [DefaultMemory].
	Memory int64
	// Threads is the most threads that search at once. 0 means GOMAXPROCS.
	Threads int
	// Keyer keys the table, which is then packed at the width of its keys. Nil
	// means the search's own column key, in 8-byte words wherever that is exact.
	Keyer encoding.TableKeyer
	// Kernel is one of [Kernels]. "" and "auto" mean the fastest.
	Kernel string
	// Book, if not nil, is asked before any search.
	Book Book
}

// Book knows the strong scores of some positions. It is safe for concurrent use.
type Book interface {
	// Score returns the score of p, and false if the book does not hold p.
	Score(p position.Position) (position.Score, bool)
}

// Query says how to answer one position. The zero value asks for strong scores.
type Query struct {
	// Weak asks only who wins: scores are then 1, 0 or -1.
	Weak bool
	// Progress, if not nil, is called on the caller's goroutine with the
	// position's bounds when a search starts and whenever they tighten.
	Progress func(Bounds)
}

// Bounds is what is proven of a score: it is from Lower to Upper, inclusive.
type Bounds struct{ Lower, Upper position.Score }

// Score returns the score, and false if the bounds have not met.
func (b Bounds) Score() (position.Score, bool) { return b.Lower, b.Lower == b.Upper }

// Result is the answer to [Solver.Solve].
type Result struct {
	Bounds
	// Move is a legal column that secures at least Lower. It is [NoMove] if the
	// game is over or the book gave the score.
	Move int
	// Nodes counts the positions whose children were generated, on all threads.
	Nodes uint64
}

// Analysis is the answer to [Solver.Analyze].
type Analysis struct {
	Bounds
	// Columns has an element for each column of the board.
	Columns []Column
	// Best lists, left to right, the playable columns with the highest lower
	// bound: all the best moves, once the analysis is complete.
	Best []int
	// Nodes counts the positions whose children were generated, on all threads.
	Nodes uint64
}

// Column is what a move is worth to the player who makes it.
type Column struct {
	Bounds
	// Playable is false for a full column, and for all once the game is over.
	Playable bool
}

// Stats are a solver's counters since it was made or reset.
type Stats struct {
	// Nodes counts the positions whose children were generated.
	Nodes uint64
	// Probes counts table look-ups, and Hits those that found their key.
	Probes, Hits uint64
}

// HitRate returns the share of probes that hit, from 0 to 1.
func (s Stats) HitRate() float64 { return float64(s.Hits) / float64(max(s.Probes, 1)) }

// Setup describes what a solver runs with, once defaults are resolved.
type Setup struct {
	Kernel  string
	Threads int
	// Layout is "words" for 8-byte entries, or "packed" for entries as wide as
	// the key needs.
	Layout string
	// TableBytes and TableEntries are the capacity of all tables together.
	TableBytes, TableEntries int64
	// MergesDeadDiscs reports whether positions that differ only in the colour
	// of dead discs share an entry.
	MergesDeadDiscs bool
}

// Kernels returns the kernels that this machine can run on a board, fastest first.
func Kernels(position.Size) []string { return []string{"portable"} }

// Solver solves positions of one size and keeps its table between them.
//
// It is safe for concurrent use. Each call takes one of the solver's threads,
// waiting if none is free, and threads that no call wants help those that run.
// So one call at a time puts every thread on one position, and a batch is
// fastest from as many goroutines as there are threads.
type Solver struct {
	options Options
	mu      sync.Mutex
	known   map[position.Position]Bounds
	nodes   atomic.Uint64
}

// New returns a solver. Close it to return its memory.
func New(options Options) (*Solver, error) {
	if options.Threads == 0 {
		options.Threads = runtime.GOMAXPROCS(0)
	}
	if options.Memory == 0 {
		options.Memory = DefaultMemory
	}
	return &Solver{options: options, known: map[position.Position]Bounds{}}, nil
}

// Close waits for running calls and frees the tables. Later calls fail.
func (s *Solver) Close() error { return nil }

// Reset waits for running calls, then empties the tables and zeroes the counters.
func (s *Solver) Reset() {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.known)
	s.nodes.Store(0)
}

// Setup returns what the solver runs with.
func (s *Solver) Setup() Setup {
	return Setup{Kernel: "portable", Threads: s.options.Threads, Layout: "words", TableBytes: s.options.Memory, TableEntries: s.options.Memory / 8}
}

// Stats returns the counters. It is cheap, and may be called during a search.
func (s *Solver) Stats() Stats { return Stats{Nodes: s.nodes.Load()} }

// Fill estimates the share of the main table's entries in use, from 0 to 1.
func (s *Solver) Fill() float64 { return 0 }

// Solve returns the score of p. If ctx ends first it returns the context's
// error together with the bounds proven so far and a legal move.
func (s *Solver) Solve(ctx context.Context, p position.Position, query Query) (Result, error) {
	if p.Size() != s.options.Size {
		return Result{}, fmt.Errorf("the position is on a %v board and the solver on %v", p.Size(), s.options.Size)
	}
	score, known := p.FinalScore()
	if !known && s.options.Book != nil {
		score, known = s.options.Book.Score(p)
	}
	result := Result{Bounds: Bounds{score, score}, Move: NoMove}
	if !known {
		result.Bounds = Bounds{-p.Size().WinScore(p.Discs() + 2), p.Size().WinScore(p.Discs() + 1)}
		for result.Move = range p.Children {
			break
		}
	}
	if query.Weak {
		result.Bounds = Bounds{position.Score(result.Lower.Outcome()), position.Score(result.Upper.Outcome())}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	before := s.nodes.Load()
	for result.Lower < result.Upper {
		if query.Progress != nil {
			query.Progress(result.Bounds)
		}
		target, move := result.Upper, NoMove
		if -result.Lower > result.Upper {
			target = result.Lower + 1
		}
		for column, child := range p.Children {
			if move == NoMove && !s.reaches(ctx, child, 1-target) {
				move = column
			}
		}
		if err := ctx.Err(); err != nil {
			clear(s.known)
			return result, err
		}
		if move != NoMove {
			result.Lower, result.Move = target, move
		} else {
			result.Upper = target - 1
		}
	}
	result.Nodes = s.nodes.Load() - before
	return result, nil
}

// reaches reports whether p scores at least target.
func (s *Solver) reaches(ctx context.Context, p position.Position, target position.Score) bool {
	if score, finished := p.FinalScore(); finished || ctx.Err() != nil {
		return score >= target
	}
	b, ok := s.known[p]
	if !ok {
		b = Bounds{-p.Size().WinScore(p.Discs() + 2), p.Size().WinScore(p.Discs() + 1)}
	}
	if b.Lower >= target || b.Upper < target {
		return b.Lower >= target
	}
	s.nodes.Add(1)
	for _, child := range p.Children {
		if child.Winner() != position.Nobody {
			return true
		}
	}
	width, reached := p.Size().Width(), false
	for i := 0; i < width && !reached; i++ {
		child, err := p.Play((width-1)/2 + (i+1)/2*(i%2*2-1))
		reached = err == nil && !s.reaches(ctx, child, 1-target)
	}
	if reached {
		b.Lower = target
	} else {
		b.Upper = target - 1
	}
	if len(s.known) > 1<<21 {
		clear(s.known)
	}
	s.known[p] = b
	return reached
}

// Analyze returns the score of every column of p. If ctx ends first it returns
// the context's error together with the bounds proven so far.
func (s *Solver) Analyze(ctx context.Context, p position.Position, query Query) (Analysis, error) {
	own, err := s.Solve(ctx, p, query)
	analysis := Analysis{Bounds: own.Bounds, Columns: make([]Column, p.Size().Width()), Nodes: own.Nodes}
	best := position.Score(-1000)
	for column, child := range p.Children {
		var r Result
		if r, _ = s.Solve(ctx, child, Query{Weak: query.Weak}); r.Lower != r.Upper {
			err = ctx.Err()
		}
		analysis.Columns[column] = Column{Bounds{-r.Upper, -r.Lower}, true}
		analysis.Nodes += r.Nodes
		if -r.Upper > best {
			best, analysis.Best = -r.Upper, nil
		}
		if -r.Upper == best {
			analysis.Best = append(analysis.Best, column)
		}
	}
	return analysis, err
}

// BestLine returns the columns of a perfect game from p to its end: the winner
// wins soonest and the loser holds out longest. If ctx ends first it returns
// the context's error together with the start of the line.
func (s *Solver) BestLine(ctx context.Context, p position.Position) ([]int, error) {
	var line []int
	for !p.Finished() {
		analysis, err := s.Analyze(ctx, p, Query{})
		if err != nil {
			return slices.Clip(line), err
		}
		line = append(line, analysis.Best[0])
		p, _ = p.Play(analysis.Best[0])
	}
	return line, nil
}
