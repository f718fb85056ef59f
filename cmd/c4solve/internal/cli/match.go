package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/arena"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/dataset"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/record"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/internal/atomicfile"
	"github.com/c4solve/c4solve/position/notation"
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
	c := matchCommand{opponent: string(analysis.Medium), match: arena.Match{Games: 100}}
	cmd := &cobra.Command{
		Use:   "match --agent COMMAND",
		Short: "Play an agent against a level or another agent, and rate it",
		Long: `Play seeded openings, each with both colours, and report the agent's wins, draws
and losses, its Elo difference and rating, and the move where each lost game turned.

An agent reads a line MOVES, which is "start" for the empty board, and prints a
line with its column. A crash, a hang, an illegal column or stray output forfeits
that game. The levels are random, easy, medium, hard and perfect.`,
		Example: `  c4solve match --agent 'python3 agent.py' --opponent medium --games 200
  c4solve match --agent ./new --opponent ./old --save games.txt
  c4solve match --agent easy --opponent random --games 20`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if c.players.agent == "" {
				return errors.New("name the agent, as in --agent 'python3 agent.py'")
			}
			if !cmd.Flags().Changed("timeout") && dataset.QuickDiscs(c.board.size) > 0 {
				c.solver.timeout = defaultThinkingTime // An opening may be out of reach.
			}
			return c.solver.useEngine(a, c.board.size, func(e analysis.Engine) error { return c.run(cmd.Context(), a, e) })
		},
	}
	c.players.add(cmd)
	addPlayer(cmd, &c.opponent, "opponent", "a level, or another agent's command")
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

func (c *matchCommand) run(ctx context.Context, a *app, e analysis.Engine) error {
	defer c.players.close()
	m := c.match
	m.Size, m.ZeroBased, m.Timeout = c.board.size, c.board.zeroBased, c.solver.timeout
	m.Agent, m.Opponent = c.players.player(e, c.players.agent, m.Timeout), c.players.player(e, c.opponent, m.Timeout)

	standing := arena.NewStanding(m)
	var stopped error
	play := func(saved io.Writer) error {
		task := a.progress.Start("playing", int64(m.Games))
		defer task.Stop()
		stopped = arena.PlayMatch(ctx, e, m, func(game arena.Played) {
			standing.Add(game)
			task.Add(1)
			task.Describe(fmt.Sprintf("%d won, %d drawn, %d lost", standing.Wins, standing.Draws, standing.Losses))
			if game.Fault != nil {
				a.warnf("game %d: the %s forfeits at %s: it %v", game.Number, game.Loser(), game.Name(), game.Fault)
			}
			saveGame(saved, game)
		})
		if standing.Games() == 0 {
			return stopped
		}
		return nil // The games played are worth keeping.
	}
	var saveErr error
	if c.save == "" {
		saveErr = play(io.Discard)
	} else {
		saveErr = atomicfile.Write(c.save, play)
	}
	if standing.Games() == 0 {
		return cmp.Or(stopped, saveErr)
	}
	if stopped != nil {
		a.warnf("stopped early: these figures cover only the first %s", render.Count(standing.Games(), "game"))
	}
	return cmp.Or(c.print(a, standing), saveErr, stopped)
}

// saveGame writes the moves under a comment. The file's buffer keeps a failure.
func saveGame(out io.Writer, game arena.Played) {
	fmt.Fprintf(out, "# game %d: %v for the agent as %v", game.Number, game.Outcome, game.Colour)
	if game.Fault != nil {
		fmt.Fprintf(out, ", by forfeit (%s)", game.Fault.Kind)
	}
	fmt.Fprintf(out, "\n%s\n", game.Name())
}

func (c *matchCommand) print(a *app, standing *arena.Standing) error {
	format := c.output.format(a)
	out := record.NewWriter(a.out, format)
	switch format {
	case record.Text:
		fmt.Fprint(a.out, a.text(c.board, [2]notation.Symbol{}, true).Match(standing))
	case record.JSON:
		return out.Write(standing.Fields()...)
	case record.CSV:
		return out.Write(standing.Totals()...)
	default:
		for _, total := range standing.Totals() {
			_ = out.Write(record.F("name", total.Name), total) // The output keeps a failure.
		}
		for _, game := range standing.Lost {
			_ = out.Write(append([]record.Field{record.F("name", "lost")}, game.Fields()...)...)
		}
		for _, game := range standing.Forfeited {
			_ = out.Write(append([]record.Field{record.F("name", "forfeit")}, game.Fields()...)...)
		}
	}
	return a.out.failure()
}
