package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/keyreport"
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
			printer := keyreport.NewPrinter(flags.output.open(a), keyreport.Options{TicTacToe: flags.game == ticTacToeGame})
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

func (f *keyFlags) encodeConnectFour(ctx context.Context, a *app, args []string, printer *keyreport.Printer) error {
	codec, err := f.codec()
	if err != nil {
		return err
	}
	return batch[keyreport.Keyed]{
		answer: func(_ context.Context, r notation.Record) (keyreport.Keyed, error) {
			key, err := codec.EncodeGame(r.Moves)
			return keyreport.ConnectFour(a.view(f.input.boardFlags, r.Symbols), codec, key, r.Position, r.Moves), err
		},
		print: func(e entry, k keyreport.Keyed) error { return printKeyed(printer, e, k) },
	}.run(ctx, a, &f.input, args)
}

func (f *keyFlags) encodeTicTacToe(cmd *cobra.Command, a *app, args []string, printer *keyreport.Printer) error {
	e, err := f.ticTacToeEncoding(cmd)
	if err != nil {
		return err
	}
	lines := lineInput{file: f.input.file, noun: "game"}
	return lines.answer(cmd.Context(), a, args, printer, func(text string) (keyreport.Keyed, error) {
		moves, err := tictactoe.ParseMoves(text)
		if err != nil {
			return keyreport.Keyed{}, err
		}
		key, err := e.EncodeGame(moves)
		return keyreport.TicTacToe(e, key, moves), err
	})
}

// printKeyed prints the answer to an entry, or the line that stands in for it.
func printKeyed(out *keyreport.Printer, e entry, k keyreport.Keyed) error {
	if e.err != nil {
		return out.PrintBadInput(e.Text, errorMessage(e.err))
	}
	return out.PrintKeyed(k)
}
