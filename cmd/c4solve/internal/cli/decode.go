package cli

import (
	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/keyreport"
	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/position/notation"
)

func newDecodeCommand(a *app) *cobra.Command {
	var flags keyFlags
	cmd := &cobra.Command{
		Use:   "decode [KEY...]",
		Short: "Turn keys back into positions",
		Long: `Give moves that reach the position of each key in the arguments, in --input or
on standard input. A key is 0s and 1s, which spaces or underscores may group.
"c4solve encode --help" lists the encodings.`,
		Example: `  c4solve decode -e prefix 001110100000011
  c4solve encode -e rank 44352 | c4solve decode -e rank
  c4solve decode --game tictactoe -e planes 111000000_000110000`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			lines := lineInput{file: flags.input.file, noun: "key"}
			newDecoder := flags.connectFourDecoder
			if flags.game == ticTacToeGame {
				newDecoder = flags.ticTacToeDecoder
			}
			d, err := newDecoder(cmd, a)
			if err != nil {
				return err
			}
			lines.keepBlank = d.hasEmptyKey
			printer := keyreport.NewPrinter(flags.output.open(a), keyreport.Options{Decoding: true, TicTacToe: flags.game == ticTacToeGame})
			return lines.answer(cmd.Context(), a, args, printer, func(text string) (keyreport.Keyed, error) {
				key, err := encoding.ParseKey(text)
				if err != nil {
					return keyreport.Keyed{}, err
				}
				return d.decode(key)
			})
		},
	}
	flags.input.boardFlags.add(cmd)
	cmd.Flags().StringVarP(&flags.input.file, "input", "i", "", "read keys from `FILE`, or - for standard input")
	flags.add(cmd)
	return cmd
}

// keyDecoder reads the keys of one encoding.
type keyDecoder struct {
	decode func(encoding.Key) (keyreport.Keyed, error)
	// hasEmptyKey is set if the empty board has a key of no bits.
	hasEmptyKey bool
}

func (f *keyFlags) connectFourDecoder(_ *cobra.Command, a *app) (keyDecoder, error) {
	codec, err := f.codec()
	if err != nil {
		return keyDecoder{}, err
	}
	if !codec.Encoding().Decodable() {
		_, err := codec.Decode(encoding.Key{}) // Say why once, and not for every key.
		return keyDecoder{}, err
	}
	view := a.view(f.input.boardFlags, [2]notation.Symbol{})
	return keyDecoder{hasEmptyKey: !codec.Encoding().FixedLength(), decode: func(key encoding.Key) (keyreport.Keyed, error) {
		p, moves, err := codec.DecodeGame(key)
		return keyreport.ConnectFour(view, codec, key, p, moves), err
	}}, nil
}

func (f *keyFlags) ticTacToeDecoder(cmd *cobra.Command, _ *app) (keyDecoder, error) {
	e, err := f.ticTacToeEncoding(cmd)
	return keyDecoder{decode: func(key encoding.Key) (keyreport.Keyed, error) {
		_, moves, err := e.DecodeGame(key)
		return keyreport.TicTacToe(e, key, moves), err
	}}, err
}
