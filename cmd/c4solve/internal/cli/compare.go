package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/bench/compare"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/comparereport"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/encoding/bitpack"
	"github.com/c4solve/c4solve/encoding/tictactoe"
	"github.com/c4solve/c4solve/internal/atomicfile"
	"github.com/c4solve/c4solve/internal/sysmem"
)

type compareCommand struct {
	suites    suiteFlags
	search    solverFlags
	tables    tableFlags
	output    outputFlags
	game      gameName
	encodings []string
	noSearch  bool
	svg       string
	// own are the encodings of another program, which follow the built-in ones.
	own []*encoding.Encoding
}

// CompareMain runs compare as this process, with more encodings, and returns its exit code.
func CompareMain(own []*encoding.Encoding) int {
	command := func(a *app) *cobra.Command { return newCompareCommandWith(a, own) }
	return runAsProcess(append([]string{"compare"}, os.Args[1:]...), []newCommand{command})
}

func newCompareCommand(a *app) *cobra.Command { return newCompareCommandWith(a, nil) }

func newCompareCommandWith(a *app, own []*encoding.Encoding) *cobra.Command {
	c := compareCommand{
		own:    own,
		suites: suiteFlags{standard: "tables", runs: 1},
		search: solverFlags{threads: 1},
		game:   connectFourGame,
	}
	cmd := &cobra.Command{
		Use:   "compare",
		Short: "Measure what each encoding costs and buys",
		Long: `Measure each encoding: the length of its keys, the time to make and read them,
and how the same search fares when they key a table that it overflows. --sweep
instead charts the nodes and time of that search against the table's memory.

The hash changes a search by luck, so each table is tried with several, and rows
are ranked only where their 95% intervals lie apart.

Keys are measured over a built-in sample and the search runs on a built-in suite.
--input replaces both. Every key and answer is checked, and a wrong one exits 1.
A row that --timeout leaves unfinished is marked, and exits 3.`,
		Example: `  c4solve compare
  c4solve compare --sweep --svg sweep.svg
  c4solve compare -e twobit,folded --memory 4KiB,64KiB --seeds 10
  c4solve compare -e column --replace work,always,depth,two-tier
  c4solve compare --size 9x7 --no-search
  c4solve compare --game tictactoe`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if c.game == connectFourGame {
				return c.run(cmd.Context(), a)
			}
			return c.runTicTacToe(a, cmd.Flags())
		},
	}
	c.suites.add(cmd)
	c.search.add(cmd, withThreads|withKernel|withWeak|withTimeout)
	c.tables.add(cmd)
	c.output.add(cmd)
	addChoice(cmd, &c.game, "game", "game", connectFourGame, ticTacToeGame)
	flags := cmd.Flags()
	flags.Lookup("runs").Usage = "times to time each hash seed, for the median"
	flags.Lookup("timeout").Usage = "time limit for the search of each row, such as 2s"
	flags.StringSliceVarP(&c.encodings, "encoding", "e", nil, "compare only these `NAMES`, with commas between")
	flags.BoolVar(&c.noSearch, "no-search", false, "measure only the keys")
	flags.StringVar(&c.svg, "svg", "", "also draw the charts in `FILE`")
	return cmd
}

// lookUpAll returns what each name stands for, once, or all if there are no names.
func lookUpAll[T comparable](names []string, all []T, lookUp func(string) (T, error)) (chosen []T, err error) {
	if len(names) == 0 {
		return all, nil
	}
	for _, name := range names {
		item, err := lookUp(name)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(chosen, item) {
			chosen = append(chosen, item)
		}
	}
	return chosen, nil
}

func (c *compareCommand) lookUp(name string) (*encoding.Encoding, error) {
	e, err := encoding.Lookup(name)
	for _, own := range c.own {
		if strings.EqualFold(own.Name(), name) {
			return own, nil
		}
		if err != nil {
			err = fmt.Errorf("%w, %s", err, own.Name())
		}
	}
	return e, err
}

