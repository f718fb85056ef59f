package cli

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/cli/play"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
)

const defaultThinkingTime = 2 * time.Second

type playFlags struct {
	input      inputFlags
	solver     solverFlags
	level      analysis.Level
	as         string
	twoPlayers bool
	seed       uint64
}

func newPlayCommand(a *app) *cobra.Command {
	flags := playFlags{solver: solverFlags{timeout: defaultThinkingTime}, level: analysis.Perfect}
	cmd := &cobra.Command{
		Use:   "play [POSITION]",
		Short: "Play a game against the solver, or between two people",
		Long: `Play a game from the empty board, or from a position. Type a column number to
move, or hint, undo, redo, swap or quit. The game ends with its moves, ready for
review.

The levels differ in how far ahead they see: easy 2 moves, medium 6, hard 14 and
perfect to the end. Where --timeout is too short to solve a position, the solver
plays the move that looks best.`,
		Example: `  c4solve play
  c4solve play --level medium --as red
  c4solve play --two-players --size 9x7`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if flags.twoPlayers && (cmd.Flags().Changed("level") || flags.as != "") {
				return errors.New("--level and --as are for a game against the solver, not for --two-players")
			}
			if !cmd.Flags().Changed("seed") {
				flags.seed = rand.Uint64()
			}
			return flags.run(cmd.Context(), a, args)
		},
	}
	flags.input.addReading(cmd)
	flags.solver.add(cmd, withEngine|withBook|withTimeout)
	addChoice(cmd, &flags.level, "level", "the solver's strength", analysis.Levels()...)
	addChoice(cmd, &flags.as, "as", "your side", "yellow", "red")
	cmd.Flags().Lookup("as").Usage += " (default the side to move)"
	cmd.Flags().BoolVar(&flags.twoPlayers, "two-players", false, "two people take turns")
	cmd.Flags().Uint64Var(&flags.seed, "seed", 0, "seed `N` for the solver's choice among equal moves (default random)")
	return cmd
}

func (f *playFlags) run(ctx context.Context, a *app, args []string) error {
	start := notation.Record{Position: position.New(f.input.size)}
	if len(args) > 0 {
		var err error
		if start, err = notation.Parse(args[0], f.input.options(a)); err != nil {
			return err
		}
	}
	game, err := analysis.NewGame(f.input.size, start.Moves)
	if err != nil {
		return err
	}
	return f.solver.useEngine(a, f.input.size, func(e analysis.Engine) error {
		session := play.Session{
			In: a.in, Out: a.out, Terminal: a.inIsTerminal && a.outIsTerminal,
			Text:     a.text(f.input.boardFlags, [2]notation.Symbol{}, false),
			Progress: a.progress,
			Engine:   e, Request: f.solver.request(f.input.boardFlags),
			Level: f.level, Rand: rand.New(rand.NewPCG(f.seed, 0)),
			Game: game, Machine: f.machineSide(start.Position),
		}
		return session.Run(ctx)
	})
}

func (f *playFlags) machineSide(start position.Position) position.Player {
	switch {
	case f.twoPlayers:
		return position.Nobody
	case f.as == "yellow":
		return position.Red
	case f.as == "red":
		return position.Yellow
	default:
		return start.ToMove().Opponent()
	}
}
