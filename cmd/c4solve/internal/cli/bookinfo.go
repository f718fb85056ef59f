package cli

import (
	"fmt"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/record"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/render"
)

func newBookInfoCommand(a *app) *cobra.Command {
	var board boardFlags
	var output outputFlags
	cmd := &cobra.Command{
		Use:   "info [FILE]",
		Short: "Describe a book, and count its positions by outcome",
		Long: `Info describes the book in FILE, or else the built-in one. Won and lost are for
the first player and include finished games. Mirror images count separately.`,
		Example: `  c4solve book build --size 5x4 --depth 6 -o 5x4.book
  c4solve book info 5x4.book`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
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
				rows[i] = plyRow{ply.Discs, ply.Won + ply.Drawn + ply.Lost, ply.Won, ply.Drawn, ply.Lost}
			}
			return printBookInfo(a, output.format(a), bookFields(file, board, rows), rows)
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

func (r plyRow) fields() []record.Field {
	return []record.Field{
		record.F("discs", r.Discs), record.F("positions", r.Positions),
		record.F("won", r.Won), record.F("drawn", r.Drawn), record.F("lost", r.Lost),
	}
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
	return []record.Field{
		record.F("file", file.name()), record.F("size", file.Size().String()), record.F("root", bookMoves(board, file.Root())),
		record.F("score", score), record.F("depth", file.Depth()), record.F("positions", positions), record.F("bytes", file.Bytes()),
	}
}

// printBookInfo prints the fields and then a line a ply. CSV has the plies alone.
func printBookInfo(a *app, format record.Format, fields []record.Field, rows []plyRow) error {
	out := record.NewWriter(a.out, format)
	switch format {
	case record.JSON:
		return out.Write(append(fields, record.F("plies", rows))...)
	case record.Text:
		printBookTables(a, fields, rows)
		return nil
	case record.Plain:
		for _, field := range fields {
			if err := out.Write(record.F("name", field.Name), field); err != nil {
				return err
			}
		}
	default:
	}
	for _, row := range rows {
		if err := out.Write(row.fields()...); err != nil {
			return err
		}
	}
	return nil
}

func printBookTables(a *app, fields []record.Field, rows []plyRow) {
	cell := func(field record.Field) string {
		if n, ok := field.Value.(int); ok {
			return humanize.Comma(int64(n))
		}
		return render.Escape(fmt.Sprint(field.Value))
	}
	var about [][]string
	for _, field := range fields {
		about = append(about, []string{field.Name, cell(field)})
	}
	plies := [][]string{{"discs", "positions", "Yellow wins", "drawn", "Red wins"}}
	for _, row := range rows {
		var cells []string
		for _, field := range row.fields() {
			cells = append(cells, cell(field))
		}
		plies = append(plies, cells)
	}
	fmt.Fprint(a.out, render.Table("ll", about), "\n", render.Table("rrrrr", plies))
}
