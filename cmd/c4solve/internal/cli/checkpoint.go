package cli

import (
	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/checkpointreport"
	"github.com/c4solve/c4solve/solver/checkpoint"
)

func newCheckpointCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "checkpoint",
		Short: "Describe or audit the saved work of a long solve",
		Long: `A checkpoint is the folder in which solve or analyze --checkpoint saves its work.
The same command resumes it, and any number of processes may share it.`,
		Example: checkpointExample,
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newCheckpointInfoCommand(a), newCheckpointVerifyCommand(a))
	return cmd
}

const checkpointExample = `  c4solve solve --size 6x5 --checkpoint 6x5.checkpoint start
  c4solve checkpoint info 6x5.checkpoint
  c4solve checkpoint verify 6x5.checkpoint`

func newCheckpointInfoCommand(a *app) *cobra.Command {
	var board boardFlags
	var output outputFlags
	cmd := &cobra.Command{
		Use:   "info DIR",
		Short: "Describe a checkpoint, and the bounds proven so far",
		Long: `Info describes the checkpoint in DIR, which may be in use, and lists the costly
positions that were asked for with their bounds. Each stands for its mirror image too.`,
		Example: checkpointExample,
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			summary, err := checkpoint.Describe(args[0], a.warn)
			if err != nil {
				return err
			}
			if err := checkBoardOfFile(cmd, board.size, args[0], "a checkpoint", summary.Size); err != nil {
				return err
			}
			for _, asked := range summary.Contradicted {
				a.warnf("%s: the bounds of %s contradict each other, so they are left out: a run may have had a wrong --book",
					args[0], report.StoredPosition(asked.Position, board.notation()))
			}
			return output.open(a).Print(checkpointreport.Info(args[0], summary, board.notation()))
		},
	}
	board.add(cmd)
	output.add(cmd)
	return cmd
}
