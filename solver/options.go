package solver

import (
	"cmp"
	"fmt"
	"runtime"

	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver/internal/kernel"
	"github.com/c4solve/c4solve/ttable"
)

// Amounts of [Options.Memory], in bytes.
const (
	// TinyMemory is the least that a solver accepts. So little is for studying
	// tables: answers stay exact, but take many more nodes.
	TinyMemory = 4 << 10
	// MinMemory is the least that suits real work.
	MinMemory     = 1 << 20
	DefaultMemory = 256 << 20
)

// maxThreads keeps a mistyped count from eating the memory that tables should have.
const maxThreads = 1024

// Options configure a [Solver]. The zero value solves 7x6 with every core.
type Options struct {
	// Size is the board of every position given to the solver.
	Size position.Size
	// Memory is the most that all tables together may take, in bytes. Pages are
	// touched only as the search needs them. 0 means [DefaultMemory].
	Memory int64
	// Threads is the most threads that search at once. 0 means GOMAXPROCS.
	Threads int
	// Keyer keys the tables, which are then packed at the width of its keys. Nil
	// means the search's own keys, which merge more positions near the leaves.
	Keyer encoding.TableKeyer
	// Kernel is one of [Kernels]. "" and "auto" mean the fastest.
	Kernel string
	// Book, if not nil, is asked before any search.
	Book Book

	// HashSeed picks the hash of the main table, and of all tables with a Keyer. It
	// changes which entries are evicted, and so the node count, but never a score.
	HashSeed uint64
	// Replace is the replacement policy of the main table.
	Replace ttable.Replacement
	// SingleTable gives all the memory to the main table, stores every node there
	// from the start, and counts its evictions. That is slower than giving each
	// thread a small table too, but then Memory, Keyer and Replace describe all
	// that the search stores, as they would in a textbook alpha-beta.
	SingleTable bool
}

// Book knows the strong scores of some positions. It is safe for concurrent use.
type Book interface {
	// Score returns the score of p, and false if the book does not hold p.
	Score(p position.Position) (position.Score, bool)
}

// Kernels returns the kernels that this machine can run, fastest first.
func Kernels() []string { return kernel.Names() }

// resolved returns the options with defaults filled in, or what is wrong with them.
func (o Options) resolved() (Options, error) {
	o.Memory = cmp.Or(o.Memory, DefaultMemory)
	o.Threads = cmp.Or(o.Threads, min(runtime.GOMAXPROCS(0), maxThreads))
	if o.Kernel == "" || o.Kernel == "auto" {
		o.Kernel = kernel.Names()[0]
	}
	switch {
	case o.Memory < TinyMemory:
		return o, fmt.Errorf("memory of %d bytes is below the least, 4KiB; real work wants 1MiB or more", o.Memory)
	case o.Threads < 1 || o.Threads > maxThreads:
		return o, fmt.Errorf("threads run from 1 to %d, not %d", maxThreads, o.Threads)
	case o.Keyer != nil && o.Keyer.Size() != o.Size:
		return o, fmt.Errorf("the encoding is for a %v board and the solver for %v", o.Keyer.Size(), o.Size)
	}
	return o, nil
}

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
