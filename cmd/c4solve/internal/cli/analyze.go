package cli

import (
	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
)

func newAnalyzeCommand(a *app) *cobra.Command {
	flags := searchFlags{everyColumn: true}
	cmd := &cobra.Command{
		Use:     "analyze [POSITION...]",
		Aliases: []string{"analyse"},
		Short:   "Give the score of every column, and the best moves",
		Long: `Give the score of every column of each position in the arguments, in --input or
on standard input.

Every score belongs to the side that is to move now, so the highest is the best
move. In plain output a column that cannot be played is -1000.`,
		Example: `  c4solve analyze start
  c4solve analyze --format json 71252246527742574313141771313625335`,
		RunE: func(cmd *cobra.Command, args []string) error {
			return flags.run(cmd.Context(), a, args, analysis.Engine.Analyze)
		},
	}
	flags.add(cmd)
	return cmd
}
