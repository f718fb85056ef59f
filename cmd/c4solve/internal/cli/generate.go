package cli

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/benchreport"
)

type generateCommand struct {
	board      boardFlags
	search     solverFlags
	output     outputFlags
	recipe     bench.Recipe
	difficulty bench.Difficulty
}

func newGenerateCommand(a *app) *cobra.Command {
	c := generateCommand{difficulty: bench.AnyDifficulty}
	cmd := &cobra.Command{
		Use:   "generate",
		Short: "Make seeded, solved positions for tests and benchmarks",
		Long: `Make distinct positions from seeded random games, and print each with its score.

The same flags give the same positions on every machine, whatever the threads,
kernel and memory. Difficulty is the number of moves left in the game under
perfect play: up to 14 is easy, 15 to 28 medium, and more is hard.`,
		Example: `  c4solve generate --count 10 --discs 14-28 --seed 1
  c4solve generate --count 5 --discs 20 --difficulty medium
  c4solve generate --count 5 --only-move --format json
  c4solve generate --size 9x7 --count 5 --discs 40-44 --moves-left 10-20`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := c.completeRecipe(cmd.Flags().Changed); err != nil {
				return err
			}
			return c.run(cmd.Context(), a)
		},
	}
	flags := cmd.Flags()
	flags.IntVarP(&c.recipe.Count, "count", "n", 100, "make `N` positions")
	flags.Uint64Var(&c.recipe.Seed, "seed", 1, "seed `S` of the random games")
	flags.Var(&parsedFlag[bench.Range]{&c.recipe.Discs, "RANGE", "", parseRange}, "discs",
		"discs on the board, such as 8 or 14-28 (default leaves 14-28 cells empty)")
	flags.Var(&parsedFlag[bench.Range]{&c.recipe.MovesLeft, "RANGE", "", parseRange}, "moves-left",
		"moves left under perfect play, such as 20-30")
	addChoice(cmd, &c.difficulty, "difficulty", "moves left", bench.Difficulties()...)
	flags.BoolVar(&c.recipe.OnlyMove, "only-move", false, "make puzzles: exactly one column keeps the best outcome")
	c.board.add(cmd)
	c.search.add(cmd, withEngine|withBook)
	c.output.add(cmd)
	return cmd
}

func parseRange(text string) (bench.Range, error) {
	lowText, highText, isRange := strings.Cut(text, "-")
	if !isRange {
		highText = lowText
	}
	low, lowErr := strconv.Atoi(lowText)
	high, highErr := strconv.Atoi(highText)
	if lowErr != nil || highErr != nil || low > high {
		return bench.Range{}, errors.New("write a number, or a rising range such as 14-28")
	}
	return bench.Range{Min: low, Max: high}, nil
}

// completeRecipe fills in what depends on several flags.
func (c *generateCommand) completeRecipe(given func(flag string) bool) error {
	r := &c.recipe
	r.Size = c.board.size
	switch {
	case given("moves-left") && given("difficulty"):
		return errors.New("give --difficulty or --moves-left, not both")
	case given("moves-left") && r.MovesLeft.Min == 0:
		return errors.New("--moves-left starts from 1: finished games are never generated")
	case !given("moves-left"):
		r.MovesLeft.Min, r.MovesLeft.Max = c.difficulty.MovesLeft()
	}
	if !given("discs") {
		r.Discs.Min, r.Discs.Max = bench.DiscsLeaving(r.Size, r.MovesLeft.Min)
	}
	return nil
}

func (c *generateCommand) run(ctx context.Context, a *app) error {
	s, err := c.search.newSolver(a, c.board.size)
	if err != nil {
		return err
	}
	task := a.progress.Start("generating", int64(c.recipe.Count))
	defer task.Stop()
	printOne := benchreport.NewGenerated(c.output.open(a), c.recipe, c.board.notation())
	err = bench.Generate(ctx, s, c.recipe, func(found bench.Generated) error {
		task.Add(1)
		return printOne(found)
	})
	return cmp.Or(err, s.Close())
}
