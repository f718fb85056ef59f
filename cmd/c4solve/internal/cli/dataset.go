package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/dataset"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/datafile"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/internal/atomicfile"
	"github.com/c4solve/c4solve/position/notation"
)

type datasetCommand struct {
	input       inputFlags
	games       samplingFlags
	solver      solverFlags
	train, test datasetFile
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
flags give the same file, whatever the threads. With --input they are your own.`,
		Example: `  c4solve dataset -n 20000 --seed 1 -o train.npz
  c4solve dataset -n 50000 --mirror -o train.npz --test-output test.npz
  c4solve dataset --input positions.txt -o labelled.csv`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := c.check(cmd); err != nil {
				return err
			}
			return c.solver.useEngine(a, c.input.size, func(e analysis.Engine) error { return c.run(cmd, a, e) })
		},
	}
	flags := cmd.Flags()
	flags.StringVarP(&c.train.path, "output", "o", "", "write to `FILE`, which ends in .npz, .csv or .jsonl")
	flags.StringVar(&c.test.path, "test-output", "", "set a share of the positions aside in `FILE`")
	flags.Float64Var(&c.testShare, "test-share", 0.1, "the `SHARE` to set aside, between 0 and 1")
	complete(cmd, "test-share", "0.05", "0.1", "0.2")
	flags.BoolVar(&c.mirror, "mirror", false, "add the mirror image of each position")
	c.games.add(cmd, 10_000)
	c.input.add(cmd)
	c.solver.add(cmd, withEngine|withBook|withWeak)
	return cmd
}

func (c *datasetCommand) check(cmd *cobra.Command) (err error) {
	switch {
	case c.train.path == "":
		return errors.New("name the file to write, as in -o train.npz")
	case !(c.testShare > 0 && c.testShare < 1):
		return errors.New("--test-share lies between 0 and 1, such as 0.1")
	case c.test.path == "":
		c.testShare, err = 0, refuseFlags(cmd, "needs --test-output", "test-share")
	}
	if c.input.file != "" {
		return cmp.Or(err, refuseFlags(cmd, "is for seeded games, not for --input", samplingFlagNames...))
	}
	return cmp.Or(err, refuseFlags(cmd, "needs --input", "from", "first"))
}

func (c *datasetCommand) run(cmd *cobra.Command, a *app, e analysis.Engine) error {
	split := dataset.Split{TestShare: c.testShare}
	deal := func(game []dataset.Example) error {
		if split.IsTest(game) {
			return c.test.add(game, c.mirror)
		}
		return c.train.add(game, c.mirror)
	}
	label := func() error {
		if c.input.file != "" {
			return c.labelInput(cmd.Context(), a, e, deal)
		}
		return c.labelGames(cmd, a, e, deal)
	}
	// Neither file is replaced until both have all their rows.
	labelAndFinish := func() error {
		if err := label(); err != nil {
			return err
		}
		defer a.progress.Start("writing", 0).Stop()
		if err := c.train.finish(); err != nil {
			return err
		}
		return cmp.Or(c.test.finish(), cmd.Context().Err())
	}
	if err := c.train.during(func() error { return c.test.during(labelAndFinish) }); err != nil {
		return err
	}
	for _, file := range []datasetFile{c.train, c.test} {
		if file.path != "" {
			a.notef("wrote %s to %s", render.Count(file.rows, "position"), file.path)
		}
	}
	return nil
}

func (c *datasetCommand) labelGames(cmd *cobra.Command, a *app, e analysis.Engine, deal func([]dataset.Example) error) error {
	task := a.progress.Start("labelling", int64(c.games.count))
	defer task.Stop()
	request := dataset.Dataset{Sampling: c.games.sampling(cmd, c.input.size), Count: c.games.count, ZeroBased: c.input.zeroBased, Weak: c.solver.weak}
	return dataset.Examples(cmd.Context(), e, request, func(game []dataset.Example) error {
		task.Add(int64(len(game)))
		return deal(game)
	})
}

func (c *datasetCommand) labelInput(ctx context.Context, a *app, e analysis.Engine, deal func([]dataset.Example) error) error {
	request := c.solver.request(c.input.boardFlags)
	return batch[dataset.Example]{
		workers: e.Solver.Setup().Threads,
		answer: func(ctx context.Context, rec notation.Record) (dataset.Example, error) {
			return dataset.Label(ctx, e, request.About(rec).Subject)
		},
		print: func(read entry, example dataset.Example) error {
			if read.err != nil {
				return nil //nolint:nilerr // It has been reported, and has no row.
			}
			return deal([]dataset.Example{example})
		},
	}.run(ctx, a, &c.input, nil)
}

// datasetFile is one output. With no path it is not wanted.
type datasetFile struct {
	path   string
	writer datafile.Writer
	rows   int
}

// during keeps the file open for work, and replaces it if that succeeds.
func (f *datasetFile) during(work func() error) error {
	if f.path == "" {
		return work()
	}
	format, err := datafile.FormatOf(f.path)
	if err != nil {
		return err
	}
	return writeDuring(f.path, func(out io.Writer) error {
		f.writer = format(out)
		return work()
	})
}

func (f *datasetFile) add(examples []dataset.Example, mirrored bool) error {
	for _, example := range examples {
		if err := f.write(example); err != nil {
			return err
		}
		if !mirrored {
			continue
		}
		if mirror, differs := example.Mirror(); differs {
			if err := f.write(mirror); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *datasetFile) write(example dataset.Example) error {
	f.rows++
	return f.explain(f.writer.Write(example))
}

func (f *datasetFile) finish() error {
	switch {
	case f.path == "":
		return nil
	case f.rows == 0:
		return fmt.Errorf("there are too few positions: %s would get none", f.path)
	}
	return f.explain(f.writer.Finish())
}

func (f *datasetFile) explain(err error) error {
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", f.path, err)
	}
	return nil
}

// writeDuring is [atomicfile.Write] for work whose errors are its own, and not the file's.
func writeDuring(path string, work func(io.Writer) error) error {
	var failure error
	err := atomicfile.Write(path, func(out io.Writer) error {
		failure = work(out)
		return failure
	})
	return cmp.Or(failure, err)
}
