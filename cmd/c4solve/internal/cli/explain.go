package cli

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis/explain"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/explainreport"
	"github.com/c4solve/c4solve/position/notation"
)

// explainTimeout is far more than the standard board needs, and ends the wait on a large one.
const explainTimeout = 5 * time.Second

type explainCommand struct {
	input  inputFlags
	output outputFlags
	solver solverFlags
	move   string
}

func newExplainCommand(a *app) *cobra.Command {
	c := explainCommand{solver: solverFlags{timeout: explainTimeout}}
	cmd := &cobra.Command{
		Use:   "explain [POSITION...]",
		Short: "Show why a position is won, or what is wrong with a move",
		Long: `Show both players' threats, the moves that lose, the best line with its forced
moves, and the reason for the result. With --move, the line begins with that move,
and refutes it if it is a blunder.

Without POSITION, it explains each position in --input or on standard input.`,
		Example: `  c4solve explain 4455
  c4solve explain 445 --move 5
  c4solve explain --format json 42177256772`,
		RunE: func(cmd *cobra.Command, args []string) error {
			var column *int
			if cmd.Flags().Changed("move") {
				parsed, err := parseColumn(c.move, c.input.notation())
				if err != nil {
					return err
				}
				column = &parsed
			}
			return c.solver.useEngine(a, c.input.size, func(e analysis.Engine) error { return c.run(cmd.Context(), a, e, column, args) })
		},
	}
	c.input.add(cmd)
	cmd.Flags().StringVar(&c.move, "move", "", "explain the move in `COLUMN`, a number or a letter")
	complete(cmd, "move")
	c.output.add(cmd)
	c.solver.add(cmd, withEngine|withBook|withWeak|withTimeout)
	return cmd
}

// parseColumn reads the value of --move.
func parseColumn(text string, board notation.Options) (int, error) {
	last := board.Size.Width() - 1
	for column := range last + 1 {
		if text == strconv.Itoa(board.ColumnNumber(column)) || strings.EqualFold(text, string(rune('a'+column))) {
			return column, nil
		}
	}
	return 0, fmt.Errorf("--move %q is no column of a %v board: write %d to %d, or a to %c", text, board.Size, board.ColumnNumber(0), board.ColumnNumber(last), 'a'+last)
}

func (c *explainCommand) run(ctx context.Context, a *app, e analysis.Engine, column *int, args []string) error {
	request, out := c.solver.request(c.input.boardFlags), explainreport.New(c.output.open(a))
	return batch[explain.Explanation]{
		answer: func(ctx context.Context, input notation.Record) (explain.Explanation, error) {
			return explain.Explain(ctx, e, explain.Request{Request: request.About(input), Column: column, Players: input.Symbols})
		},
		print: func(input entry, explanation explain.Explanation) error {
			if input.err != nil {
				return out.PrintBadInput(input.Text, errorMessage(input.err))
			}
			err := out.PrintExplanation(explanation)
			if explanation.Open() {
				a.reportError(leftOpen("%s: --timeout %v left part of the explanation open", input.where(), request.Timeout))
			}
			return err
		},
	}.run(ctx, a, &c.input, args)
}
