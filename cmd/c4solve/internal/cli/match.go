package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/arena"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/dataset"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/arenareport"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/internal/atomicfile"
)

type matchCommand struct {
	board    boardFlags
	players  playerFlags
	solver   solverFlags
	output   outputFlags
	opponent string
	save     string
	match    arena.Match
}

func newMatchCommand(a *app) *cobra.Command {
	c := matchCommand{match: arena.Match{Games: 100}}
	cmd := &cobra.Command{
		Use:   "match --agent COMMAND",
		Short: "Play an agent against a level or another agent, and rate it",
		Long: `Play seeded openings, each with both colours, and report the agent's wins, draws
and losses, its rating, and the move where each lost game turned. Without
--opponent, the agent meets the levels that are nearest to its own strength.

An agent reads a line MOVES, which is "start" for the empty board, and prints a
line with its column. A crash, a hang, an illegal column or stray output forfeits
that game. The levels are random, easy, medium, hard and perfect.`,
		Example: `  c4solve match --agent 'python3 agent.py' --games 200
  c4solve match --agent ./new --opponent ./old --save games.txt
  c4solve match --agent easy --opponent random --games 20`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if c.players.agent == "" {
				return errors.New("name the agent, as in --agent 'python3 agent.py'")
			}
			if !cmd.Flags().Changed("timeout") && dataset.QuickDiscs(c.board.size) > 0 {
				c.solver.timeout = defaultThinkingTime // An opening may be too hard to solve.
			}
			return c.solver.useEngine(a, c.board.size, func(e analysis.Engine) error { return c.run(cmd.Context(), a, e) })
		},
	}
	c.players.add(cmd)
	addPlayer(cmd, &c.opponent, "opponent", "a level, or another agent's command (default the nearest levels, or medium if the match cannot be rated)")
	flags := cmd.Flags()
	flags.VarP(&parsedFlag[int]{&c.match.Games, "N", "100", parseCount}, "games", "n", "play `N` games")
	flags.Uint64Var(&c.match.Seed, "seed", 1, "seed `S` of the openings, and of a level's choices")
	flags.IntVar(&c.match.OpeningMoves, "opening-moves", arena.LadderOpeningMoves, "begin each game with `N` random moves")
	flags.StringVar(&c.save, "save", "", "write the games to `FILE`, for review --input")
	for _, name := range []string{"games", "seed", "opening-moves"} {
		complete(cmd, name)
	}
	c.board.add(cmd)
	c.solver.add(cmd, withEngine|withBook|withTimeout)
	flags.Lookup("timeout").Usage = "time limit for the solver in each position (default none on 7x6 and small boards, else 2s)"
	c.output.add(cmd)
	return cmd
}

func (c *matchCommand) run(ctx context.Context, a *app, e analysis.Engine) (err error) {
	var saved *atomicfile.File
	if c.save != "" {
		saved, err = atomicfile.Create(c.save)
		if err != nil {
			return err
		}
		defer saved.Discard()
	}

	result, stopped := c.play(ctx, a, e, saved)
	if result.Games() == 0 {
		return stopped
	}
	if stopped != nil {
		a.warnf("stopped early: these figures cover only the first %s", render.Count(result.Games(), "game"))
	}
	// An interruption is a way to end a match, and keeps its games. A failure keeps the old file.
	if saved != nil && (stopped == nil || ctx.Err() != nil) {
		err = saved.Commit()
	}
	out := arenareport.NewPrinter(c.output.open(a), c.solver.request(c.board).Subject)
	return cmp.Or(out.PrintMatch(result), err, stopped)
}

// play plays the match, and writes its games to saved unless that is nil.
func (c *matchCommand) play(ctx context.Context, a *app, e analysis.Engine, saved *atomicfile.File) (*arena.MatchResult, error) {
	m := c.match
	m.Size, m.ZeroBased, m.Timeout = c.board.size, c.board.zeroBased, c.solver.timeout
	m.Agent, m.Opponent = c.players.player(e, c.players.agent, m.Timeout), c.players.player(e, c.opponent, m.Timeout)
	defer c.players.close()

	task := a.progress.Start("playing", int64(m.Games))
	defer task.Stop()
	return m.Play(ctx, e, func(game arena.Game, soFar *arena.MatchResult) {
		task.Add(1)
		task.Describe(fmt.Sprintf("%d won, %d drawn, %d lost", soFar.Wins, soFar.Draws, soFar.Losses))
		if game.Fault != nil {
			a.warnf("game %d: the %s forfeits at %s: it %v", game.Number, game.Loser(), game.Name(), game.Fault)
		}
		if saved != nil {
			fmt.Fprint(saved, arenareport.SavedGame(game)) // Commit reports a failure.
		}
	})
}
