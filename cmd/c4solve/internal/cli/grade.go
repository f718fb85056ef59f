package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/arena"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/arenareport"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/position/notation"
)

type gradeCommand struct {
	input   inputFlags
	output  outputFlags
	solver  solverFlags
	players playerFlags
	games   samplingFlags
	worst   int
}

func newGradeCommand(a *app) *cobra.Command {
	c := gradeCommand{input: inputFlags{chosen: true, readsToEnd: true}}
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
			return c.solver.useEngine(a, c.input.size, func(e analysis.Engine) error { return c.run(cmd, a, e, args) })
		},
	}
	c.input.add(cmd)
	c.output.add(cmd)
	c.solver.add(cmd, withEngine|withEncoding|withBook|withWeak|withTimeout)
	cmd.Flags().Lookup("timeout").Usage += " (default 1m for --agent on a large board other than 7x6)"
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
	return refuseFlags(cmd, "is for moves already made, not for --agent", append([]string{"input"}, formFlagNames...)...)
}

// run prints what was graded, even if an error cut that short.
func (c *gradeCommand) run(cmd *cobra.Command, a *app, e analysis.Engine, args []string) (err error) {
	ctx, grade := cmd.Context(), arena.NewGrade(c.input.size, c.worst)
	if c.players.agent != "" {
		err = adviseOnTimeout(c.gradeAgent(cmd, a, e, grade))
	} else {
		err = c.gradeInput(ctx, a, e, grade, args)
	}
	if err != nil && grade.Positions == 0 {
		return err
	}

	out := arenareport.NewPrinter(c.output.open(a), c.solver.request(c.input.boardFlags).Subject)
	if err != nil {
		a.warnf("stopped early: these figures cover only the first %s", render.Count(grade.Positions, "position"))
	} else if out.ShowsMistakes() {
		task := a.progress.Start("finding better moves", 0)
		err = grade.FindBestColumns(ctx, e, c.solver.timeout)
		task.Stop()
	}
	if grade.Unknown > 0 {
		a.reportError(leftOpen("--timeout left %s without a final verdict, and out of the rates", render.Count(grade.Unknown, "move")))
	}
	if grade.DecisiveUnknown > 0 {
		a.warnf("time ran out on the other columns of %s, which the decisive rate leaves out", render.Count(grade.DecisiveUnknown, "position"))
	}
	return cmp.Or(err, out.PrintGrade(grade, func(note string) { a.notef("%s", note) }))
}

func (c *gradeCommand) gradeAgent(cmd *cobra.Command, a *app, e analysis.Engine, grade *arena.Grade) error {
	limitSearches(cmd, c.input.size, &c.solver)
	sampling, err := c.games.sampling(cmd, c.input.size, c.solver.timeout)
	if err != nil {
		return err
	}
	exam := arena.Exam{Player: c.players.player(e, c.players.agent, c.solver.timeout), Sampling: sampling, Request: c.solver.request(c.input.boardFlags)}
	defer c.players.close()

	task := a.progress.Start("grading", int64(sampling.Count))
	defer task.Stop()
	return exam.Run(cmd.Context(), e, func(d arena.Decision) {
		task.Add(1)
		grade.Add(d, 0)
		if d.Fault != nil {
			a.warnf("the agent forfeits its move at %s: it %v", d.Name(), d.Fault)
		}
	})
}

func (c *gradeCommand) gradeInput(ctx context.Context, a *app, e analysis.Engine, grade *arena.Grade, args []string) error {
	request := c.solver.request(c.input.boardFlags)
	return batch[arena.Decision]{
		workers: e.Solver.Setup().Threads,
		answer: func(ctx context.Context, rec notation.Record) (arena.Decision, error) {
			if rec.Chosen == nil {
				return arena.Decision{}, fmt.Errorf("%s comes with no chosen move: write MOVES COLUMN, or add a move column or a JSON action",
					request.About(rec).Name())
			}
			return arena.Assess(ctx, e, request.About(rec), *rec.Chosen)
		},
		print: func(read entry, decision arena.Decision) error {
			if read.err != nil {
				grade.Errors++
			} else {
				grade.Add(decision, read.Line)
			}
			return nil
		},
	}.run(ctx, a, &c.input, args)
}
