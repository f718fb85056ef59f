package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/record"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/solver/checkpoint"
)

func newCheckpointCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "checkpoint",
		Short: "Describe the saved work of a long solve",
		Long: `A checkpoint is the folder in which solve or analyze --checkpoint saves its work.
The same command resumes it, and any number of processes may share it.`,
		Example: checkpointExample,
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newCheckpointInfoCommand(a))
	return cmd
}

const checkpointExample = `  c4solve solve --size 6x5 --checkpoint 6x5.checkpoint start
  c4solve checkpoint info 6x5.checkpoint`

func newCheckpointInfoCommand(a *app) *cobra.Command {
	var board boardFlags
	var output outputFlags
	cmd := &cobra.Command{
		Use:   "info DIR",
		Short: "Describe a checkpoint, and the bounds proven so far",
		Long: `Info describes the checkpoint in DIR, which may be in use, and lists the costly
positions that were asked for with their bounds. Each stands for its mirror image too.`,
		Example: checkpointExample,
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			summary, err := checkpoint.Describe(args[0], a.warn)
			if err != nil {
				return err
			}
			if cmd.Flags().Changed("size") && summary.Size != board.size {
				return fmt.Errorf("%s is a checkpoint for the %v board, not for %v", args[0], summary.Size, board.size)
			}
			return printCheckpoint(a, output.format(a), board, args[0], summary)
		},
	}
	board.add(cmd)
	output.add(cmd)
	return cmd
}

// askedRow is a position of a checkpoint as it is printed.
type askedRow struct {
	Position string `json:"position"`
	Lower    int    `json:"lower"`
	Upper    int    `json:"upper"`
}

// printCheckpoint prints the fields and then a line a position. CSV has the positions alone.
func printCheckpoint(a *app, format record.Format, board boardFlags, dir string, summary checkpoint.Summary) error {
	fields := []record.Field{
		record.F("folder", dir), record.F("size", summary.Size.String()), record.F("runs", summary.Runs),
		record.F("proofs", summary.Proofs), record.F("nodes", int(summary.Nodes)), record.F("bytes", int(summary.Bytes)),
	}
	rows, table := []askedRow{}, [][]string{{"position", "score"}}
	for _, asked := range summary.Asked {
		name := bookMoves(board, asked.Position)
		rows = append(rows, askedRow{name, int(asked.Lower), int(asked.Upper)})
		table = append(table, []string{name, render.Bounds(solver.Bounds{Lower: asked.Lower, Upper: asked.Upper})})
	}

	out := record.NewWriter(a.out, format, "position", "lower", "upper")
	var err error
	switch format {
	case record.JSON:
		return out.Write(append(fields, record.F("positions", rows))...)
	case record.Text:
		if err = printFields(a, format, fields); len(rows) > 0 {
			fmt.Fprint(a.out, "\n", render.Table("lr", table))
		}
		return err
	case record.Plain:
		err = printFields(a, format, fields)
	default:
	}
	for _, row := range rows {
		if err == nil {
			err = out.Write(record.F("position", row.Position), record.F("lower", row.Lower), record.F("upper", row.Upper))
		}
	}
	return err
}

// printFields prints one record, for people and in plain as a line for each field.
func printFields(a *app, format record.Format, fields []record.Field) error {
	out := record.NewWriter(a.out, format)
	switch format {
	case record.Text:
		fmt.Fprint(a.out, fieldTable(fields))
	case record.Plain:
		for _, field := range fields {
			if err := out.Write(record.F("name", field.Name), field); err != nil {
				return err
			}
		}
	default:
		return out.Write(fields...)
	}
	return nil
}
