package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/encoding/tictactoe"
)

// gameName is a value of --game.
type gameName string

const (
	connectFourGame gameName = "connect4"
	ticTacToeGame   gameName = "tictactoe"
)

// keyFlags are the flags of encode and decode.
type keyFlags struct {
	game gameName
	// encoding stays a name until the game is known, and is "" for the default.
	encoding string
	input    inputFlags
	output   outputFlags
}

// add adds all but the input flags, in which the two commands differ.
func (f *keyFlags) add(cmd *cobra.Command) {
	f.game = connectFourGame
	addChoice(cmd, &f.game, "game", "game", connectFourGame, ticTacToeGame)
	cmd.Flags().StringVarP(&f.encoding, "encoding", "e", "",
		fmt.Sprintf("`NAME` of the encoding (default %s, or %s for tic-tac-toe)", encoding.Default().Name(), tictactoe.Default().Name()))
	_ = cmd.RegisterFlagCompletionFunc("encoding", func(*cobra.Command, []string, string) (names []string, _ cobra.ShellCompDirective) {
		for _, row := range encodingRows(f.game) {
			names = append(names, cobra.CompletionWithDesc(row[1], row[2]))
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	}) // It fails only for a missing flag.
	f.output.add(cmd)
}

// encodingRows returns an indent, the name and the summary of each encoding.
func encodingRows(game gameName) (rows [][]string) {
	if game == ticTacToeGame {
		for _, e := range tictactoe.All() {
			rows = append(rows, []string{"", e.Name(), e.Summary()})
		}
		return rows
	}
	for _, e := range encoding.All() {
		rows = append(rows, []string{"", e.Name(), e.Summary()})
	}
	return rows
}

func listEncodings() string {
	return "Connect Four encodings:\n" + render.Table("", encodingRows(connectFourGame)) +
		"\nTic-tac-toe encodings:\n" + render.Table("", encodingRows(ticTacToeGame))
}

func (f *keyFlags) codec() (*encoding.Codec, error) {
	e, err := encoding.Lookup(cmp.Or(f.encoding, encoding.Default().Name()))
	if err != nil {
		if _, otherErr := tictactoe.Lookup(f.encoding); otherErr == nil {
			err = fmt.Errorf("encoding %s is for tic-tac-toe: add --game %s", f.encoding, ticTacToeGame)
		}
		return nil, err
	}
	return e.Bind(f.input.size)
}

func (f *keyFlags) ticTacToeEncoding(cmd *cobra.Command) (*tictactoe.Encoding, error) {
	for _, flag := range append([]string{"size", "zero-based"}, formFlagNames...) {
		if cmd.Flags().Changed(flag) {
			return nil, fmt.Errorf("--%s does not apply to --game %s", flag, ticTacToeGame)
		}
	}
	return tictactoe.Lookup(cmp.Or(f.encoding, tictactoe.Default().Name()))
}
