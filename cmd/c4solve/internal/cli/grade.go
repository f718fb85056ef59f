package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/judge"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/record"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/render"
	"github.com/c4solve/c4solve/position/notation"
)

func newGradeCommand(a *app) *cobra.Command {
	flags := judgeFlags{input: inputFlags{chosen: true}}
	var worst int
	cmd := &cobra.Command{
		Use:   `grade ["MOVES COLUMN"...]`,
		Short: "Rate an agent's moves against perfect play",
		Long: `Rate the moves that an agent chose: how many are perfect (the best score) and how
many are good (the same outcome), by phase of the game, with the worst mistakes.

Give positions with the chosen move as MOVES COLUMN lines, as a table with moves
and move columns, or as JSON with Kaggle's action, which counts from 0.`,
		Example: `  c4solve grade "44352 1" "4455 3" "4455 7"
  echo '{"moves": "4455", "action": 2}' | c4solve grade --format json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if worst < 0 {
				return errors.New("--worst takes a number from 0")
			}
			return flags.run(a, func(j *judging) error { return j.grade(cmd.Context(), args, worst) })
		},
	}
	flags.add(cmd)
	cmd.Flags().IntVar(&worst, "worst", 5, "list the `N` worst mistakes")
	complete(cmd, "worst")
	return cmd
}

func (j *judging) grade(ctx context.Context, args []string, worst int) error {
	grade, bad := judge.NewGrade(j.input.size, worst), 0
	err := batch[judge.Move]{
		workers: j.judge.Solver.Setup().Threads,
		answer: func(ctx context.Context, rec notation.Record) (judge.Move, error) {
			if rec.Chosen == nil {
				return judge.Move{}, fmt.Errorf("%s comes with no chosen move: write MOVES COLUMN, or add a move column or a JSON action",
					j.input.notation().FormatMoves(rec.Moves))
			}
			return j.judge.Score(ctx, rec.Position, *rec.Chosen)
		},
		print: func(e entry, move judge.Move) error {
			if e.err != nil {
				bad++
			} else {
				grade.Add(move, e.Line, e.Moves)
			}
			return nil
		},
	}.run(ctx, j.app, j.input, args)

	if err == nil && j.format != record.CSV {
		task := j.app.progress.Start("finding better moves", 0)
		err = j.judge.FindBestColumns(ctx, grade)
		task.Stop()
	}
	switch {
	case err != nil && grade.Positions == 0:
		return err
	case err != nil:
		j.app.warnf("stopped early: these figures cover only the first %s", render.Count(grade.Positions, "position"))
	}
	if grade.Unknown > 0 {
		j.app.report(leftOpen("--timeout left %s without a verdict, and out of the rates", render.Count(grade.Unknown, "move")))
	}
	if printErr := j.printGrade(grade, bad); err == nil {
		err = printErr
	}
	return err
}

func (j *judging) printGrade(grade *judge.Grade, bad int) error {
	out := record.NewWriter(j.app.out, j.format)
	switch j.format {
	case record.Text:
		_, err := fmt.Fprint(j.app.out, j.text([2]notation.Symbol{}).Grade(grade))
		return err
	case record.JSON:
		phases, mistakes := []map[string]any{}, []map[string]any{}
		for _, phase := range grade.Phases {
			phases = append(phases, jsonObject(append(tallyFields(phase.Tally), record.F("phase", phase.Name))))
		}
		for _, mistake := range grade.Worst {
			mistakes = append(mistakes, jsonObject(append(j.mistakeFields(mistake), record.F("line", mistake.Line))))
		}
		return out.Write(append(tallyFields(grade.Tally), record.F("unknown", grade.Unknown), record.F("errors", bad),
			record.F("phases", phases), record.F("worst", mistakes))...)
	default:
		j.printGradeLines(out, grade)
		return nil
	}
}

// printGradeLines prints plain or CSV output.
func (j *judging) printGradeLines(out *record.Writer, grade *judge.Grade) {
	// A failed write is kept by the output, and reported when the command ends.
	for _, phase := range append([]judge.Phase{{Name: "all", Tally: grade.Tally}}, grade.Phases[:]...) {
		if j.format == record.CSV {
			_ = out.Write(append([]record.Field{record.F("phase", phase.Name)}, tallyFields(phase.Tally)...)...)
		} else {
			fmt.Fprintf(j.app.out, "%s positions %d perfect %s good %s\n", phase.Name, phase.Positions,
				judge.Percent(phase.Perfect, phase.Positions), judge.Percent(phase.Good, phase.Positions))
		}
	}
	if j.format == record.Plain {
		for _, mistake := range grade.Worst {
			_ = out.Write(append([]record.Field{record.F("", "mistake")}, j.mistakeFields(mistake)...)...)
		}
	}
}

func tallyFields(tally judge.Tally) []record.Field {
	fields := []record.Field{record.F("positions", tally.Positions), record.F("perfect", tally.Perfect), record.F("good", tally.Good)}
	var perfectRate, goodRate any // nil if there is nothing to rate
	if positions := float64(tally.Positions); positions > 0 {
		perfectRate, goodRate = float64(tally.Perfect)/positions, float64(tally.Good)/positions
	}
	return append(fields, record.F("perfect_rate", perfectRate), record.F("good_rate", goodRate))
}

func (j *judging) mistakeFields(mistake judge.Mistake) []record.Field {
	return append([]record.Field{record.F("position", j.input.notation().FormatMoves(mistake.Moves))}, j.moveFields(mistake.Move)...)
}

// jsonObject returns fields as an object to nest in a JSON record.
func jsonObject(fields []record.Field) map[string]any {
	object := make(map[string]any, len(fields))
	for _, field := range fields {
		object[field.Name] = field.Value
	}
	return object
}
