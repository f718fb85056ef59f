package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/convertreport"
	"github.com/c4solve/c4solve/position/notation"
)

func newConvertCommand(a *app) *cobra.Command {
	var input inputFlags
	var output outputFlags
	form := convertreport.Moves
	cmd := &cobra.Command{
		Use:   "convert [POSITION...]",
		Short: "Write positions in another form",
		Long: `Write each position in the arguments, in --input or on standard input in
another form. A board becomes moves that reach it, which may not be the order in
which they were played.`,
		Example: `  c4solve convert --to grid 44352
  c4solve convert --to kaggle "d1 d2 c1 e1 b1"
  c4solve convert --to uci 44352 | c4solve convert --to moves`,
		RunE: func(cmd *cobra.Command, args []string) error {
			out := convertreport.New(output.open(a), form, input.notation())
			return batch[struct{}]{
				answer: func(context.Context, notation.Record) (struct{}, error) { return struct{}{}, nil },
				print: func(e entry, _ struct{}) error {
					if e.err != nil {
						return out.PrintBadInput(e.Text, errorMessage(e.err))
					}
					return out.PrintPosition(e.Record)
				},
			}.run(cmd.Context(), a, &input, args)
		},
	}
	input.add(cmd)
	output.add(cmd)
	addChoice(cmd, &form, "to", "form to write", convertreport.Moves, convertreport.Grid, convertreport.Kaggle, convertreport.UCI)
	return cmd
}
