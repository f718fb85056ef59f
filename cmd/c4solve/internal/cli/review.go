package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/judge"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/record"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/render"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/solver"
)

func newReviewCommand(a *app) *cobra.Command {
	var flags judgeFlags
	cmd := &cobra.Command{
		Use:   "review [GAME]",
		Short: "Compare each move of a game with the best",
		Long: `Compare each move of a game, finished or not, with the best one. A move is
"best" if none scores more, "good" if it keeps the outcome, and a "blunder" if it
turns a win into a draw or a loss, or a draw into a loss. Text adds a chart of
the score and the better line at the turning point.

Without GAME, it reviews each game in --input or on standard input.`,
		Example: `  c4solve review 4453623
  c4solve review --size 5x4 --format json 3322114`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return flags.run(a, func(j *judging) error { return j.reviewAll(cmd.Context(), args) })
		},
	}
	flags.add(cmd)
	return cmd
}

// judgeFlags are the flags of the commands that judge moves.
type judgeFlags struct {
	input  inputFlags
	output outputFlags
	solver solverFlags
}

func (f *judgeFlags) add(cmd *cobra.Command) {
	f.input.add(cmd)
	f.output.add(cmd)
	f.solver.add(cmd, withEngine|withEncoding|withBook|withWeak|withTimeout)
}

// run calls work with a solver that lasts as long.
func (f *judgeFlags) run(a *app, work func(*judging) error) error {
	engine, err := f.solver.newSolver(a, f.input.size)
	if err != nil {
		return err
	}
	defer func() { _ = engine.Close() }() // It holds only memory.
	return work(&judging{
		app: a, input: &f.input, format: f.output.format(a),
		judge: judge.Judge{Solver: engine, Weak: f.solver.weak, Timeout: f.solver.timeout},
	})
}

// judging is one run of such a command.
type judging struct {
	app    *app
	input  *inputFlags
	format record.Format
	judge  judge.Judge
}

func (j *judging) text(symbols [2]notation.Symbol) judge.Text {
	return judge.Text{View: j.app.view(j.input.boardFlags, symbols), Width: j.app.width, Weak: j.judge.Weak}
}

// moveFields describes a judged move. In plain output each field is one token.
func (j *judging) moveFields(move judge.Move) []record.Field {
	options := j.input.notation()
	best := make([]int, len(move.BestColumns))
	for i, column := range move.BestColumns {
		best[i] = options.ColumnNumber(column)
	}
	column, verdict := record.F("move", options.ColumnNumber(move.Column)), record.F("verdict", move.Verdict)
	if j.format == record.Plain {
		return []record.Field{
			column, record.F("score", render.Bounds(move.Score)), record.F("best_score", render.Bounds(move.BestScore)),
			record.F("best", strings.ReplaceAll(strings.Trim(fmt.Sprint(best), "[]"), " ", ",")), verdict,
		}
	}
	fields := []record.Field{
		column, record.F("score", exactOrNil(move.Score)), record.F("best_score", exactOrNil(move.BestScore)), record.F("best", best), verdict,
	}
	if move.Open() {
		fields = append(fields, record.F("lower", move.Score.Lower), record.F("upper", move.Score.Upper),
			record.F("best_lower", move.BestScore.Lower), record.F("best_upper", move.BestScore.Upper))
	}
	return fields
}

func exactOrNil(bounds solver.Bounds) any {
	if score, exact := bounds.Score(); exact {
		return score
	}
	return nil
}

func (j *judging) reviewAll(ctx context.Context, args []string) error {
	source, err := j.input.open(ctx, j.app, args)
	if err != nil {
		return err
	}
	defer source.close()
	out := record.NewWriter(j.app.out, j.format,
		"ply", "move", "score", "best_score", "best", "verdict", "lower", "upper", "best_lower", "best_upper", "position", "error")
	separator := ""
	for e := range source.entries {
		if e.err == nil && e.FromBoard {
			e.err = &notation.ParseError{Line: e.Line, Text: e.Text,
				Err: errors.New("a board does not show the order of its moves: review needs the game, such as 44352")}
		}
		switch {
		case e.err != nil:
			j.app.report(e.err)
			err = printBadInput(out, j.format, e)
		case len(e.Moves) == 0:
			j.app.warnf("%s: there is no move to review", e.where())
		default:
			err = j.review(ctx, out, e, separator)
			if j.format == record.Text {
				separator = "\n"
			}
		}
		if err != nil {
			return err
		}
	}
	return source.err
}

// review prints one game: as text after the separator, or a record a move.
func (j *judging) review(ctx context.Context, out *record.Writer, game entry, separator string) error {
	task := j.app.progress.Start(fmt.Sprintf("move 1 of %d", len(game.Moves)), 0)
	defer task.Stop()

	review, err := j.judge.Review(ctx, j.input.size, game.Moves, func(move judge.Move) error {
		ply := move.Before.Discs() + 1
		task.SetUneven(int64(ply), int64(len(game.Moves)))
		task.Describe(fmt.Sprintf("move %d of %d", min(ply+1, len(game.Moves)), len(game.Moves)))
		if j.format == record.Text {
			return nil
		}
		fields := append([]record.Field{record.F("ply", ply)}, j.moveFields(move)...)
		if j.format != record.Plain {
			fields = append(fields, record.F("position", j.input.notation().FormatMoves(game.Moves[:ply-1])))
		}
		return out.Write(fields...)
	})
	if err != nil {
		return err
	}

	if j.format == record.Text {
		var line []int
		// A weak review has not paid for the exact scores that a line needs.
		if move, found := review.TurningPoint(); found && !j.judge.Weak {
			task.Describe("finding the better line")
			if line, err = j.judge.BetterLine(ctx, move); err != nil {
				return err
			}
		}
		task.Stop()
		_, err = fmt.Fprint(j.app.out, separator+j.text(game.Symbols).Review(review, line))
	}
	if open := review.Open(); open > 0 {
		j.app.report(leftOpen("%s: --timeout left %s without exact scores", game.where(), render.Count(open, "move")))
	}
	return err
}
