package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/pprof"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/benchreport"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/record"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/internal/atomicfile"
)

type benchCommand struct {
	suites      suiteFlags
	search      solverFlags
	output      outputFlags
	gate        gateFlags
	peer        bench.Peer
	builtinBook bool
	list        bool
	cpuProfile  string
}

// benchJob is a suite and how to measure it.
type benchJob struct {
	suite  bench.Suite
	config bench.Config
}

func newBenchCommand(a *app) *cobra.Command {
	c := benchCommand{suites: suiteFlags{standard: "default", runs: 3}, search: solverFlags{threads: 1}}
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Time the solver, against a baseline or another solver",
		Long: `Time the solver on a built-in suite or on --input, and check every answer.

Each run starts with an empty table and keeps it between positions. No book is
used unless you ask for one. On one thread, node counts are the same for every
run, kernel and machine, so --baseline can gate on them even on a noisy runner.
The baseline also gives the suites and settings that you do not. A wrong answer
or a regression exits 1.`,
		Example: `  c4solve bench
  c4solve bench --suite quick --format json > baseline.json
  c4solve bench --baseline baseline.json
  c4solve bench --suite quick --runs 10 --format go
  c4solve bench --suite quick --peer 'c4solve solve --no-book --threads 1'`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if c.list {
				return listSuites(a, c.output.format(a))
			}
			if err := checkBenchFlags(cmd); err != nil {
				return err
			}
			return c.run(cmd.Context(), a)
		},
	}
	c.suites.add(cmd)
	c.search.add(cmd, withEngine|withEncoding|withBook|withWeak)
	c.output.add(cmd, benchreport.Go, benchreport.GitHub)
	c.gate.add(cmd)
	flags := cmd.Flags()
	flags.Lookup("book").Usage = "use the opening book in `FILE`"
	flags.Lookup("no-book").Usage += " (the default)"
	flags.BoolVar(&c.builtinBook, "builtin-book", false, "use the built-in opening book")
	flags.BoolVar(&c.list, "list", false, "list the built-in suites")
	flags.StringVar(&c.cpuProfile, "cpuprofile", "", "write a CPU profile to `FILE`, for go tool pprof")
	flags.StringVar(&c.peer.Command, "peer", "", "also time a shell `COMMAND` that answers MOVES with MOVES SCORE")
	flags.DurationVar(&c.peer.Wait, "peer-wait", bench.DefaultPeerWait, "longest `TIME` that the peer gets to start, off its clock")
	return cmd
}

// checkBenchFlags refuses flags that would silently do nothing. An empty value is
// most likely an unset shell variable, which must not switch a gate off.
func checkBenchFlags(cmd *cobra.Command) error {
	flags := cmd.Flags()
	for _, name := range []string{"baseline", "peer", "cpuprofile"} {
		if flag := flags.Lookup(name); flag.Changed && flag.Value.String() == "" {
			return fmt.Errorf("--%s is empty", name)
		}
	}
	for _, pair := range [][2]string{{"node-threshold", "baseline"}, {"time-threshold", "baseline"}, {"peer-wait", "peer"}} {
		if flags.Changed(pair[0]) && !flags.Changed(pair[1]) {
			return fmt.Errorf("--%s needs --%s", pair[0], pair[1])
		}
	}
	if wait, _ := flags.GetDuration("peer-wait"); wait <= 0 {
		return errors.New("--peer-wait must be above 0")
	}
	if flags.Changed("builtin-book") && (flags.Changed("book") || flags.Changed("no-book")) {
		return errors.New("--builtin-book contradicts --book and --no-book")
	}
	return nil
}

func (c *benchCommand) run(ctx context.Context, a *app) error {
	if err := c.gate.read(); err != nil {
		return err
	}
	jobs, err := c.plan(ctx, a)
	if err != nil {
		return err
	}
	if err := c.gate.match(a, jobs); err != nil {
		return err
	}
	var reports []bench.Report
	err = withCPUProfile(c.cpuProfile, func() error {
		for _, job := range jobs {
			report, err := job.measure(ctx, a)
			if err != nil {
				return err
			}
			reports = append(reports, report)
		}
		return nil
	})
	// Suites that finished are reported even if a later one did not.
	writeErr := benchreport.Write(a.out, c.output.format(a), a.style, reports)
	c.gate.check(a, reports)
	return cmp.Or(err, writeErr)
}

// plan returns the jobs, so that any bad setting is refused before the first starts.
func (c *benchCommand) plan(ctx context.Context, a *app) ([]benchJob, error) {
	suites, err := c.loadSuites(ctx, a)
	if err != nil {
		return nil, err
	}
	jobs := make([]benchJob, len(suites))
	for i, suite := range suites {
		settled := c
		if c.gate.file != "" {
			settled = c.following(c.recordOf(suite.Name))
		}
		if settled.builtinBook != c.builtinBook {
			a.notef("%s: the baseline used a book, so this run uses the built-in one: see --book", suite.Name)
		}
		if jobs[i], err = settled.job(a, suite); err != nil {
			return nil, err
		}
	}
	return jobs, nil
}

func (c *benchCommand) job(a *app, suite bench.Suite) (job benchJob, err error) {
	if c.search.book == "" && !c.builtinBook {
		c.search.noBook = true
	}
	config := bench.Config{Weak: c.search.weak, Runs: c.suites.runs}
	if config.Solver, err = c.search.options(a, suite.Size); err != nil {
		return job, err
	}
	if c.builtinBook && config.Solver.Book == nil {
		return job, fmt.Errorf("there is no built-in book for the %v board", suite.Size)
	}
	if c.peer.Command != "" {
		c.peer.ZeroBased, config.Peer = c.suites.zeroBased, &c.peer
	}
	if unscored := suite.Unscored(config.Weak); unscored > 0 {
		a.warnf("the input has no score for %s, so the runs are only checked to agree", render.Count(unscored, "position"))
	}
	return benchJob{suite, config}, nil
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
	if report.Peer != nil && !report.Peer.StartupExcluded {
		a.warnf("the peer gave no answer within %v, so its clock started then: if it takes longer to start, raise --peer-wait", j.config.Peer.Wait)
	}
	return report, failIfWrong(err)
}

// withCPUProfile runs work and, unless path is empty, saves a profile of it. The
// profile of work that failed or was interrupted is saved too.
func withCPUProfile(path string, work func() error) error {
	if path == "" {
		return work()
	}
	var workErr error
	err := atomicfile.Write(path, func(w io.Writer) error {
		if err := pprof.StartCPUProfile(w); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
		workErr = work()
		return nil
	})
	return cmp.Or(err, workErr)
}

func listSuites(a *app, format record.Format) error {
	out := record.NewWriter(a.out, format)
	for _, name := range bench.SuiteNames() {
		suite, err := bench.LoadSuite(name)
		if err != nil {
			return err
		}
		if format == record.Text {
			_, err = fmt.Fprintf(a.out, "%s: %s on %v\n  %s\n",
				a.style.Paint(render.Bold, name), render.Count(len(suite.Cases), "position"), suite.Size, suite.Command)
		} else {
			err = out.Write(record.F("suite", name), record.F("size", suite.Size.String()),
				record.F("positions", len(suite.Cases)), record.F("command", suite.Command))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
