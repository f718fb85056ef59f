// Package notation reads positions in the forms that people and programs keep
// them in, and writes them back.
//
// A [Reader] recognises each form from its content: move strings, links, text
// grids, Kaggle and PettingZoo JSON, UCI rows, and CSV or TSV tables, whether
// gzipped or not and in UTF-8 or UTF-16. It streams in constant memory, and
// returns each position without waiting for the next. docs/input.md describes
// the forms.
//
// Columns in Go values always count from 0. Error messages count them as the
// input does, and name the c4solve flag that matches a field of [Options].
package notation

import (
	"fmt"

	"github.com/c4solve/c4solve/position"
)

// Form is a way to write positions down. Its value is its name on the command line.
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
	// ZeroBased counts numbered columns from 0. Links always count from 1, and
	// Kaggle's action from 0.
	ZeroBased bool
	// Form, unless it is [Auto], is the only form to accept.
	Form Form
	// First is the symbol or colour, such as "o" or "red", of the player who
	// began. It decides only boards on which both have as many discs.
	First string
	// Chosen asks for [Record.Chosen]: the token after a move string is then a
	// column, and not a score.
	Chosen bool
	// Warn, if not nil, is told of what was passed over, such as a title.
	Warn func(message string)
}

// Validate reports an unknown Form or First. Reading does so too.
func (o Options) Validate() error {
	switch o.Form {
	case Auto, Moves, Grid, JSON, UCI, Table:
	default:
		return fmt.Errorf("--from %q is not a form: use moves, grid, json, uci or table", string(o.Form))
	}
	if _, ok := parseSymbol(o.First); !ok && o.First != "" {
		return fmt.Errorf("--first %q is not a player's symbol: use x, o, 1, 2, or a colour such as red or yellow", o.First)
	}
	return nil
}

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
	// input had none.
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

// ParseError is a record that could not be read. Reading may go on after it.
type ParseError struct {
	// Line and Text are as in [Record].
	Line int
	Text string
	// Err is the reason.
	Err error
}

func (e *ParseError) Error() string {
	if e.Line == 0 {
		return e.Err.Error()
	}
	return fmt.Sprintf("line %d: %v", e.Line, e.Err)
}

// Unwrap returns the reason.
func (e *ParseError) Unwrap() error { return e.Err }
