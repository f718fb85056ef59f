package cli

import (
	"cmp"
	"context"
	"errors"
	"math"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis/audit"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/checkpointreport"
	"github.com/c4solve/c4solve/solver/checkpoint"
)

type checkpointVerifyFlags struct {
	board  boardFlags
	search solverFlags
	output outputFlags
	sample int
	seed   uint64
	peer   string
}

func newCheckpointVerifyCommand(a *app) *cobra.Command {
	var f checkpointVerifyFlags
	cmd := &cobra.Command{
		Use:   "verify DIR",
		Short: "Audit a checkpoint: its top by the rules, and its leaves by a new search",
		Long: `Verify audits the checkpoint in DIR, and changes nothing there. A bound must follow
by the rules from those of the next moves, or else it is a leaf. The leaves are
solved again with no book and no checkpoint: all, which takes about as long as
the solve did, or a sample. It exits 1 on a false bound, and names the position.`,
		Example: checkpointExample + "\n  c4solve checkpoint verify --sample 5 --peer 'c4solve solve --size 6x5' 6x5.checkpoint",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch given := cmd.Flags().Changed; {
			case f.sample < 0:
				return errors.New("--sample must be 0 or more")
			case given("peer") && f.peer == "":
				return errors.New("--peer has no command")
			case !given("sample"):
				f.sample = math.MaxInt
			}
			return f.nameFalseBound(args[0], f.run(cmd, a, args[0]))
		},
	}
	cmd.Flags().IntVar(&f.sample, "sample", 0, "solve only `N` of the leaves again (default all)")
	cmd.Flags().Uint64Var(&f.seed, "seed", 1, "the `NUMBER` that picks the sample")
	cmd.Flags().StringVar(&f.peer, "peer", "", "have a shell `COMMAND` solve them, which answers MOVES with MOVES SCORE")
	f.board.add(cmd)
	f.search.add(cmd, withEngine)
	f.output.add(cmd)
	return cmd
}

func (f *checkpointVerifyFlags) run(cmd *cobra.Command, a *app, dir string) error {
	summary, err := checkpoint.Describe(dir, a.warn)
	if err != nil {
		return err
	}
	if err := checkBoardOfFile(cmd, f.board.size, dir, "a checkpoint", summary.Size); err != nil {
		return err
	}
	f.board.size = summary.Size
	top, err := audit.CheckTop(summary)
	if err != nil {
		return err
	}
	leaves := top.Sample(f.sample, f.seed)
	if err := f.solveAgain(cmd.Context(), a, leaves); err != nil {
		return err
	}
	return f.output.open(a).Print(checkpointreport.Verified(dir, top, len(leaves), f.peer != ""))
}

func (f *checkpointVerifyFlags) solveAgain(ctx context.Context, a *app, leaves []audit.Bound) error {
	task := a.progress.Start("solving the leaves again", int64(len(leaves)))
	defer task.Stop()
	progress := func() { task.Add(1) }
	if f.peer != "" {
		return audit.AskPeer(ctx, f.peer, f.board.notation(), leaves, progress)
	}
	s, err := f.search.newSolver(a, f.board.size)
	if err != nil {
		return err
	}
	return cmp.Or(audit.Solve(ctx, s, leaves, progress), s.Close())
}

// nameFalseBound makes an error that is about a false bound name its position, and exit 1.
func (f *checkpointVerifyFlags) nameFalseBound(dir string, err error) error {
	if wrong, ok := errors.AsType[*audit.FalseError](err); ok {
		return checkFailed("%s is wrong at %s: %v", dir, report.StoredPosition(wrong.Bound.Position, f.board.notation()), wrong)
	}
	if wrong, ok := errors.AsType[*checkpoint.ContradictionError](err); ok {
		return checkFailed("%s is wrong at %s: %v", dir, report.StoredPosition(wrong.Position, f.board.notation()), wrong)
	}
	return err
}