func (c *compareCommand) run(ctx context.Context, a *app) error {
	config, err := c.request(ctx, a)
	if err != nil {
		return err
	}
	var picture *atomicfile.File
	if c.svg != "" {
		picture, err = atomicfile.Create(c.svg)
		if err != nil {
			return err
		}
		defer picture.Discard()
	}

	printer := comparereport.NewPrinter(c.output.open(a), comparereport.Options{
		Config: config, KeysFromInput: c.suites.file != "", Sweep: c.tables.isSweep(),
		Note: func(sentence string) { a.notef("%s", sentence) },
	})
	if err := runComparison(ctx, a, config, printer); err != nil || picture == nil {
		return err
	}
	if err := printer.WriteSVG(picture); err != nil {
		return err
	}
	return picture.Commit()
}

func (c *compareCommand) request(ctx context.Context, a *app) (compare.Config, error) {
	config := compare.Config{
		Memories: c.tables.sizes(), Policies: c.tables.policies, Seeds: c.tables.seeds, Seed: c.tables.seed,
		Runs: c.suites.runs, Threads: c.search.threads, Kernel: c.search.kernel, Weak: c.search.weak, Timeout: c.search.timeout,
	}
	builtIn := encoding.All()
	if c.tables.isSweep() {
		if c.noSearch {
			return config, errors.New("--no-search leaves nothing to sweep")
		}
		builtIn = compare.SweepEncodings()
	}
	c.search.memory = slices.Max(config.Memories)
	if _, err := c.search.memoryWithin(sysmem.Limit()); err != nil {
		return config, err
	}
	var err error
	config.Encodings, err = lookUpAll(c.encodings, append(builtIn, c.own...), c.lookUp)
	if err != nil {
		return config, err
	}
	config.Keys, config.Search, err = c.positions(ctx, a)
	return config, err
}

// positions returns those whose keys are measured, and those to search, if any.
func (c *compareCommand) positions(ctx context.Context, a *app) (keys bench.Suite, search *bench.Suite, err error) {
	if c.noSearch && len(c.suites.names) == 0 && !c.suites.given("input") {
		return compare.Sample(c.suites.size), nil, nil
	}
	suites, err := c.suites.load(ctx, a)
	if err != nil {
		return keys, nil, err
	}
	if len(suites) > 1 {
		return keys, nil, errors.New("compare takes one --suite")
	}
	keys = suites[0]
	if c.suites.file == "" {
		keys = compare.Sample(suites[0].Size)
	}
	if c.noSearch {
		return keys, nil, nil
	}
	return keys, &suites[0], nil
}

// runComparison prints each part as it is done.
func runComparison(ctx context.Context, a *app, config compare.Config, printer *comparereport.Printer) error {
	task := a.progress.Start("measuring the keys", 0)
	defer task.Stop()
	config.KeysDone = func(rows []compare.Row) error {
		task.Describe("finding the missing scores")
		return printer.Keys(rows)
	}
	config.Progress = func(row compare.Row, done, total int) {
		task.Describe(row.Name() + " in " + render.Bytes(row.Memory))
		task.Set(int64(done), int64(total))
	}
	config.MemoryDone = printer.Memory

	rows, err := compare.Run(ctx, config)
	task.Stop()
	err = cmp.Or(err, printer.End())
	unfinished := slices.DeleteFunc(slices.Clone(rows), func(row compare.Row) bool { return !row.Unfinished() })
	if len(unfinished) > 0 {
		a.reportError(leftOpen("--timeout left %s unfinished", render.Count(len(unfinished), "row")))
	}
	return failIfWrong(err)
}

func (c *compareCommand) runTicTacToe(a *app, flags *pflag.FlagSet) (err error) {
	flags.Visit(func(flag *pflag.Flag) {
		if !slices.Contains([]string{"game", "encoding", "format"}, flag.Name) {
			err = fmt.Errorf("--%s does not apply to --game tictactoe", flag.Name)
		}
	})
	if err != nil {
		return err
	}
	encodings, err := lookUpAll(c.encodings, tictactoe.All(), tictactoe.Lookup)
	if err != nil {
		return err
	}
	result := comparereport.TicTacToe{Prices: bitpack.EVMGas()}
	for _, e := range encodings {
		row, err := compare.TicTacToe(e, result.Prices)
		if err != nil {
			return err
		}
		result.Rows = append(result.Rows, row)
	}
	return result.Print(c.output.open(a))
}
