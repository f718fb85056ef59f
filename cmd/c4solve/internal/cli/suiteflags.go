package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/bench/compare"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/position"
)

// suiteFlags choose the positions that bench and compare solve, and how often.
type suiteFlags struct {
	inputFlags
	names []string
	runs  int
	// standard is no flag: it names the suite to use on 7x6 if none is chosen.
	standard string
	given    func(flag string) bool
}

// add adds --suite, --runs and the input flags. What runs holds is its default.
func (f *suiteFlags) add(cmd *cobra.Command) {
	f.inputFlags.add(cmd)
	cmd.ValidArgsFunction = cobra.NoFileCompletions
	f.given = cmd.Flags().Changed
	cmd.Flags().StringSliceVar(&f.names, "suite", nil, "built-in suite `NAME`: "+render.Choices(bench.SuiteNames()))
	complete(cmd, "suite", bench.SuiteNames()...)
	cmd.Flags().Var(&parsedFlag[int]{&f.runs, "N", strconv.Itoa(f.runs), parseTimes}, "runs", "times to solve the positions")
	complete(cmd, "runs")
}

func parseTimes(text string) (int, error) {
	const most = 1_000_000
	times, err := strconv.Atoi(text)
	if err != nil || times < 1 || times > most {
		return 0, fmt.Errorf("write a number from 1 to %d", most)
	}
	return times, nil
}

// load returns the chosen suites, or the input as one, or else one that suits the size.
func (f *suiteFlags) load(ctx context.Context, a *app) ([]bench.Suite, error) {
	var suite bench.Suite
	var err error
	switch {
	case f.given("input") && f.file == "":
		return nil, errors.New("--input is empty")
	case f.file != "" && len(f.names) > 0:
		return nil, errors.New("give --suite or --input, not both")
	case len(f.names) > 0:
		return f.loadNamed()
	case f.file != "":
		suite, err = f.readInput(ctx, a)
	case f.size == position.Standard():
		suite, err = bench.LoadSuite(f.standard)
	default:
		task := a.progress.Start("generating positions", 0)
		defer task.Stop()
		suite, err = bench.GenerateSuite(ctx, f.size)
	}
	return []bench.Suite{suite}, err
}

func (f *suiteFlags) loadNamed() ([]bench.Suite, error) {
	var suites []bench.Suite
	for i, name := range f.names {
		suite, err := bench.LoadSuite(name)
		switch {
		case err != nil:
			return nil, err
		case f.given("size") && suite.Size != f.size:
			return nil, fmt.Errorf("suite %s is on the %v board, but --size is %v", name, suite.Size, f.size)
		case !slices.Contains(f.names[:i], name):
			suites = append(suites, suite)
		}
	}
	return suites, nil
}

func (f *suiteFlags) readInput(ctx context.Context, a *app) (bench.Suite, error) {
	records, err := f.readAll(ctx, a, nil)
	suite := bench.Suite{Name: filepath.Base(f.file), Size: f.size}
	if f.file == "-" {
		suite.Name = "stdin"
	}
	for _, record := range records {
		suite.Cases = append(suite.Cases, bench.NewCase(record))
	}
	return suite, err
}

// failIfWrong makes a wrong answer or key exit 1, and leaves other errors as they are.
func failIfWrong(err error) error {
	_, wrongAnswer := errors.AsType[*bench.WrongAnswerError](err)
	_, wrongKey := errors.AsType[*compare.KeyError](err)
	if wrongAnswer || wrongKey {
		return checkFailed("%w", err)
	}
	return err
}
