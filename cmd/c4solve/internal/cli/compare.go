package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/bench/compare"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/comparereport"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/render"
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
}

func newCompareCommand(a *app) *cobra.Command {
	c := compareCommand{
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
--input replaces both. Every answer is checked, and a wrong one exits 1.`,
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
	c.search.add(cmd, withEngine|withWeak)
	c.output.add(cmd)
	addChoice(cmd, &c.game, "game", "game", connectFourGame, ticTacToeGame)
	flags := cmd.Flags()
	flags.Lookup("memory").Usage = "memory for all tables (default " + render.Bytes(compareMemory) + ", so that they fill)"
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
	if config.Encodings, err = lookUpAll(c.encodings, encoding.All(), encoding.Lookup); err != nil {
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
	config.Bench = bench.Config{Weak: c.search.weak, Runs: c.suites.runs}
	config.Bench.Solver, err = c.search.options(a, suites[0].Size)
	return config, err
}

// measure runs the comparison and prints it, or the rows that it finished.
func (c *compareCommand) measure(ctx context.Context, a *app, config compare.Config) (report comparereport.Report, err error) {
	report.Keys, report.KeysFrom = config.Keys, "from random games that fill the board"
	if c.suites.file != "" {
		report.KeysFrom = "from " + render.Escape(config.Keys.Name)
	}
	total, done := int64(len(config.Encodings)), int64(0)
	task := a.progress.Start("solving", total)
	config.Progress = func(name string) {
		task.Describe(name)
		task.Set(done, total)
		done++
	}
	report.Rows, err = compare.Run(ctx, config)
	task.Stop()
	if len(report.Rows) > 0 {
		err = cmp.Or(err, report.Write(a.out, c.output.format(a), a.style))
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
