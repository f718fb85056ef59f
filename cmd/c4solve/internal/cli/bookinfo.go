package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/record"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/solver/book"
)

func newBookInfoCommand(a *app) *cobra.Command {
	var board boardFlags
	var output outputFlags
	cmd := &cobra.Command{
		Use:   "info [FILE]",
		Short: "Describe a book, and count its positions by outcome",
		Long: `Info describes the book in FILE, or else the built-in one. Won and lost are for
the first player and include finished games. Mirror images count separately.

Of a lean book, depth is how far it holds every score. The counts of the plies
after that are those that its build recorded: verify makes them again.

FILE may also be a shard's part, or the journal of a build that is unfinished or
still running. Info then says which build it is of, and how much is solved.`,
		Example: `  c4solve book build --size 5x4 --depth 6 -o 5x4.book
  c4solve book info 5x4.book`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if described, err := describeWork(cmd, a, args, board, output); described || err != nil {
				return err
			}
			file, err := openBookFile(cmd, args, board.size)
			if err != nil {
				return err
			}
			task := a.progress.Start("counting the positions", 0)
			plies, err := file.Plies(cmd.Context())
			task.Stop()
			if err != nil {
				return err
			}
			rows := make([]plyRow, len(plies))
			for i, ply := range plies {
				rows[i] = newPlyRow(ply)
			}
			info := bookInfo{fields: bookFields(file, board, rows), plies: rows}
			for _, ply := range file.LeanPlies() {
				info.leanPlies = append(info.leanPlies, leanPlyRow{newPlyRow(ply.Ply), ply.Scored})
			}
			return info.print(a, output.format(a))
		},
	}
	board.add(cmd)
	output.add(cmd)
	return cmd
}

// plyRow is a ply as it is printed.
type plyRow struct {
	Discs     int `json:"discs"`
	Positions int `json:"positions"`
	Won       int `json:"won"`
	Drawn     int `json:"drawn"`
	Lost      int `json:"lost"`
}

func newPlyRow(ply book.Ply) plyRow {
	return plyRow{ply.Discs, ply.Won + ply.Drawn + ply.Lost, ply.Won, ply.Drawn, ply.Lost}
}

func (r plyRow) fields() []record.Field {
	return []record.Field{
		record.F("discs", r.Discs), record.F("positions", r.Positions),
		record.F("won", r.Won), record.F("drawn", r.Drawn), record.F("lost", r.Lost),
	}
}

type leanPlyRow struct {
	plyRow
	Scored int `json:"scored"`
}

func (r leanPlyRow) fields() []record.Field {
	return append(r.plyRow.fields(), record.F("scored", r.Scored))
}

func bookFields(file bookFile, board boardFlags, rows []plyRow) []record.Field {
	positions := 0
	for _, row := range rows {
		positions += row.Positions
	}
	var score any
	if known, ok := file.Score(file.Root()); ok {
		score = known
	}
	fields := []record.Field{
		record.F("file", file.name()), record.F("size", file.Size().String()), record.F("root", bookMoves(board, file.Root())),
		record.F("score", score), record.F("depth", file.Depth()), record.F("positions", positions), record.F("bytes", file.Bytes()),
	}
	if plan := file.Plan(); plan.Lean != (book.Lean{}) {
		fields = append(fields, record.F("lean_depth", plan.Depth), record.F("horizon", plan.Lean.Horizon), record.F("follow", plan.Lean.Follow))
	}
	return fields
}

// bookInfo is all that info prints.
type bookInfo struct {
	fields    []record.Field
	plies     []plyRow
	leanPlies []leanPlyRow
}

// print writes the fields and then a line a ply. CSV has the full plies alone.
func (info bookInfo) print(a *app, format record.Format) error {
	var lines [][]record.Field
	switch format {
	case record.Text:
		info.printTables(a)
	case record.JSON:
		fields := slices.Concat(info.fields, []record.Field{record.F("plies", info.plies)})
		if info.leanPlies != nil {
			fields = append(fields, record.F("lean_plies", info.leanPlies))
		}
		lines = append(lines, fields)
	case record.Plain:
		for _, field := range info.fields {
			lines = append(lines, []record.Field{record.F("name", field.Name), field})
		}
		lines = append(lines, fieldsOfRows(info.plies)...)
		for _, fields := range fieldsOfRows(info.leanPlies) {
			lines = append(lines, slices.Insert(fields, 0, record.F("name", "lean")))
		}
	default:
		lines = fieldsOfRows(info.plies)
	}
	out := record.NewWriter(a.out, format)
	for _, line := range lines {
		if err := out.Write(line...); err != nil {
			return err
		}
	}
	return nil
}

func fieldsOfRows[Row interface{ fields() []record.Field }](rows []Row) (lines [][]record.Field) {
	for _, row := range rows {
		lines = append(lines, row.fields())
	}
	return lines
}

func (info bookInfo) printTables(a *app) {
	headings := []string{"discs", "positions", "Yellow wins", "drawn", "Red wins"}
	fmt.Fprint(a.out, fieldTable(info.fields), "\n", plyTable(headings, fieldsOfRows(info.plies)))
	if info.leanPlies != nil {
		fmt.Fprint(a.out, "\n", plyTable(append(headings, "with a score"), fieldsOfRows(info.leanPlies)))
	}
}

func fieldTable(fields []record.Field) string {
	var table [][]string
	for _, field := range fields {
		table = append(table, []string{field.Name, infoCell(field)})
	}
	return render.Table("ll", table)
}

func plyTable(headings []string, rows [][]record.Field) string {
	table := [][]string{headings}
	for _, row := range rows {
		var cells []string
		for _, field := range row {
			cells = append(cells, infoCell(field))
		}
		table = append(table, cells)
	}
	return render.Table(strings.Repeat("r", len(headings)), table)
}

func infoCell(field record.Field) string {
	if n, ok := field.Value.(int); ok {
		return humanize.Comma(int64(n))
	}
	return render.Escape(fmt.Sprint(field.Value))
}
