package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/record"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
)

// outputForm is a value of convert's --to.
type outputForm string

const (
	toMoves  outputForm = "moves"
	toGrid   outputForm = "grid"
	toKaggle outputForm = "kaggle"
	toUCI    outputForm = "uci"
)

func newConvertCommand(a *app) *cobra.Command {
	var input inputFlags
	var output outputFlags
	form := toMoves
	cmd := &cobra.Command{
		Use:   "convert [POSITION...]",
		Short: "Write positions in another form",
		Long: `Write each position in the arguments, in --input or on standard input in
another form. A board becomes moves that reach it, which may not be the order in
which they were played.`,
		Example: `  c4solve convert --to grid 44352
  c4solve convert --to kaggle "d1 d2 c1 e1 b1"
  c4solve convert --to uci 44352 | c4solve convert --to moves`,
		RunE: func(cmd *cobra.Command, args []string) error {
			c := converter{app: a, options: input.notation(), form: form, format: output.format(a)}
			columns := []string{"position", string(form), "error"}
			if form == toMoves {
				columns = []string{"position", "error"}
			}
			c.records = record.NewWriter(a.out, c.format, columns...)
			return batch[string]{answer: c.convert, print: c.print}.run(cmd.Context(), a, &input, args)
		},
	}
	input.add(cmd)
	output.add(cmd)
	addChoice(cmd, &form, "to", "form to write", toMoves, toGrid, toKaggle, toUCI)
	return cmd
}

type converter struct {
	app     *app
	options notation.Options
	form    outputForm
	format  record.Format
	records *record.Writer
	printed bool
}

func (c *converter) convert(_ context.Context, rec notation.Record) (string, error) {
	switch c.form {
	case toGrid:
		return notation.FormatGrid(rec.Position), nil
	case toKaggle:
		return notation.FormatKaggle(rec.Position), nil
	case toUCI:
		return notation.FormatUCI(rec.Position, knownOutcome(rec)), nil
	default:
		return c.options.FormatMoves(rec.Moves), nil
	}
}

// knownOutcome returns the outcome that came with a position, or nil.
func knownOutcome(rec notation.Record) *position.Outcome {
	if rec.Score != nil {
		return new(rec.Score.Outcome())
	}
	return rec.Outcome
}

func (c *converter) print(e entry, text string) error {
	hasFields := c.format == record.JSON || c.format == record.CSV
	if c.form == toGrid && c.printed && !hasFields {
		fmt.Fprintln(c.app.out)
	}
	c.printed = true
	switch {
	case e.err != nil:
		return printBadInput(c.records, c.format, e)
	case !hasFields:
		_, err := fmt.Fprintln(c.app.out, text)
		return err
	}
	moves := record.F("position", c.options.FormatMoves(e.Moves))
	switch {
	case c.form == toMoves:
		return c.records.Write(moves)
	case c.form == toGrid:
		return c.records.Write(moves, record.F("grid", strings.Split(text, "\n")))
	case c.form == toKaggle && c.format == record.JSON:
		return c.records.Write(moves, record.F("kaggle", json.RawMessage(text)))
	default:
		return c.records.Write(moves, record.F(string(c.form), text))
	}
}
