package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/dataset"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/datafile"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
)

type datasetCommand struct {
	input       inputFlags
	games       samplingFlags
	solver      solverFlags
	train, test string
	testShare   float64
	mirror      bool
}

func newDatasetCommand(a *app) *cobra.Command {
	var c datasetCommand
	cmd := &cobra.Command{
		Use:   "dataset -o FILE",
		Short: "Make training data: boards with the exact score of every column",
		Long: `Label positions with the exact score of every column, a policy and a value, and
write them as .npz for numpy, or as .csv or .jsonl.

The positions are distinct and unfinished, and come from seeded games. The same
flags give the same file, whatever the threads. With --input they are your own.
No position in --test-output is one move from a position in --output.`,
		Example: `  c4solve dataset -n 20000 --seed 1 -o train.npz
  c4solve dataset -n 50000 --mirror -o train.npz --test-output test.npz
  c4solve dataset --input positions.txt -o labelled.csv`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := c.check(cmd); err != nil {
				return err
			}
			limitSearches(cmd, c.input.size, &c.solver)
			return c.solver.useEngine(a, c.input.size, func(e analysis.Engine) error { return adviseOnTimeout(c.run(cmd, a, e)) })
		},
	}
	flags := cmd.Flags()
	flags.StringVarP(&c.train, "output", "o", "", "write to `FILE`, which ends in .npz, .csv or .jsonl")
	flags.StringVar(&c.test, "test-output", "", "set a share of the positions aside in `FILE`")
	flags.Float64Var(&c.testShare, "test-share", 0.1, "the `SHARE` to set aside, between 0 and 1")
	complete(cmd, "test-share", "0.05", "0.1", "0.2")
	flags.BoolVar(&c.mirror, "mirror", false, "add the mirror image of each position")
	c.games.add(cmd, 10_000)
	c.input.add(cmd)
	c.solver.add(cmd, withEngine|withBook|withWeak|withTimeout)
	flags.Lookup("timeout").Usage = "fail if one position takes longer (default none on 7x6 and small boards, else 1m)"
	return cmd
}

func (c *datasetCommand) check(cmd *cobra.Command) (err error) {
	switch {
	case c.train == "":
		return errors.New("name the file to write, as in -o train.npz")
	case !(c.testShare > 0 && c.testShare < 1):
		return errors.New("--test-share lies between 0 and 1, such as 0.1")
	case c.test == "":
		err = refuseFlags(cmd, "needs --test-output", "test-share")
	}
	if c.input.file != "" {
		return cmp.Or(err, refuseFlags(cmd, "is for seeded games, not for --input", samplingFlagNames...))
	}
	return cmp.Or(err, refuseFlags(cmd, "needs --input", formFlagNames...))
}

func (c *datasetCommand) run(cmd *cobra.Command, a *app, e analysis.Engine) error {
	train, err := datafile.Create(c.train)
	if err != nil {
		return err
	}
	defer train.Discard()
	files := []*datafile.File{train}
	options := dataset.Options{ZeroBased: c.input.zeroBased, Weak: c.solver.weak, Timeout: c.solver.timeout, Mirror: c.mirror, Train: train}
	if c.test != "" {
		test, err := datafile.Create(c.test)
		if err != nil {
			return err
		}
		defer test.Discard()
		files, options.Test, options.TestShare = append(files, test), test, c.testShare
	}

	label := c.labelGames
	if c.input.file != "" {
		label = c.labelInput
	}
	leftOut, err := label(cmd, a, e, options)
	if err != nil {
		return err
	}
	task := a.progress.Start("writing", 0)
	err = datafile.CommitAll(cmd.Context(), files...)
	task.Stop()
	if err != nil {
		return err
	}

	for _, file := range files {
		a.notef("wrote %s to %s", render.Count(file.Rows, "position"), file.Path)
	}
	if leftOut > 0 {
		a.notef("left out %s, so that none in one file is a move away from the other file", render.Count(leftOut, "position"))
	}
	return nil
}

func (c *datasetCommand) labelGames(cmd *cobra.Command, a *app, e analysis.Engine, options dataset.Options) (leftOut int, err error) {
	sampling, err := c.games.sampling(cmd, c.input.size, c.solver.timeout)
	if err != nil {
		return 0, err
	}
	task := a.progress.Start("labelling", int64(sampling.Count))
	defer task.Stop()
	options.Progress = func(labelled int) { task.Add(int64(labelled)) }
	return dataset.FromGames(cmd.Context(), e, sampling, options)
}

func (c *datasetCommand) labelInput(cmd *cobra.Command, a *app, e analysis.Engine, options dataset.Options) (leftOut int, err error) {
	subjects, bad, err := c.readInput(cmd.Context(), a)
	if err != nil {
		return 0, err
	}
	// The good positions are worth a new file, but not the loss of an old one.
	for _, path := range []string{c.train, c.test} {
		if old, err := os.Stat(path); bad > 0 && err == nil && old.Size() > 0 {
			return 0, fmt.Errorf("%s is left as it was, because the input has %s: mend the input, or write the others to a new file",
				path, render.Count(bad, "bad position"))
		}
	}
	task := a.progress.Start("labelling", int64(len(subjects)))
	defer task.Stop()
	options.Progress = func(labelled int) { task.Add(int64(labelled)) }
	return dataset.FromPositions(cmd.Context(), e, subjects, options)
}

// readInput returns the positions that can be labelled. It reports the others, and counts them.
func (c *datasetCommand) readInput(ctx context.Context, a *app) (subjects []analysis.Subject, bad int, err error) {
	c.input.readsToEnd = true
	source, err := c.input.open(ctx, a, nil)
	if err != nil {
		return nil, 0, err
	}
	defer source.close()
	for read := range source.entries {
		if read.err == nil && read.Position.Finished() {
			read.err = &notation.ParseError{Line: read.Line, Text: read.Text, Err: position.ErrGameOver}
		}
		if read.err != nil {
			a.reportError(read.err)
			bad++
			continue
		}
		subjects = append(subjects, analysis.Subject{Position: read.Position, Moves: read.Moves})
	}
	return subjects, bad, source.err
}
