package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
)

// Search is how a suite was solved with one table, over several hash seeds.
type Search struct {
	// Setup has the table's size, entries and layout.
	solver.Setup
	Positions, Seeds int
	// Nodes and Seconds are for the whole suite.
	Nodes, Seconds Interval
	// HitRate is the share of probes that found their key, and Fill the mean share of
	// the entries in use when a position is solved. Both run from 0 to 1.
	HitRate, Fill float64
	// Evictions is how many entries were lost for want of room, as the mean for the whole suite.
	Evictions float64
}

// NodesPerSecond returns the mean nodes over the mean time.
func (s *Search) NodesPerSecond() float64 { return s.Nodes.Mean / s.Seconds.Mean }

// EntriesPerMiB returns how many positions a MiB of such a table holds.
func (s *Search) EntriesPerMiB() float64 {
	return float64(s.TableEntries) / float64(s.TableBytes) * (1 << 20)
}

// searcher solves one suite with each table of a comparison.
type searcher struct {
	Config
	suite     bench.Suite
	positions []position.Position
	// done counts the searches of the suite so far, out of total.
	done, total int
}

func searchAll(ctx context.Context, config Config, keyRows []Row) (all []Row, err error) {
	s := &searcher{Config: config, suite: *config.Search}
	s.positions, err = s.suite.Positions()
	if err != nil {
		return nil, err
	}
	tables := s.tableRows(keyRows)
	if err := s.findScores(ctx, tables); err != nil {
		return nil, err
	}
	for _, row := range tables {
		if row.Missing == nil {
			s.total += len(s.Memories) * s.Seeds * s.Runs
		}
	}

	for _, memory := range s.Memories {
		rows := slices.Clone(tables)
		for i := range rows {
			rows[i].Memory = memory
		}
		if err := s.searchInTurns(ctx, rows); err != nil {
			return all, err
		}
		all = append(all, rows...)
		if err := s.MemoryDone(rows); err != nil {
			return all, err
		}
	}
	return all, nil
}

// tableRows returns a row for each key and policy. An encoding that cannot key the
// table keeps its one row.
func (s *searcher) tableRows(keyRows []Row) (rows []Row) {
	withEachPolicy := func(row Row) {
		for _, policy := range s.Policies {
			row.Policy = policy
			rows = append(rows, row)
		}
	}
	for _, row := range keyRows {
		if row.Missing != nil {
			rows = append(rows, row)
			continue
		}
		if row.Encoding == encoding.Default() {
			native := row
			native.Native = true
			withEachPolicy(native)
		}
		row.keyer, _ = row.codec.TableKeyer() // It has succeeded, or Missing would be set.
		withEachPolicy(row)
	}
	return rows
}

// searchInTurns gives each row its Search, or else says in Missing how far that got.
// The rows take turns, seed by seed, so that a busy moment of the machine widens the
// interval of every time and does not shift one of them.
func (s *searcher) searchInTurns(ctx context.Context, rows []Row) error {
	tallies := make([]tally, len(rows))
	seeds := rand.NewPCG(s.Seed, 0)
	for range s.Seeds {
		hashSeed := seeds.Uint64()
		for i := range rows {
			row, tally := &rows[i], &tallies[i]
			if row.Missing != nil {
				continue
			}
			err := s.searchWithSeed(ctx, *row, hashSeed, tally)
			if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
				row.Missing = fmt.Errorf("%w: %d of %d answers in %v", ErrUnfinished, tally.answers, s.Seeds*s.Runs*len(s.positions), s.Timeout)
			} else if err != nil {
				return fmt.Errorf("encoding %s: %w", row.Name(), err)
			}
		}
	}
	for i := range rows {
		if rows[i].Missing == nil {
			rows[i].Search = tallies[i].search(len(s.positions))
		}
	}
	return nil
}

// tally is what a row has measured so far.
type tally struct {
	setup solver.Setup
	// nodes and seconds have an element for each seed.
	nodes, seconds []float64
	// The rest are sums over the answers.
	answers         int
	stats           solver.Stats
	fill, evictions float64
	spent           time.Duration
}

func (t *tally) search(positions int) *Search {
	answers := float64(t.answers)
	return &Search{
		Setup: t.setup, Positions: positions, Seeds: len(t.nodes),
		Nodes: intervalOf(t.nodes), Seconds: intervalOf(t.seconds),
		HitRate: t.stats.HitRate(), Fill: t.fill / answers, Evictions: t.evictions / answers * float64(positions),
	}
}

// searchWithSeed makes all the runs of one row with one hash.
func (s *searcher) searchWithSeed(ctx context.Context, row Row, hashSeed uint64, t *tally) (err error) {
	engine, err := solver.New(solver.Options{
		Size: s.suite.Size, Threads: s.Threads, Kernel: s.Kernel,
		Memory: row.Memory, Keyer: row.keyer, Replace: row.Policy, HashSeed: hashSeed, SingleTable: true,
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, engine.Close()) }()
	ctx, cancel := s.limit(ctx, t.spent)
	defer cancel()

	nodesBefore := t.stats.Nodes
	var times []float64
	for range s.Runs {
		s.Progress(row, s.done, s.total)
		s.done++
		spentBefore := t.spent
		if err := s.solveSuite(ctx, engine, t); err != nil {
			return err
		}
		times = append(times, max(t.spent-spentBefore, time.Nanosecond).Seconds()) // A coarse clock may give 0.
	}
	t.setup = engine.Setup()
	t.nodes = append(t.nodes, float64(t.stats.Nodes-nodesBefore)/float64(s.Runs))
	t.seconds = append(t.seconds, bench.NewTiming(times).Seconds)
	return nil
}

// solveSuite solves each position from an empty table. No policy here ages its
// entries, so those of earlier positions would crowd a small table for good.
func (s *searcher) solveSuite(ctx context.Context, engine *solver.Solver, t *tally) error {
	runtime.GC() // now, so that it does not start under the clock
	scores := make([]position.Score, len(s.positions))
	for i, p := range s.positions {
		engine.Reset()
		began := time.Now()
		result, err := engine.Solve(ctx, p, solver.Query{Weak: s.Weak})
		t.spent += time.Since(began)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		scores[i] = result.Lower

		stats := engine.Stats()
		t.answers++
		t.stats.Nodes += stats.Nodes
		t.stats.Probes += stats.Probes
		t.stats.Hits += stats.Hits
		t.fill += engine.Fill()
		t.evictions += float64(engine.Evictions())
	}
	return s.suite.Check(scores, s.Weak)
}

// limit returns a context that ends with what is left of the timeout.
func (s *searcher) limit(ctx context.Context, spent time.Duration) (context.Context, context.CancelFunc) {
	if s.Timeout == 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, s.Timeout-spent)
}
