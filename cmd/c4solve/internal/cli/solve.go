package cli

import (
	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
)

func newSolveCommand(a *app) *cobra.Command {
	var flags searchFlags
	cmd := &cobra.Command{
		Use:   "solve [POSITION...]",
		Short: "Give the exact score of positions",
		Long: `Give the exact score of each position in the arguments, in --input or on
standard input. Answers come in input order, each as soon as it is known.

A score belongs to the side to move: above 0 it wins, below 0 it loses, and 0 is
a draw. Its size tells how early the game ends under perfect play: 1 is a win
with the winner's last possible disc, 2 with the one before, and so on. On the
standard board each player has 21 discs, so a win with the fourth scores 18.`,
		Example: `  c4solve solve 44352
  c4solve solve --size 5x4 --line start
  c4solve solve --size 8x8 --timeout 1s --format json start
  echo "4455 18" | c4solve solve --check`,
		RunE: func(cmd *cobra.Command, args []string) error {
			return flags.run(cmd.Context(), a, args, analysis.Engine.Solve)
		},
	}
	flags.add(cmd)
	return cmd
}
