package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis/explain"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/gamereport"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/position/notation"
)

type reviewCommand struct {
	input  inputFlags
	output outputFlags
	solver solverFlags
}

func newReviewCommand(a *app) *cobra.Command {
	var c reviewCommand
	cmd := &cobra.Command{
		Use:   "review [GAME]",
		Short: "Compare each move of a game with the best",
		Long: `Compare each move of a game, finished or not, with the best one. A move is
"best" if none scores more, "good" if it keeps the outcome, and a "blunder" if it
turns a win into a draw or a loss, or a draw into a loss. Text adds a chart of
the score, and explains the turning point.

Without GAME, it reviews each game in --input or on standard input. On a board of
more than 54 cells, --timeout is 250ms for each position unless it is given.`,
		Example: `  c4solve review 4453623
  c4solve review --size 5x4 --format json 3322114`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if limit := analysis.ReviewTimeout(c.input.size); limit != 0 && !cmd.Flags().Changed("timeout") && c.solver.book == "" {
				c.solver.timeout = limit
				a.notef("%v is too large to solve from the start, so each move gets %v: see --timeout, where 0 is no limit", c.input.size, limit)
			}
			return c.solver.useEngine(a, c.input.size, func(e analysis.Engine) error { return c.run(cmd.Context(), a, e, args) })
		},
	}
	c.input.add(cmd)
	c.output.add(cmd)
	c.solver.add(cmd, withEngine|withEncoding|withBook|withWeak|withTimeout)
	return cmd
}

func (c *reviewCommand) run(ctx context.Context, a *app, e analysis.Engine, args []string) error {
	source, err := c.input.open(ctx, a, args)
	if err != nil {
		return err
	}
	defer source.close()
	out := gamereport.NewReviews(c.output.open(a))
	for game := range source.entries {
		switch {
		case game.err != nil:
			a.reportError(game.err)
			err = out.PrintBadInput(game.Text, errorMessage(game.err))
		case len(game.Moves) == 0 && !game.FromBoard:
			a.warnf("%s: there is no move to review", game.where())
		default:
			err = c.review(ctx, a, e, out, game)
		}
		if err != nil {
			return err
		}
	}
	return source.err
}

// review judges and prints one game.
func (c *reviewCommand) review(ctx context.Context, a *app, e analysis.Engine, out *gamereport.Reviews, game entry) error {
	request, moves := c.solver.request(c.input.boardFlags).About(game.Record), len(game.Moves)
	task := a.progress.Start(fmt.Sprintf("move %d of %d", moves, moves), 0)
	defer task.Stop()

	review, err := e.Review(ctx, request, func(move analysis.Move) {
		left := move.Position.Discs()
		task.SetUneven(int64(moves-left), int64(moves))
		task.Describe(fmt.Sprintf("move %d of %d", max(left, 1), moves))
	})
	var turningPoint *explain.TurningPoint
	if err == nil && out.ShowsTurningPoint() {
		task.Describe("explaining the turning point")
		turningPoint, err = explain.AtTurningPoint(ctx, e, explain.Request{Request: request, Players: game.Symbols}, review)
	}
	task.Stop()
	if errors.Is(err, analysis.ErrNoMoveOrder) {
		err = &notation.ParseError{Line: game.Line, Text: game.Text, Err: err}
		a.reportError(err)
		return out.PrintBadInput(game.Text, errorMessage(err))
	}
	if err != nil {
		return err
	}

	err = out.PrintReview(game.Record, review, turningPoint)
	if open := review.Open(); open > 0 {
		a.reportError(leftOpen("%s: --timeout left %s without exact scores", game.where(), render.Count(open, "move")))
	} else if review.CutShort {
		a.reportError(leftOpen("%s: --timeout ended the search for the best columns, so some may be missing", game.where()))
	}
	return err
}
