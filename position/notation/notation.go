// Package notation reads positions in the forms that people and programs keep
// them in, and writes them back. docs/input.md describes the forms.
//
// A [Reader] streams in constant memory, and returns each position without waiting
// for the next. It works in three stages, and each file's name begins with its stage:
//
//  1. Classify says what one line is: a game, a row of a grid, a header, prose.
//  2. Frame decides which lines make a record. A board owns the text that touches it.
//  3. Parse turns a frame into positions. The rules of the game choose among the readings.
//
// What one record leaves to the next is a plain value, so the reader can go back to
// an earlier place. It does so when it had to answer before a pipe had sent all the
// lines that it wanted to see: see [VoidError].
//
// Columns in Go values always count from 0, and in messages as the input does.
package notation

import (
	"unicode/utf8"

	"github.com/c4solve/c4solve/position"
)

// Form is a way to write positions down.
type Form string

// The forms. Auto recognises the others from the content.
const (
	Auto  Form = ""
	Moves Form = "moves"
	Grid  Form = "grid"
	JSON  Form = "json"
	UCI   Form = "uci"
	Table Form = "table"
)

// Options say how to read and write. The zero value reads any form on 7x6, with
// columns counted from 1.
type Options struct {
	// Size is the board of every position.
	Size position.Size
	// AcceptNamedSize reads an input that names another board, as a link may, on
	// that board. Without it such an input is refused.
	AcceptNamedSize bool
	// ZeroBased counts numbered columns from 0. Links always count from 1, and
	// Kaggle's action from 0.
	ZeroBased bool
	// Form, unless it is [Auto], is the only form to accept.
	Form Form
	// First is the symbol or colour, such as "o" or "red", of the player who
	// began. It decides only boards on which both have as many discs, and
	// gives a game its [Record.Symbols].
	First string
	// BottomFirst and TopFirst say which row of a board is written first. Without
	// either, the input and the rules of the game decide.
	BottomFirst, TopFirst bool
	// Chosen asks for [Record.Chosen]: the token after a move string is then a
	// column, and not a score.
	Chosen bool
	// Warn, if not nil, is told of what was passed over or guessed, such as a
	// title, or which way up a board is.
	Warn func(message string)
	// NameOption, if not nil, words the options in warnings, as for [Explain].
	NameOption func(option, value string) string
	// Ready reports whether the input can be read without waiting for a writer
	// that may want an answer first. By default only files and memory can.
	Ready func() bool
}

// Validate reports an unknown Form or First, or options that contradict each other. Reading does so too.
func (o Options) Validate() error {
	switch o.Form {
	case Auto, Moves, Grid, JSON, UCI, Table:
	default:
		return advise("%v is not a form: use moves, grid, json, uci or table", setting{"from", quote(string(o.Form))})
	}
	if first := canonical(o.First); utf8.RuneCountInString(first) > 1 && first != "-1" {
		return advise("%v is not a player's symbol: use a disc's character, or a colour such as red", setting{"first", quote(o.First)})
	}
	if o.BottomFirst && o.TopFirst {
		return advise("give %v or %v, not both", bottomFirstSetting, topFirstSetting)
	}
	return nil
}

func (o Options) accepts(form Form) bool { return o.Form == Auto || o.Form == form }

// ColumnNumber returns the number that the user knows a column by.
func (o Options) ColumnNumber(column int) int {
	if o.ZeroBased {
		return column
	}
	return column + 1
}

// Unplayable is the score in [Record.ColumnScores] of a column that takes no disc.
const Unplayable position.Score = -1000

// Record is one position of the input, with whatever came with it.
type Record struct {
	// Line is where the record begins, from 1. It is 0 from [Parse].
	Line int
	// Text is the input on one line, cut if it is very long. It may hold any
	// character, so escape it before showing it.
	Text string

	Position position.Position
	// Moves are columns that reach the position.
	Moves []int
	// FromBoard reports that the input gave discs and no moves, so that Moves is
	// one possible order and perhaps not the game that was played.
	FromBoard bool
	// Symbols stood for the first and the second player. They are zero if the
	// input had none, or none that a [Symbol] names.
	Symbols [2]Symbol

	// Score and Outcome are the answers in the input, for the player to move,
	// or nil.
	Score   *position.Score
	Outcome *position.Outcome
	// ColumnScores is nil, or has the input's score for each column.
	ColumnScores []position.Score
	// Chosen is the playable column that an agent chose. It is nil if the input
	// names none, or without [Options.Chosen].
	Chosen *int
}
