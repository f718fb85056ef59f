package notation

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/c4solve/c4solve/internal/plaintext"
)

const (
	maxTextBytes  = 400 // of [Record.Text]: the longest game, with commas, fits
	maxLookahead  = 100 // the lines of one grid or title
	maxQuoteBytes = 24  // of input inside a message
)

var (
	errNoRecord  = errors.New("no record")    // the line is a header, a title or a border
	errOtherForm = errors.New("another form") // the line is left to the next form
)

type line = plaintext.Line

// Reader reads positions from a stream.
type Reader struct {
	options Options
	input   io.Reader
	lines   *plaintext.Lines // nil until the first Read, since opening it waits for input
	line    int              // where the current record begins
	results []result         // a line may hold several

	begun, failed bool // there has been a record, and the last was refused
	trustsMoves   bool // a moves field has held a long game, or has had its warning
	games         moveLines
	gameEnd       int     // the last line that was a game
	gridEnd       int     // the last line of the last record, if that was a grid
	labelled      bool    // column labels have opened a grid
	mover         string  // whom a title says is to move on the next board
	table         *table  // the header that rows follow, if there was one
	listLine      int     // where the JSON list of objects began, while it is open
	episode       *Record // the game up to the last step of a Kaggle episode
	// The lines that belong to something refused get its error, until one does not.
	belongs func(line) bool
	refusal error
}

type result struct {
	Record
	err error
}

// NewReader returns a reader of input. It reads nothing before the first Read.
func NewReader(input io.Reader, options Options) *Reader {
	return &Reader{options: options, input: input, games: moveLines{Options: options}}
}

// Read returns the next record, or io.EOF after the last.
//
// A [*ParseError] stands for one bad record: the Record then has only its Line
// and Text, and reading may go on. Any other error, such as a failure of the
// stream or [ErrNoPosition], is final.
func (r *Reader) Read() (Record, error) {
	if r.lines == nil {
		if err := r.options.Validate(); err != nil {
			return Record{}, err
		}
		r.lines = plaintext.NewLines(r.input, r.options.Ready)
	}
	for len(r.results) == 0 {
		l, ok := r.lines.Next()
		if !ok {
			return Record{}, r.end()
		}
		r.line = l.Number
		if rec, err := r.record(l); !errors.Is(err, errNoRecord) {
			return r.finish(rec, l.Content(), err)
		}
	}
	next := r.results[0]
	r.results = r.results[1:]
	return r.finish(next.Record, "", next.err)
}

// finish gives a record its line and text, and makes its error a [ParseError].
func (r *Reader) finish(rec Record, text string, err error) (Record, error) {
	r.begun, rec.Line, rec.Text = true, r.line, clip(cmp.Or(rec.Text, text), maxTextBytes)
	if r.failed = err != nil; r.failed {
		return Record{Line: rec.Line, Text: rec.Text}, &ParseError{rec.Line, rec.Text, err}
	}
	if first := canonical(r.options.First); !rec.FromBoard {
		rec.Symbols = symbolsOf([2]string{first, cmp.Or(opponents[first], "R")})
	}
	return rec, nil
}

// end says why there are no more records.
func (r *Reader) end() error {
	switch ended := errors.Is(r.lines.Err(), io.EOF); {
	case ended && r.listLine != 0:
		return fmt.Errorf("the JSON list that opens on line %d is not closed: the input may be cut short", r.listLine)
	case ended && !r.begun:
		return ErrNoPosition
	}
	return r.lines.Err()
}

// record reads the record that begins on a line, in whichever form it has.
func (r *Reader) record(l line) (Record, error) {
	if r.belongs != nil {
		if inside := r.belongs(l); l.IsBlank() {
			return Record{}, errNoRecord
		} else if inside {
			return Record{}, r.refusal
		}
	}
	if r.belongs = nil; r.table == nil && r.opensJSON(l) {
		return r.jsonValue(l)
	}
	switch err := r.lines.Check(l); {
	case err != nil:
		return Record{}, err
	case r.table != nil:
		return r.tableRow(l)
	case l.IsComment() && r.readHeader(l), l.IsBlank(): // "#" may head a column of row numbers
		return Record{}, errNoRecord
	}
	text, games := l.Content(), r.games // a copy, until the line is taken for a game
	game, gameErr := games.read(text)
	isGame := gameErr == nil && r.accepts(Moves)
	rec, err := r.board(l, text, isGame)
	if errors.Is(err, errOtherForm) {
		r.gridEnd, r.labelled = 0, false
		rec, err = r.gameInParts(text, isGame)
	}
	switch {
	case !errors.Is(err, errOtherForm):
		return rec, err
	case !isGame:
		return Record{}, r.notAGame(l, text, gameErr)
	case r.skipsTitle(text, true):
		return Record{}, errNoRecord
	case games.doubt != "":
		r.warn("%s", games.doubt)
	}
	r.games, r.gameEnd = games, l.Number
	return game, nil
}

func (r *Reader) accepts(form Form) bool { return r.options.Form == Auto || r.options.Form == form }

func (r *Reader) warn(format string, args ...any) {
	if r.options.Warn != nil {
		r.options.Warn(fmt.Sprintf("line %d: ", r.line) + fmt.Sprintf(format, args...))
	}
}

// Parse reads the one position in text, such as a command-line argument, in any
// form. Its errors are [*ParseError]s, and the Record then has only its Text.
func Parse(text string, options Options) (Record, error) {
	reader := NewReader(strings.NewReader(text), options)
	rec, err := reader.Read()
	if err == nil {
		if _, err = reader.Read(); errors.Is(err, io.EOF) {
			rec.Line = 0
			return rec, nil
		} else if err == nil {
			err = errors.New("more follows the position: give each one on its own")
		}
	}
	if bad, ok := errors.AsType[*ParseError](err); ok {
		err = bad.Err
	}
	return Record{Text: oneLine(text)}, &ParseError{Text: oneLine(text), Err: err}
}
