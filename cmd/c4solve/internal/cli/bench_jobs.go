package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/position"
)

// benchJob is a suite and how to measure it.
type benchJob struct {
	suite  bench.Suite
	config bench.Config
}

// jobs returns all that is to be measured, so that any bad setting is refused before
// the first job starts.
func (c *benchCommand) jobs(ctx context.Context, a *app) ([]benchJob, error) {
	if err := c.gate.readBaseline(); err != nil {
		return nil, err
	}
	suites, err := c.loadSuites(ctx, a)
	if err != nil {
		return nil, err
	}
	jobs := make([]benchJob, len(suites))
	for i, suite := range suites {
		config, err := c.configFor(a, suite)
		if err != nil {
			return nil, err
		}
		jobs[i] = benchJob{suite, config}
	}
	return jobs, c.gate.match(a, jobs)
}

// loadSuites returns the suites that the flags choose, or else the baseline's.
func (c *benchCommand) loadSuites(ctx context.Context, a *app) ([]bench.Suite, error) {
	flags := c.suites
	if c.gate.file == "" || flags.given("suite") {
		return flags.load(ctx, a)
	}
	if flags.given("input") {
		if size, err := c.gate.SizeOf(filepath.Base(flags.file)); err == nil && !flags.given("size") {
			flags.size = size
		}
		return flags.load(ctx, a)
	}

	finder := bench.SuiteFinder{Folders: []string{filepath.Dir(c.gate.file), "."}}
	if flags.given("size") {
		finder.Size = &c.suites.size
	}
	finder.Read = func(path string, size position.Size) (bench.Suite, error) {
		for name, output := range map[string]string{"--cpuprofile": c.cpuProfile, "--save": c.save} {
			if sameFile(path, output) {
				return bench.Suite{}, fmt.Errorf("%s would overwrite its suite, %s: choose another name", name, path)
			}
		}
		flags.file, flags.size = path, size
		return flags.readInput(ctx, a)
	}
	suites, err := c.gate.Suites(ctx, finder)
	return suites, c.gate.aboutBaseline(err)
}

// configFor returns the settings that the flags give, with the rest from the baseline.
func (c *benchCommand) configFor(a *app, suite bench.Suite) (config bench.Config, err error) {
	search, given := c.search, c.suites.given
	choices := c.gate.Follow(suite.Name, bench.Choices{
		Runs: c.suites.runs, Threads: search.threads, Memory: search.memory, Weak: search.weak,
		Book: c.builtinBook || search.book != "", Encoding: search.encoding, Kernel: search.kernel,
	}, func(setting string) bool {
		return given(setting) || setting == "book" && (given("no-book") || given("builtin-book"))
	})
	search.threads, search.memory, search.encoding, search.kernel = choices.Threads, choices.Memory, choices.Encoding, choices.Kernel
	search.noBook = search.noBook || !choices.Book
	if choices.Book && !c.builtinBook && search.book == "" {
		a.notef("%s: the baseline used a book, so this run uses the built-in one: see --book", suite.Name)
	}

	config = bench.Config{Weak: choices.Weak, Runs: choices.Runs, Timeout: search.timeout}
	config.Solver, err = search.options(a, suite.Size)
	if err != nil {
		return config, err
	}
	if choices.Book && config.Solver.Book == nil {
		return config, fmt.Errorf("there is no built-in book for the %v board", suite.Size)
	}
	if c.peer.Command != "" {
		c.peer.ZeroBased, config.Peer = c.suites.zeroBased, &c.peer
	}
	if unscored := suite.Unscored(config.Weak); unscored > 0 {
		a.warnf("the input has no score for %s, so the runs are only checked to agree", render.Count(unscored, "position"))
	}
	return config, nil
}

func (j benchJob) measure(ctx context.Context, a *app) (bench.Report, error) {
	answers := int64(j.config.Runs) * int64(len(j.suite.Cases))
	if j.config.Peer != nil {
		answers *= 2
	}
	task := a.progress.Start(render.Escape(j.suite.Name), answers)
	defer task.Stop()
	j.config.Progress = func() { task.Add(1) }

	report, err := bench.Run(ctx, j.suite, j.config)
	if _, timedOut := errors.AsType[*bench.TimeoutError](err); timedOut {
		return report, leftOpen("%s: %w: see --timeout", j.suite.Name, err)
	}
	if report.Peer != nil && !report.Peer.StartupExcluded {
		a.warnf("the peer gave no answer within %v, so its clock started then: if it takes longer to start, raise --peer-wait", j.config.Peer.Wait)
	}
	return report, failIfWrong(err)
}
