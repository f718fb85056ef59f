package cli

import (
	"context"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/record"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/render"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/solver"
)

func newAnalyzeCommand(a *app) *cobra.Command {
	var flags searchFlags
	cmd := &cobra.Command{
		Use:     "analyze [POSITION...]",
		Aliases: []string{"analyse"},
		Short:   "Give the score of every column, and the best moves",
		Long: `Give the score of every column of each position in the arguments, in --input or
on standard input.

Every score belongs to the side that is to move now, so the highest is the best
move. In plain output a column that cannot be played is -1000.`,
		Example: `  c4solve analyze start
  c4solve analyze --format json 71252246527742574313141771313625335`,
		RunE: func(cmd *cobra.Command, args []string) error {
			return flags.run(cmd.Context(), a, args, func(s *search) question { return columnsQuestion{s} })
		},
	}
	flags.add(cmd)
	return cmd
}

// columnsQuestion asks for the score of every column.
type columnsQuestion struct{ search *search }

func (q columnsQuestion) find(ctx context.Context, p position.Position, query solver.Query) (finding, error) {
	analysis, err := q.search.engine.Analyze(ctx, p, query)
	return finding{Bounds: analysis.Bounds, columns: analysis.Columns, best: analysis.Best, nodes: analysis.Nodes}, err
}

func (columnsQuestion) plain(found finding) []string {
	scores := make([]string, len(found.columns))
	for i, column := range found.columns {
		scores[i] = render.Bounds(columnBounds(column))
	}
	return scores
}

// columnBounds gives an unplayable column the score that stands for one.
func columnBounds(column solver.Column) solver.Bounds {
	if !column.Playable {
		return solver.Bounds{Lower: notation.Unplayable, Upper: notation.Unplayable}
	}
	return column.Bounds
}

func (q columnsQuestion) columns() []string {
	var names []string
	for column := range q.search.input.size.Width() {
		names = append(names, q.csvName(column))
	}
	return append(names, "best")
}

func (q columnsQuestion) csvName(column int) string {
	return "score_" + strconv.Itoa(q.search.input.notation().ColumnNumber(column))
}

func (q columnsQuestion) fields(found finding) []record.Field {
	width := len(found.columns)
	scores, lower, upper := make([]any, width), make([]any, width), make([]any, width)
	for i, column := range found.columns {
		if !column.Playable {
			continue
		}
		lower[i], upper[i] = column.Lower, column.Upper
		if score, exact := column.Score(); exact {
			scores[i] = score
		}
	}

	fields := []record.Field{record.F("scores", scores), record.F("best", q.search.columnNumbers(found.best))}
	switch {
	case q.search.format == record.CSV: // A spreadsheet wants a cell for each.
		for i, score := range scores {
			if score == nil && found.columns[i].Playable {
				score = render.Bounds(found.columns[i].Bounds)
			}
			fields = append(fields, record.F(q.csvName(i), score))
		}
	case found.open:
		fields = append(fields, record.F("lower_scores", lower), record.F("upper_scores", upper))
	}
	return fields
}

func (q columnsQuestion) details(view render.View, p position.Position, found finding) string {
	if p.Finished() {
		return ""
	}
	return "\n" + columnTable(view, p, found, q.search.solver.weak)
}

// columnTable says what each column is worth.
func columnTable(view render.View, p position.Position, found finding, weak bool) string {
	rows := [][]string{{"column", "score", "result"}}
	for i, column := range found.columns {
		if !column.Playable {
			rows = append(rows, []string{view.Column(i), "", view.Paint(render.Dim, "full")})
			continue
		}
		row := []string{view.Column(i), render.Bounds(column.Bounds), view.Proven(p, column.Bounds, weak)}
		if !found.open && slices.Contains(found.best, i) {
			row = append(row, view.Paint(render.Green, "best"))
		}
		rows = append(rows, row)
	}
	return render.Table("rr", rows)
}
