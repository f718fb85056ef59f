package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/record"
	"github.com/c4solve/c4solve/encoding/tictactoe"
	"github.com/c4solve/c4solve/position/notation"
)

func newEncodeCommand(a *app) *cobra.Command {
	var flags keyFlags
	cmd := &cobra.Command{
		Use:   "encode [POSITION...]",
		Short: "Write positions as the bits of an encoding",
		Long: `Write the key of each position in the arguments, in --input or on standard
input, as 0s and 1s. A tic-tac-toe position is the cells played, 1 to 9.

` + listEncodings(),
		Example: `  c4solve encode 44352
  c4solve encode -e prefix 4453
  c4solve encode -e folded --size 8x7 --format json 44352
  c4solve encode --game tictactoe -e record 14253`,
		RunE: func(cmd *cobra.Command, args []string) error {
			printer := flags.printer(a, func(k keyed) string { return k.key.String() })
			if flags.game == ticTacToeGame {
				return flags.encodeTicTacToe(cmd, a, args, printer)
			}
			return flags.encodeConnectFour(cmd.Context(), a, args, printer)
		},
	}
	flags.input.add(cmd)
	flags.add(cmd)
	return cmd
}

func (f *keyFlags) encodeConnectFour(ctx context.Context, a *app, args []string, printer *keyPrinter) error {
	codec, err := f.codec()
	if err != nil {
		return err
	}
	return batch[keyed]{
		answer: func(_ context.Context, r notation.Record) (keyed, error) {
			key, err := codec.EncodeGame(r.Moves)
			return connectFourKeyed(a.view(f.input.boardFlags, r.Symbols), codec, key, r.Position, r.Moves), err
		},
		print: printer.print,
	}.run(ctx, a, &f.input, args)
}

func (f *keyFlags) encodeTicTacToe(cmd *cobra.Command, a *app, args []string, printer *keyPrinter) error {
	e, err := f.ticTacToeEncoding(cmd)
	if err != nil {
		return err
	}
	lines := lineInput{file: f.input.file, noun: "game"}
	return lines.answer(cmd.Context(), a, args, printer, func(text string) (keyed, error) {
		moves, err := tictactoe.ParseMoves(text)
		if err != nil {
			return keyed{}, err
		}
		key, err := e.EncodeGame(moves)
		return ticTacToeKeyed(e, key, moves), err
	})
}

// keyPrinter writes what encode and decode find.
type keyPrinter struct {
	app     *app
	format  record.Format
	records *record.Writer
	// plain returns the whole of a plain line.
	plain   func(keyed) string
	printed bool
}

func (f *keyFlags) printer(a *app, plain func(keyed) string) *keyPrinter {
	format, columns := f.output.format(a), []string{"position", "encoding", "bits", "key", "winner", "error"}
	if f.game != ticTacToeGame {
		columns = []string{"position", "encoding", "bits", "key", "error"}
	}
	return &keyPrinter{app: a, format: format, records: record.NewWriter(a.out, format, columns...), plain: plain}
}

func (p *keyPrinter) print(e entry, k keyed) (err error) {
	switch {
	case e.err != nil:
		return printBadInput(p.records, p.format, e)
	case p.format == record.Plain:
		// Not a record, which would write the key of no bits as a dash.
		_, err = fmt.Fprintln(p.app.out, p.plain(k))
		return err
	case p.format != record.Text:
		fields := []record.Field{record.F("position", k.moves), record.F("encoding", k.encoding), record.F("bits", k.key.Len()), record.F("key", k.key.String())}
		return p.records.Write(append(fields, k.extra...)...)
	}
	drawing, err := k.draw()
	if err != nil {
		return err
	}
	if p.printed {
		fmt.Fprintln(p.app.out)
	}
	p.printed = true
	_, err = fmt.Fprint(p.app.out, drawing.text(p.app.style, p.app.width))
	return err
}
