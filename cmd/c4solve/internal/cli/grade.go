package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/arena"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/gamereport"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/record"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/position/notation"
)

type gradeCommand struct {
	judgeFlags
	players playerFlags
	games   samplingFlags
	worst   int
}

func newGradeCommand(a *app) *cobra.Command {
	c := gradeCommand{judgeFlags: judgeFlags{input: inputFlags{chosen: true}}}
	cmd := &cobra.Command{
		Use:   `grade ["MOVES COLUMN"...]`,
		Short: "Rate an agent's moves against perfect play",
		Long: `Rate the moves that an agent chose: how many are perfect (the best score) and how
many are good (the same outcome), by phase of the game, with the worst mistakes.
The rate to compare is that over decisive positions, where some move changes the
outcome. It comes with its interval, and with what random moves would get.

Give positions with the chosen move as MOVES COLUMN lines, as a table with moves
and move columns, or as JSON with Kaggle's action, which counts from 0. Or give
--agent, which is asked about positions from seeded games, as in a match.`,
		Example: `  c4solve grade "44352 1" "4455 3" "4455 7"
  echo '{"moves": "4455", "action": 2}' | c4solve grade --format json
  c4solve grade --agent 'python3 agent.py' -n 2000`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := c.check(cmd, args); err != nil {
				return err
			}
			return c.run(a, func(j *judging) error {
				grade := arena.NewGrade(c.input.size, c.worst)
				if c.players.agent != "" {
					return j.finishGrade(cmd.Context(), grade, c.gradeAgent(cmd, j, grade))
				}
				return j.finishGrade(cmd.Context(), grade, j.gradeInput(cmd.Context(), grade, args))
			})
		},
	}
	c.add(cmd)
	c.players.add(cmd)
	c.games.add(cmd, 1000)
	cmd.Flags().IntVar(&c.worst, "worst", 5, "list the `N` worst mistakes")
	complete(cmd, "worst")
	return cmd
}

func (c *gradeCommand) check(cmd *cobra.Command, args []string) error {
	switch {
	case c.worst < 0:
		return errors.New("--worst takes a number from 0")
	case c.players.agent == "":
		return refuseFlags(cmd, "needs --agent", append([]string{"move-time", "start-time"}, samplingFlagNames...)...)
	case len(args) > 0:
		return errors.New("give moves to grade or --agent, not both: a command with spaces needs quotes")
	}
	return refuseFlags(cmd, "is for moves already made, not for --agent", "input", "from", "first")
}

func (c *gradeCommand) gradeAgent(cmd *cobra.Command, j *judging, grade *arena.Grade) error {
	defer c.players.close()
	task := j.app.progress.Start("grading", int64(c.games.count))
	defer task.Stop()
	exam := arena.Exam{Sampling: c.games.sampling(cmd, c.input.size), Count: c.games.count, Request: j.request}
	return arena.Examine(cmd.Context(), j.engine, exam, c.players.player(j.engine, c.players.agent, j.request.Timeout), func(d arena.Decision) {
		task.Add(1)
		grade.Add(d, 0)
		if d.Fault != nil {
			j.app.warnf("the agent forfeits its move at %s: it %v", d.Name(), d.Fault)
		}
	})
}

func (j *judging) gradeInput(ctx context.Context, grade *arena.Grade, args []string) error {
	return batch[arena.Decision]{
		workers: j.engine.Solver.Setup().Threads,
		answer: func(ctx context.Context, rec notation.Record) (arena.Decision, error) {
			if rec.Chosen == nil {
				return arena.Decision{}, fmt.Errorf("%s comes with no chosen move: write MOVES COLUMN, or add a move column or a JSON action",
					j.input.notation().FormatMoves(rec.Moves))
			}
			return arena.Weigh(ctx, j.engine, j.request.About(rec), *rec.Chosen)
		},
		print: func(e entry, decision arena.Decision) error {
			if e.err != nil {
				grade.Errors++
			} else {
				grade.Add(decision, e.Line)
			}
			return nil
		},
	}.run(ctx, j.app, j.input, args)
}

// finishGrade prints what was graded, even if an error cut that short.
func (j *judging) finishGrade(ctx context.Context, grade *arena.Grade, err error) error {
	if err == nil && j.format != record.CSV {
		task := j.app.progress.Start("finding better moves", 0)
		err = arena.FindBestColumns(ctx, j.engine, grade, j.request.Timeout)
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
	if grade.Unweighed > 0 {
		j.app.warnf("time ran out on the other columns of %s, which the decisive rate leaves out", render.Count(grade.Unweighed, "position"))
	}
	if printErr := j.printGrade(grade); err == nil {
		err = printErr
	}
	return err
}

func (j *judging) printGrade(grade *arena.Grade) error {
	out := record.NewWriter(j.app.out, j.format)
	phases := append([]arena.Phase{{Name: "all", Tally: grade.Tally}}, grade.Phases[:]...)
	switch j.format {
	case record.Text:
		fmt.Fprint(j.app.out, j.text([2]notation.Symbol{}).Grade(grade))
	case record.JSON:
		return out.Write(grade.Fields()...)
	case record.CSV:
		for _, phase := range phases {
			_ = out.Write(append([]record.Field{record.F("phase", phase.Name)}, phase.Fields()...)...) // The output keeps a failure.
		}
	default:
		for _, phase := range phases {
			fmt.Fprintf(j.app.out, "%s positions %d perfect %s good %s\n", phase.Name, phase.Positions,
				gamereport.Percent(phase.Perfect, phase.Positions), gamereport.Percent(phase.Good, phase.Positions))
		}
		for _, mistake := range grade.Worst() {
			fmt.Fprintln(j.app.out, "mistake", mistake.Name(), gamereport.PlainMove(mistake.Move))
		}
	}
	if j.format != record.Text { // Programs count on the lines and columns above, so this goes beside them.
		j.app.notef("%s", gamereport.DecisiveRate(grade.Tally))
	}
	return j.app.out.failure()
}
