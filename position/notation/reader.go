package notation

import (
	"errors"
	"io"
	"strconv"
	"strings"
)

const (
	maxTextBytes  = 400 // of [Record.Text]: the longest game, with commas, fits
	maxQuoteBytes = 24  // of input inside a message
)

// ErrNoPosition ends an input that held no record at all, good or bad.
var ErrNoPosition = errors.New(`the input holds no position: write "start" for the empty board`)

// Reader reads positions from a stream.
type Reader struct {
	options Options
	input   io.Reader
	lines   *lineSource // nil until the first Read, since opening it waits for input

	begun    bool // a record has been returned
	headless bool // lines have been MOVES,ANSWER
}

// NewReader returns a reader of input. It reads nothing before the first Read.
func NewReader(input io.Reader, options Options) *Reader {
	return &Reader{options: options, input: input}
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
		r.lines = newLineSource(r.input)
	}
	for {
		l, ok := r.lines.next()
		if !ok {
			if !r.begun && errors.Is(r.lines.err, io.EOF) {
				return Record{}, ErrNoPosition
			}
			return Record{}, r.lines.err
		}
		if l.isBlank() {
			continue
		}
		r.begun = true
		rec, err := r.moveLine(l.content())
		rec.Line, rec.Text = l.number, clip(l.content(), maxTextBytes)
		if l.cut {
			err = errLongLine
		}
		if err != nil {
			return Record{Line: rec.Line, Text: rec.Text}, &ParseError{rec.Line, rec.Text, err}
		}
		return rec, nil
	}
}

// Parse reads the one position in text, such as a command-line argument, in any
// form. Its errors are [*ParseError]s, and the Record then has only its Text.
func Parse(text string, options Options) (Record, error) {
	reader := NewReader(strings.NewReader(text), options)
	rec, err := reader.Read()
	if err == nil {
		if _, next := reader.Read(); errors.Is(next, io.EOF) {
			rec.Line = 0
			return rec, nil
		}
		err = errors.New("more follows the position: give each one as an argument of its own, or use --input")
	}
	if bad, ok := errors.AsType[*ParseError](err); ok {
		err = bad.Err
	}
	text = clip(strings.Join(strings.Fields(text), " "), maxTextBytes)
	return Record{Text: text}, &ParseError{Text: text, Err: err}
}

// clip cuts text to about that many bytes.
func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "..."
}

// quote makes input safe and short enough for a message.
func quote(text string) string { return strconv.Quote(clip(text, maxQuoteBytes)) }
