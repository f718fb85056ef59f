package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/record"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/encoding/tictactoe"
	"github.com/c4solve/c4solve/position"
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
	for _, flag := range []string{"size", "zero-based", "from", "first"} {
		if cmd.Flags().Changed(flag) {
			return nil, fmt.Errorf("--%s does not apply to --game %s", flag, ticTacToeGame)
		}
	}
	return tictactoe.Lookup(cmp.Or(f.encoding, tictactoe.Default().Name()))
}

// keyed is a position of either game, with its key.
type keyed struct {
	moves, encoding string
	key             encoding.Key
	// extra are fields that only one game has.
	extra []record.Field
	draw  func() (keyDrawing, error)
}

func connectFourKeyed(view render.View, codec *encoding.Codec, key encoding.Key, p position.Position, moves []int) keyed {
	e := codec.Encoding()
	k := keyed{moves: view.Notation.FormatMoves(moves), encoding: e.Name(), key: key}
	k.draw = func() (keyDrawing, error) {
		groups, err := codec.Groups(key)
		drawing := keyDrawing{keyed: k, summary: e.Summary(), board: view.Board(p), groups: groups}
		switch {
		case !e.Exact():
			drawing.note = "other positions may share it"
		case e.Folds():
			drawing.note = "the mirror image shares it"
		case !e.FixedLength():
			drawing.note = fmt.Sprintf("the longest has %d", codec.MaxBits())
		}
		return drawing, err
	}
	return k
}

func ticTacToeKeyed(e *tictactoe.Encoding, key encoding.Key, moves []int) keyed {
	var winner any
	note := "it says that nobody has won"
	for _, player := range []tictactoe.Player{tictactoe.X, tictactoe.O} {
		if e.HasWon(key, player) {
			winner, note = player.String(), fmt.Sprintf("it says that %v has won", player)
		}
	}
	k := keyed{moves: tictactoe.FormatMoves(moves), encoding: e.Name(), key: key, extra: []record.Field{record.F("winner", winner)}}
	k.draw = func() (keyDrawing, error) {
		p, err := tictactoe.FromMoves(moves...)
		if err != nil {
			return keyDrawing{}, err
		}
		board := strings.NewReplacer("x", " X", "o", " O", ".", " .", "\n", "\n ").Replace(" " + p.String())
		groups, err := e.Groups(key)
		return keyDrawing{keyed: k, summary: e.Summary(), board: board, groups: groups, note: note}, err
	}
	return k
}
