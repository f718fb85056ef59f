package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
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
	"github.com/c4solve/c4solve/solver"
)

// compareMemory is the least there can be: the fuller the table, the more a
// shorter key saves.
const compareMemory = solver.MinMemory

type compareCommand struct {
	suites    suiteFlags
	search    solverFlags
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
		suites: suiteFlags{standard: "compare", runs: 1},
		search: solverFlags{threads: 1, memory: compareMemory},
		game:   connectFourGame,
	}
	cmd := &cobra.Command{
		Use:   "compare",
		Short: "Measure what each encoding costs and buys",
		Long: `Measure each encoding: the length of its keys, the time to make and read them,
and how the same search fares, in the same memory, when they key its table.

Keys are measured over a built-in sample and the search runs on a built-in suite.
--input replaces both. Every key and answer is checked, and a wrong one exits 1.
A row that --timeout leaves unfinished is marked, and exits 3.`,
		Example: `  c4solve compare
  c4solve compare -e twobit,column,folded --memory 16MiB
  c4solve compare --size 9x7 --svg encodings.svg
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
	c.search.add(cmd, withEngine|withWeak|withTimeout)
	c.output.add(cmd)
	addChoice(cmd, &c.game, "game", "game", connectFourGame, ticTacToeGame)
	flags := cmd.Flags()
	flags.Lookup("memory").Usage = "memory for all tables (default " + render.Bytes(compareMemory) + ", so that they fill)"
	flags.Lookup("timeout").Usage = "time limit for the search of each row, such as 2s"
	flags.StringSliceVarP(&c.encodings, "encoding", "e", nil, "compare only these `NAMES`, with commas between")
	flags.Bool("no-book", true, "use no opening book, as always here")
	flags.Lookup("no-book").Hidden = true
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
	config, err := c.plan(ctx, a)
	if err != nil {
		return err
	}
	if c.svg == "" {
		_, err = c.measure(ctx, a, config)
		return err
	}
	// Opening the file first finds a bad path before the long part.
	writeErr := atomicfile.Write(c.svg, func(w io.Writer) error {
		var report comparereport.Report
		if report, err = c.measure(ctx, a, config); err != nil {
			return err
		}
		return report.WriteSVG(w)
	})
	return cmp.Or(err, writeErr)
}

func (c *compareCommand) plan(ctx context.Context, a *app) (config compare.Config, err error) {
	if config.Encodings, err = lookUpAll(c.encodings, append(encoding.All(), c.own...), c.lookUp); err != nil {
		return config, err
	}
	if c.noSearch && len(c.suites.names) == 0 && !c.suites.given("input") {
		config.Keys = compare.Sample(c.suites.size)
		return config, nil
	}
	suites, err := c.suites.load(ctx, a)
	if err != nil {
		return config, err
	}
	if len(suites) > 1 {
		return config, errors.New("compare takes one --suite")
	}
	config.Keys = suites[0]
	if c.suites.file == "" {
		config.Keys = compare.Sample(suites[0].Size)
	}
	if !c.noSearch {
		config.Search = &suites[0]
	}
	config.Timeout = c.search.timeout
	config.Bench = bench.Config{Weak: c.search.weak, Runs: c.suites.runs}
	config.Bench.Solver, err = c.search.options(a, suites[0].Size)
	return config, err
}

// measure runs the comparison and prints each part as it is done.
func (c *compareCommand) measure(ctx context.Context, a *app, config compare.Config) (report comparereport.Report, err error) {
	report.Keys, report.KeysFrom = config.Keys, "from random games that fill the board"
	if c.suites.file != "" {
		report.KeysFrom = "from " + render.Escape(config.Keys.Name)
	}
	task := a.progress.Start("measuring the keys", 0)
	defer task.Stop()
	var answers int64 // in each row
	if config.Search != nil {
		settings, err := config.Bench.Settings(*config.Search)
		if err != nil {
			return report, err
		}
		report.Search, answers = &settings, int64(config.Bench.Runs*settings.Positions)
	}
	config.Bench.Progress = func() { task.Add(1) }
	config.Progress = func(name string) {
		task.Describe(name)
		task.Set(0, answers)
	}
	printer, unfinished := comparereport.NewPrinter(report, a.out, c.output.format(a), a.style), 0
	config.KeysDone = func(rows []compare.Row) error {
		task.Describe("finding the missing scores")
		return printer.Keys(rows)
	}
	config.RowDone = func(row compare.Row) error {
		task.Set(0, answers) // The default encoding has a second row.
		if errors.Is(row.Missing, compare.ErrUnfinished) {
			unfinished++
		}
		return printer.Row(row)
	}
	report.Rows, err = compare.Run(ctx, config)
	task.Stop()
	err = cmp.Or(err, printer.End())
	if unfinished > 0 {
		a.report(leftOpen("--timeout left %s unfinished", render.Count(unfinished, "row")))
	}
	return report, failIfWrong(err)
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
	report := comparereport.TicTacToe{Prices: bitpack.EVMGas()}
	for _, e := range encodings {
		row, err := compare.TicTacToe(e, report.Prices)
		if err != nil {
			return err
		}
		report.Rows = append(report.Rows, row)
	}
	return report.Write(a.out, c.output.format(a), a.style)
}
