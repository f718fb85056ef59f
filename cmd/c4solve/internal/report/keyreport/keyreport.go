// Package keyreport has the results of encode and decode, and their forms.
package keyreport

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/encoding/tictactoe"
	"github.com/c4solve/c4solve/position"
)

// Keyed is a position of either game, with its key.
type Keyed struct {
	Position string `json:"position"`
	Encoding string `json:"encoding"`
	Bits     int    `json:"bits"`
	Key      string `json:"key"`
	*ticTacToeFields

	// draw is called only for text, since it takes far longer than a key.
	draw func() (drawing, error)
}

type ticTacToeFields struct {
	Winner *string `json:"winner"`
}

// ConnectFour returns the position after some moves, with its key.
func ConnectFour(view render.View, codec *encoding.Codec, key encoding.Key, p position.Position, moves []int) Keyed {
	e := codec.Encoding()
	k := Keyed{Position: view.Notation.FormatMoves(moves), Encoding: e.Name(), Bits: key.Len(), Key: key.String()}
	k.draw = func() (drawing, error) {
		groups, err := codec.Groups(key)
		d := drawing{Keyed: k, summary: e.Summary(), board: view.Board(p), groups: groups}
		switch {
		case !e.Exact():
			d.note = "other positions may share it"
		case e.Folds():
			d.note = "the mirror image shares it"
		case !e.FixedLength():
			d.note = fmt.Sprintf("the longest has %d", codec.MaxBits())
		}
		return d, err
	}
	return k
}

// TicTacToe returns the position after some moves, with its key and the winner that the key gives.
func TicTacToe(e *tictactoe.Encoding, key encoding.Key, moves []int) Keyed {
	k := Keyed{Position: tictactoe.FormatMoves(moves), Encoding: e.Name(), Bits: key.Len(), Key: key.String(), ticTacToeFields: &ticTacToeFields{}}
	winner := "nobody"
	for _, player := range []tictactoe.Player{tictactoe.X, tictactoe.O} {
		if e.HasWon(key, player) {
			winner = player.String()
			k.Winner = &winner
		}
	}
	k.draw = func() (drawing, error) {
		p, err := tictactoe.FromMoves(moves...)
		if err != nil {
			return drawing{}, err
		}
		board := strings.NewReplacer("x", " X", "o", " O", ".", " .", "\n", "\n ").Replace(" " + p.String())
		groups, err := e.Groups(key)
		return drawing{Keyed: k, summary: e.Summary(), board: board, groups: groups, note: "it says that " + winner + " has won"}, err
	}
	return k
}

// Options say what all the keys of a run have in common.
type Options struct {
	// Decoding is set if the keys are the input. Plain output then has the positions instead.
	Decoding  bool
	TicTacToe bool
}

// Printer prints what encode and decode find.
type Printer struct {
	*report.Printer
	output  report.Output
	options Options
}

// NewPrinter returns a printer of keys.
func NewPrinter(output report.Output, options Options) *Printer {
	header := report.Header{Records: []any{Keyed{}, report.BadInput{}}}
	if !options.TicTacToe {
		header.Without = []string{"winner"}
	}
	printer := output.Printer(header)
	printer.Spaced = true
	return &Printer{printer, output, options}
}

// PrintKeyed prints one position and its key.
func (p *Printer) PrintKeyed(k Keyed) error {
	var drawErr error
	err := p.Print(report.Forms{
		Text: func() string {
			d, err := k.draw()
			if err != nil {
				drawErr = err
				return ""
			}
			return d.text(p.output.Style, p.output.Width)
		},
		// Not a report.Line, which would write the key of no bits as a dash.
		Plain: func() string {
			if p.options.Decoding {
				return k.Position + "\n"
			}
			return k.Key + "\n"
		},
		Records: report.One(k),
	})
	return cmp.Or(drawErr, err)
}
