package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/proofreport"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/internal/atomicfile"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/solver/proof"
	"github.com/c4solve/c4solve/solver/proof/checker"
)

type proveCommand struct {
	input   inputFlags
	output  outputFlags
	solver  solverFlags
	file    string
	options proof.Options
}

func newProveCommand(a *app) *cobra.Command {
	var c proveCommand
	cmd := &cobra.Command{
		Use:   "prove [POSITION] -o FILE",
		Short: "Write a proof of a position's score",
		Long: `Write a proof of the exact score of one position or, with --weak, of who wins.
"c4solve verify" checks it without a search, and without trust in the solver.
The file is written only once that same check has passed.

Without POSITION, it reads the position from --input or standard input.`,
		Example: `  c4solve prove 44352 -o 44352.proof
  c4solve prove --weak --small start -o start.proof`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return c.run(cmd.Context(), a, args) },
	}
	cmd.Flags().StringVarP(&c.file, "output", "o", "", "write the proof to `FILE`, or - for standard output")
	cmd.Flags().BoolVar(&c.options.Small, "small", false, "spend more time to find a smaller proof")
	cmd.Flags().Var(&parsedFlag[int64]{&c.options.Memory, "SIZE", "", parseMemory}, "proof-memory", "memory for the proof (default half of what the tables leave)")
	complete(cmd, "proof-memory", "256MiB", "1GiB", "4GiB")
	c.input.add(cmd)
	c.output.add(cmd)
	c.solver.add(cmd, withEngine|withEncoding|withBook|withWeak|withTimeout)
	return cmd
}

func (c *proveCommand) run(ctx context.Context, a *app, args []string) error {
	if c.file == "" {
		return errors.New("name a file for the proof with -o")
	}
	isPiped := a.isStandardOutput(c.file)
	if isPiped && a.outIsTerminal {
		return errors.New("a proof is not text, so it is not written to a terminal: name a file with -o")
	}
	records, err := c.input.readAll(ctx, a, args)
	if err != nil {
		return err
	}
	if len(records) != 1 {
		return fmt.Errorf("a proof is of one position, and the input has %d", len(records))
	}
	if isPiped { // The score is left out, since it would become part of the proof.
		proven, err := c.prove(ctx, a, records[0])
		if err == nil {
			_, err = a.out.Write(proven.File)
		}
		return err
	}

	file, err := atomicfile.Create(c.file)
	if err != nil {
		return err
	}
	defer file.Discard()
	proven, err := c.prove(ctx, a, records[0])
	if err != nil {
		return err
	}
	_, _ = file.Write(proven.File) // Commit reports its error.
	if err := file.Commit(); err != nil {
		return err
	}
	return c.output.open(a).Print(proofreport.Proven(proven.Summary, c.input.zeroBased))
}

func (c *proveCommand) prove(ctx context.Context, a *app, root notation.Record) (proof.Proof, error) {
	s, err := c.solver.newSolver(a, c.input.size)
	if err != nil {
		return proof.Proof{}, err
	}
	ctx, cancel := limitTime(ctx, c.solver.timeout)
	defer cancel()
	task := a.progress.Start("solving", 0)
	defer task.Stop()

	options := c.options
	options.Weak = c.solver.weak
	options.Progress = func(stage proof.Stage, positions uint64) {
		task.DescribeWith(func() string {
			return fmt.Sprintf("%s: %s, %s nodes", stage, render.Count(positions, "position"), render.Short(float64(s.Stats().Nodes)))
		})
	}
	proven, err := proof.Prove(ctx, s, c.input.size, root.Moves, options)
	switch err = cmp.Or(err, s.Close()); {
	case errors.Is(err, context.DeadlineExceeded):
		err = leftOpen("--timeout ended the search, so no proof was written")
	case errors.Is(err, checker.ErrTooLarge):
		err = fmt.Errorf("%w: see --proof-memory and --weak", err)
	}
	return proven, err
}

// limitTime applies a --timeout, where 0 is no limit.
func limitTime(ctx context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	if timeout == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, timeout)
}
