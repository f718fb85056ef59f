package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/proofreport"
	"github.com/c4solve/c4solve/internal/sysmem"
	"github.com/c4solve/c4solve/solver/proof/checker"
)

type verifyCommand struct {
	board   boardFlags
	output  outputFlags
	memory  int64
	timeout time.Duration
}

func newVerifyCommand(a *app) *cobra.Command {
	var c verifyCommand
	cmd := &cobra.Command{
		Use:   "verify FILE",
		Short: "Check a proof, without the solver",
		Long: `Check a proof that "c4solve prove" wrote, and print the position and the score
that it proves. FILE may be - for standard input. The check does not search, and
uses no book or table.

It exits 0 if the score is proven, 1 if the proof is false, and 2 if the file
cannot be read.`,
		Example: `  c4solve prove 44352 -o 44352.proof
  c4solve verify 44352.proof`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return c.run(cmd.Context(), a, args[0]) },
	}
	cmd.Flags().Var(&parsedFlag[int64]{&c.memory, "SIZE", "", parseMemory}, "memory", "refuse a proof that needs more (default half of the machine's)")
	complete(cmd, "memory", "256MiB", "1GiB", "4GiB")
	cmd.Flags().Var(&parsedFlag[time.Duration]{&c.timeout, "TIME", "", parseTimeout}, "timeout", "time limit, such as 2s")
	complete(cmd, "timeout", "1s", "10s", "1m")
	c.board.addZeroBased(cmd)
	c.output.add(cmd)
	return cmd
}

func (c *verifyCommand) run(ctx context.Context, a *app, path string) error {
	var file io.Reader = a.in
	name := "standard input"
	if path != "-" {
		opened, err := os.Open(path)
		if err != nil {
			return err
		}
		defer func() { _ = opened.Close() }() // It was only read.
		file, name = interruptible(ctx, opened), path
	}

	ctx, cancel := limitTime(ctx, c.timeout)
	defer cancel()
	task := a.progress.Start("checking", 0)
	summary, err := checker.Verify(ctx, file, cmp.Or(c.memory, sysmem.Limit()/2))
	task.Stop()

	failure, isFalse := errors.AsType[*checker.FalseError](err)
	switch {
	case isFalse:
		return checkFailed("the proof in %s is false: %s", name, proofreport.Failure(summary.Claim, failure, c.board.zeroBased))
	case errors.Is(err, context.DeadlineExceeded):
		return leftOpen("--timeout ended the check of %s, so nothing is proven", name)
	case errors.Is(err, checker.ErrTooLarge):
		return fmt.Errorf("cannot check %s: %w: see --memory", name, err)
	case err != nil:
		return fmt.Errorf("cannot read %s: %w", name, err)
	}
	return c.output.open(a).Print(proofreport.Proven(summary, c.board.zeroBased))
}
