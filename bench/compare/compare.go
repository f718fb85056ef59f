// Package compare measures what each position encoding costs and buys: the
// length of its keys, the time to make and read them, and how the same search
// fares when they key a table of some size and replacement policy.
package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/ttable"
)

// The defaults of a [Config].
const (
	// DefaultMemory is so little that a search overflows it, which is where keys differ.
	DefaultMemory = solver.TinyMemory
	DefaultSeeds  = 5
)

// Config says what to compare.
type Config struct {
	// Encodings are the ones to compare. Nil means all that are built in.
	Encodings []*encoding.Encoding
	// Keys has the positions whose keys are measured, such as a [Sample].
	Keys bench.Suite
	// Search has the positions that are solved with each table, on the same
	// board. If it is nil, only the keys are measured.
	Search *bench.Suite

	// Memories are the sizes of table, in bytes. Nil means [DefaultMemory].
	Memories []int64
	// Policies are the replacement policies. Nil means the solver's own.
	Policies []ttable.Replacement
	// Seeds is how many hashes each table is tried with, and 0 means [DefaultSeeds].
	// Seed picks them.
	Seeds int
	Seed  uint64
	// Runs is how often each hash is timed, for the median. 0 means once.
	Runs int
	// Threads and Kernel are as in [solver.Options], except that 0 threads means one.
	Threads int
	Kernel  string
	Weak    bool
	// Timeout, unless it is 0, limits the search of each row, over all its seeds and
	// runs. It also limits the search for the scores that Search lacks.
	Timeout time.Duration

	// Progress, if not nil, is called as each search of the suite begins, with how
	// many of all the searches came before it.
	Progress func(row Row, done, total int)
	// KeysDone, if not nil, gets a row for each encoding before any search, and
	// MemoryDone the rows of each size in turn. An error from either ends the comparison.
	KeysDone, MemoryDone func([]Row) error
}

// SweepMemories returns sizes from where the built-in suite overflows a table many
// times over to where it hardly does.
func SweepMemories() []int64 {
	return []int64{4 << 10, 8 << 10, 16 << 10, 64 << 10, 256 << 10, 1 << 20}
}

// SweepEncodings returns exact encodings whose keys span the range of lengths.
// Another key of the same length gives a table as many entries.
func SweepEncodings() []*encoding.Encoding {
	return slices.DeleteFunc(encoding.All(), func(e *encoding.Encoding) bool {
		return !slices.Contains([]string{"twobit", "ternary-board", "column", "folded"}, e.Name())
	})
}

// ErrUnfinished is in the [Row.Missing] of a search that [Config.Timeout] ended.
var ErrUnfinished = errors.New("unfinished")

// Row is what was measured of one encoding in one table.
type Row struct {
	Encoding *encoding.Encoding
	// Native marks the solver's own table, whose keys come straight from its kernel.
	// The default encoding has such a row, and then one like those of the others.
	Native bool
	// Memory and Policy describe the table. Memory is 0 if no search was asked for.
	Memory int64
	Policy ttable.Replacement

	// Keys is nil if the encoding does not fit the board, or a key its limit.
	Keys *Keys
	// Search is nil if none was asked for, or for the reason in Missing.
	Search *Search
	// Missing is why the encoding does not fit the board, cannot key the table or
	// did not finish its search.
	Missing error

	codec *encoding.Codec
	keyer encoding.TableKeyer // nil if the row is native, or has no table
}

// Name tells the default encoding's two rows apart, as [bench.Settings] does.
func (r Row) Name() string {
	if r.keyer == nil {
		return r.Encoding.Name()
	}
	return bench.KeyerName(r.keyer)
}

// Unfinished reports whether [Config.Timeout] ended the row's search.
func (r Row) Unfinished() bool { return errors.Is(r.Missing, ErrUnfinished) }

// Run measures the keys of every encoding, and then searches with each table, the
// smallest first. A key that two positions share or that does not decode is a
// [*KeyError], and a wrong score is a [*bench.WrongAnswerError]. With an error it
// returns the rows of the sizes that were finished.
func Run(ctx context.Context, config Config) ([]Row, error) {
	config, err := config.resolved()
	if err != nil {
		return nil, err
	}
	keyRows, err := measureAllKeys(ctx, config.Encodings, config.Keys)
	if err == nil {
		err = config.KeysDone(keyRows)
	}
	if err != nil {
		return nil, err
	}
	if config.Search == nil {
		return keyRows, config.MemoryDone(keyRows)
	}
	rows, err := searchAll(ctx, config, keyRows)
	if err != nil {
		err = cmp.Or(ctx.Err(), err)
	}
	return rows, err
}

// resolved returns the config with defaults filled in, or what is wrong with it.
func (c Config) resolved() (Config, error) {
	if c.Encodings == nil {
		c.Encodings = encoding.All()
	}
	c.Memories = slices.Compact(slices.Sorted(slices.Values(c.Memories)))
	if len(c.Memories) == 0 {
		c.Memories = []int64{DefaultMemory}
	}
	if len(c.Policies) == 0 {
		c.Policies = []ttable.Replacement{ttable.ReplaceWork}
	}
	c.Seeds, c.Runs, c.Threads = cmp.Or(c.Seeds, DefaultSeeds), cmp.Or(c.Runs, 1), cmp.Or(c.Threads, 1)
	if c.Progress == nil {
		c.Progress = func(Row, int, int) {}
	}
	ignore := func([]Row) error { return nil }
	if c.KeysDone == nil {
		c.KeysDone = ignore
	}
	if c.MemoryDone == nil {
		c.MemoryDone = ignore
	}

	switch {
	case c.Seeds < 0 || c.Runs < 0:
		return c, errors.New("the number of seeds or of runs is negative")
	case c.Search != nil && c.Keys.Size != c.Search.Size:
		return c, fmt.Errorf("the keys are on a %v board and the search on %v", c.Keys.Size, c.Search.Size)
	}
	return c, nil
}

func measureAllKeys(ctx context.Context, encodings []*encoding.Encoding, suite bench.Suite) ([]Row, error) {
	rows := make([]Row, len(encodings))
	for i, e := range encodings {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		row, err := keyRow(e, suite)
		if err != nil {
			return nil, fmt.Errorf("encoding %s: %w", e.Name(), err)
		}
		rows[i] = row
	}
	return rows, nil
}

func keyRow(e *encoding.Encoding, suite bench.Suite) (Row, error) {
	row := Row{Encoding: e}
	row.codec, row.Missing = e.Bind(suite.Size)
	if row.codec == nil {
		return row, nil
	}
	keys, err := measureKeys(row.codec, suite)
	if errors.Is(err, encoding.ErrGameTooLong) {
		row.Missing = err
		return row, nil
	}
	row.Keys = keys
	_, row.Missing = row.codec.TableKeyer()
	return row, err
}
