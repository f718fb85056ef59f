package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/internal/sysmem"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/solver"
)

// Config says how to measure a suite. The zero value makes one run of strong
// scores on one thread, with no book.
type Config struct {
	// Solver configures the solver, except that the size is the suite's and that
	// 0 threads means one.
	Solver solver.Options
	Weak   bool
	// Runs is how often the whole suite is solved. 0 means once.
	Runs int
	// Peer, if not nil, solves the suite too, after each of the solver's runs.
	Peer *Peer
	// Timeout, unless it is 0, limits each run of the solver and each of the peer.
	Timeout time.Duration
	// Progress, if not nil, is called for each answer of the solver or the peer,
	// from any goroutine and while the clock runs.
	Progress func()
}

// TimeoutError reports a run that [Config.Timeout] ended.
type TimeoutError struct {
	// Peer is set if the run was the peer's.
	Peer bool
	// Answers of the suite's Positions came within the Limit.
	Answers, Positions int
	Limit              time.Duration
}

func (e *TimeoutError) Error() string {
	return fmt.Sprintf("%s gave only %d of %d answers in %v", who(e.Peer), e.Answers, e.Positions, e.Limit)
}

// Settings returns the settings that [Run] would report, without solving anything.
func (c Config) Settings(suite Suite) (Settings, error) {
	r, err := newRunner(suite, c)
	if err != nil {
		return Settings{}, err
	}
	return r.settings(), r.solver.Close()
}

// Run times the suite. Each run starts with an empty table, keeps it between
// positions, and spreads them over the threads. Any wrong score ends it with a
// [*WrongAnswerError], and a run that takes too long with a [*TimeoutError].
func Run(ctx context.Context, suite Suite, config Config) (Report, error) {
	r, err := newRunner(suite, config)
	if err != nil {
		return Report{}, err
	}
	report, err := r.measure(ctx)
	if closeErr := r.solver.Close(); err == nil {
		err = closeErr
	}
	return report, err
}

// runner holds a suite and the solver that is timed on it.
type runner struct {
	Config
	suite     Suite
	positions []position.Position
	solver    *solver.Solver
}

func newRunner(suite Suite, config Config) (*runner, error) {
	positions, err := suite.Positions()
	if err != nil {
		return nil, err
	}
	config.Runs = cmp.Or(config.Runs, 1)
	if config.Runs < 0 {
		return nil, errors.New("the number of runs is negative")
	}
	if config.Progress == nil {
		config.Progress = func() {}
	}
	config.Solver.Size = suite.Size
	config.Solver.Threads = cmp.Or(config.Solver.Threads, 1)
	config.Solver.Memory = cmp.Or(config.Solver.Memory, solver.DefaultMemory)
	s, err := solver.New(config.Solver)
	return &runner{config, suite, positions, s}, err
}

func (r *runner) settings() Settings {
	setup := r.solver.Setup()
	return Settings{
		Suite:         r.suite.Name,
		Size:          r.suite.Size.String(),
		Positions:     len(r.positions),
		PositionsHash: hashPositions(r.positions),
		Encoding:      KeyerName(r.Solver.Keyer),
		Kernel:        setup.Kernel,
		MemoryBytes:   r.Solver.Memory,
		Threads:       setup.Threads,
		Weak:          r.Weak,
		Book:          r.Solver.Book != nil,
	}
}

// KeyerName names a [solver.Options.Keyer] by its encoding. The default encoding is
// "column" where the solver makes the keys itself, and "column-packed" as a keyer.
func KeyerName(keyer encoding.TableKeyer) string {
	registered, ok := keyer.(interface{ Encoding() *encoding.Encoding })
	switch {
	case keyer == nil:
		return encoding.Default().Name()
	case !ok:
		return fmt.Sprintf("%T", keyer)
	case registered.Encoding() == encoding.Default():
		return encoding.Default().Name() + "-packed"
	default:
		return registered.Encoding().Name()
	}
}

func (r *runner) measure(ctx context.Context) (Report, error) {
	checker := newChecker(r.suite, r.notation(), r.Weak)

	var runs []run
	var peerRuns []peerRun
	for range r.Runs {
		own, err := r.runOnce(ctx)
		if err == nil {
			err = checker.check(own.scores, false)
		}
		if err != nil {
			return Report{}, err
		}
		runs = append(runs, own)
		if r.Peer == nil {
			continue
		}
		theirs, err := r.runPeer(ctx, checker)
		if err != nil {
			return Report{}, err
		}
		peerRuns = append(peerRuns, theirs)
	}
	report := r.report(runs)
	if r.Peer != nil {
		report.Peer = r.Peer.report(peerRuns, report.Seconds)
	}
	return report, nil
}

// notation is how positions are written, for the peer and in errors.
func (r *runner) notation() notation.Options {
	return notation.Options{Size: r.suite.Size, ZeroBased: r.Peer != nil && r.Peer.ZeroBased}
}

// run is one pass of the solver over the suite.
type run struct {
	scores  []position.Score
	seconds float64
	stats   solver.Stats
}

func (r *runner) runOnce(ctx context.Context) (run, error) {
	r.solver.Reset()
	runtime.GC() // now, so that it does not start under the clock
	scores := make([]position.Score, len(r.positions))
	var taken, answered atomic.Int64
	limited, cancel := ctx, func() {}
	if r.Timeout > 0 {
		limited, cancel = context.WithTimeout(ctx, r.Timeout)
	}
	defer cancel()
	group, limited := errgroup.WithContext(limited)

	began := time.Now()
	for range r.solver.Setup().Threads {
		group.Go(func() error {
			for i := int(taken.Add(1)) - 1; i < len(scores); i = int(taken.Add(1)) - 1 {
				result, err := r.solver.Solve(limited, r.positions[i], solver.Query{Weak: r.Weak})
				if err := cmp.Or(err, limited.Err()); err != nil {
					return err
				}
				scores[i] = result.Lower
				answered.Add(1)
				r.Progress()
			}
			return nil
		})
	}
	err := group.Wait()
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		err = &TimeoutError{Answers: int(answered.Load()), Positions: len(scores), Limit: r.Timeout}
	}
	return run{scores, seconds(time.Since(began)), r.solver.Stats()}, err
}

// seconds is never 0, even where the clock is coarse, so that rates are finite.
func seconds(elapsed time.Duration) float64 { return max(elapsed, time.Nanosecond).Seconds() }

func (r *runner) report(runs []run) Report {
	var times []float64
	var nodes []uint64
	var total solver.Stats
	for _, run := range runs {
		times, nodes = append(times, run.seconds), append(nodes, run.stats.Nodes)
		total.Probes += run.stats.Probes
		total.Hits += run.stats.Hits
	}
	setup := r.solver.Setup()
	report := Report{
		Version:         reportVersion,
		Settings:        r.settings(),
		Timing:          NewTiming(times),
		Nodes:           median(nodes),
		RunNodes:        nodes,
		HitRate:         total.HitRate(),
		Layout:          setup.Layout,
		TableBytes:      setup.TableBytes,
		TableEntries:    setup.TableEntries,
		MergesDeadDiscs: setup.MergesDeadDiscs,
		PeakRSSBytes:    sysmem.PeakRSS(),
		Machine:         ThisMachine(),
	}
	report.NodesPerSecond = float64(report.Nodes) / report.Seconds
	return report
}
