package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/record"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/render"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
)

func newSolveCommand(a *app) *cobra.Command {
	var flags searchFlags
	cmd := &cobra.Command{
		Use:   "solve [POSITION...]",
		Short: "Give the exact score of positions",
		Long: `Give the exact score of each position in the arguments, in --input or on
standard input. Answers come in input order, each as soon as it is known.

A score belongs to the side to move: above 0 it wins, below 0 it loses, and 0 is
a draw. The further from 0, the sooner the game ends.`,
		Example: `  c4solve solve 44352
  c4solve solve --size 5x4 --line start
  c4solve solve --size 8x8 --timeout 1s --format json start
  echo "4455 18" | c4solve solve --check`,
		RunE: func(cmd *cobra.Command, args []string) error {
			return flags.run(cmd.Context(), a, args, func(s *search) question { return scoreQuestion{s} })
		},
	}
	flags.add(cmd)
	return cmd
}

// scoreQuestion asks for a position's score.
type scoreQuestion struct{ search *search }

func (q scoreQuestion) find(ctx context.Context, p position.Position, query solver.Query) (finding, error) {
	result, err := q.search.engine.Solve(ctx, p, query)
	found := finding{Bounds: result.Bounds, nodes: result.Nodes}
	switch {
	case result.Move != solver.NoMove:
		found.best = []int{result.Move}
	case err == nil && !p.Finished() && q.needsMove():
		// The position is in the deepest ply of the book, which holds no moves.
		var analysis solver.Analysis
		analysis, err = q.search.engine.Analyze(ctx, p, query)
		found.best, found.nodes = analysis.Best[:min(len(analysis.Best), 1)], found.nodes+analysis.Nodes
	}
	return found, err
}

// needsMove reports whether a move is worth a search: a person wants one, and
// so does a program that plays against the clock.
func (q scoreQuestion) needsMove() bool {
	return q.search.format == record.Text || q.search.format != record.Plain && q.search.solver.timeout != 0
}

func (scoreQuestion) plain(found finding) []string { return []string{render.Bounds(found.Bounds)} }

func (scoreQuestion) columns() []string { return []string{"move"} }

func (q scoreQuestion) fields(found finding) []record.Field {
	if len(found.best) == 0 {
		return nil
	}
	return []record.Field{record.F("move", q.search.columnNumbers(found.best)[0])}
}

func (scoreQuestion) details(render.View, position.Position, finding) string { return "" }
