package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/pprof"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/benchreport"
	"github.com/c4solve/c4solve/internal/atomicfile"
)

type benchCommand struct {
	suites           suiteFlags
	search           solverFlags
	output           outputFlags
	gate             gateFlags
	peer             bench.Peer
	builtinBook      bool
	list             bool
	save, cpuProfile string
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
or a regression exits 1, and a run that --timeout ends exits 3.`,
		Example: `  c4solve bench
  c4solve bench --suite quick --save baseline.json
  c4solve bench --baseline baseline.json
  c4solve bench --suite quick --runs 10 --format go
  c4solve bench --suite quick --peer 'c4solve solve --no-book --threads 1'`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if c.list {
				return listSuites(c.output.open(a))
			}
			if err := checkBenchFlags(cmd); err != nil {
				return err
			}
			return c.run(cmd.Context(), a)
		},
	}
	c.suites.add(cmd)
	c.search.add(cmd, withEngine|withEncoding|withBook|withWeak|withTimeout)
	c.output.add(cmd, benchreport.Go, benchreport.GitHub)
	c.gate.add(cmd)
	flags := cmd.Flags()
	flags.Lookup("book").Usage = "use the opening book in `FILE`"
	flags.Lookup("no-book").Usage += " (the default)"
	flags.Lookup("timeout").Usage = "time limit for each run of the solver or the peer, such as 5m"
	flags.BoolVar(&c.builtinBook, "builtin-book", false, "use the built-in opening book")
	flags.BoolVar(&c.list, "list", false, "list the built-in suites")
	flags.StringVar(&c.cpuProfile, "cpuprofile", "", "write a CPU profile to `FILE`, for go tool pprof")
	flags.StringVar(&c.save, "save", "", "write the figures to `FILE` as a baseline, if the run passes")
	flags.Var(&parsedFlag[string]{&c.peer.Command, "COMMAND", "", c.parsePeer}, "peer", "also time a shell command that answers MOVES with MOVES SCORE")
	flags.DurationVar(&c.peer.Wait, "peer-wait", bench.DefaultPeerWait, "longest `TIME` that the peer gets to start, which is not timed")
	return cmd
}

func (c *benchCommand) parsePeer(command string) (string, error) {
	if c.suites.given("peer") {
		return "", errors.New("bench takes one peer: run it once for each")
	}
	return command, nil
}

// checkBenchFlags refuses flags that would silently do nothing. An empty value is
// most likely an unset shell variable, which must not switch a gate off.
func checkBenchFlags(cmd *cobra.Command) error {
	flags := cmd.Flags()
	for _, name := range []string{"baseline", "peer", "save", "cpuprofile"} {
		if flag := flags.Lookup(name); flag.Changed && flag.Value.String() == "" {
			return fmt.Errorf("--%s is empty", name)
		}
	}
	for _, pair := range [][2]string{{"node-threshold", "baseline"}, {"time-threshold", "baseline"}, {"peer-wait", "peer"}, {"min-peer-ratio", "peer"}} {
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
	jobs, err := c.jobs(ctx, a)
	if err != nil {
		return err
	}
	var saved *atomicfile.File
	if c.save != "" {
		saved, err = atomicfile.Create(c.save)
		if err != nil {
			return err
		}
		defer saved.Discard()
	}

	// Suites that finished are reported even if a later one did not.
	reports, err := c.measureWithProfile(ctx, a, jobs)
	err = cmp.Or(err, benchreport.Print(c.output.open(a), reports))
	passed := c.gate.check(a, reports)
	if err != nil || !passed || saved == nil {
		return err
	}
	if err := benchreport.Print(report.Output{Writer: saved, Format: report.JSON}, reports); err != nil {
		return err
	}
	return saved.Commit()
}

func (c *benchCommand) measureWithProfile(ctx context.Context, a *app, jobs []benchJob) ([]bench.Report, error) {
	if c.cpuProfile == "" {
		return measureAll(ctx, a, jobs)
	}
	profile, err := atomicfile.Create(c.cpuProfile)
	if err != nil {
		return nil, err
	}
	defer profile.Discard()
	if err := pprof.StartCPUProfile(profile); err != nil {
		return nil, err
	}
	reports, err := measureAll(ctx, a, jobs)
	pprof.StopCPUProfile()
	if err != nil {
		return reports, err
	}
	return reports, profile.Commit()
}

func measureAll(ctx context.Context, a *app, jobs []benchJob) (reports []bench.Report, err error) {
	for _, job := range jobs {
		measured, err := job.measure(ctx, a)
		if err != nil {
			return reports, err
		}
		reports = append(reports, measured)
	}
	return reports, nil
}

func listSuites(output report.Output) error {
	var suites []bench.Suite
	for _, name := range bench.SuiteNames() {
		suite, err := bench.LoadSuite(name)
		if err != nil {
			return err
		}
		suites = append(suites, suite)
	}
	return benchreport.PrintSuites(output, suites)
}
