package notation

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

const (
	maxTextBytes  = 400 // of [Record.Text]: the longest game, with commas, fits
	maxTitleBytes = 60  // of a title inside a warning
	maxQuoteBytes = 24  // of input inside a message
)

// ErrNoPosition ends an input that held no record at all, good or bad.
var ErrNoPosition = errors.New(`the input holds no position: write "start" for the empty board`)

// errNoRecord stands for a line that holds no record: a header, a title or a border.
var errNoRecord = errors.New("no record")

// Reader reads positions from a stream.
type Reader struct {
	options Options
	input   io.Reader
	lines   *lineSource // nil until the first Read, since opening it waits for input

	begun    bool   // a record has been returned
	table    *table // the header that rows follow, if there was one
	headless bool   // lines have been MOVES,ANSWER
	labelled bool   // column labels have opened a grid
	gridEnd  int    // the last line of the last record, if that was a grid
	listLine int    // where the JSON list of objects began, while it is open
	// discard, if not nil, drops the rest of a record that passed a limit. It
	// waits for the next Read so that the refusal comes at once.
	discard func()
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
	if r.discard != nil {
		r.discard()
		r.discard = nil
	}
	for {
		l, ok := r.lines.next()
		if !ok {
			return r.end()
		}
		rec, err := r.record(l)
		if errors.Is(err, errNoRecord) {
			continue
		}
		if rec.Text == "" {
			rec.Text = l.content()
		}
		r.begun, rec.Line, rec.Text = true, l.number, clip(rec.Text, maxTextBytes)
		if err != nil {
			return Record{Line: rec.Line, Text: rec.Text}, &ParseError{rec.Line, rec.Text, err}
		}
		return rec, nil
	}
}

// end says why there are no more records.
func (r *Reader) end() (Record, error) {
	switch {
	case !errors.Is(r.lines.err, io.EOF):
		return Record{}, r.lines.err
	case r.listLine != 0:
		return Record{}, fmt.Errorf("the JSON list that opens on line %d is not closed: the input may be cut short", r.listLine)
	case !r.begun:
		return Record{}, ErrNoPosition
	default:
		return Record{}, io.EOF
	}
}

// record reads the record that begins on a line, in whichever form it has.
func (r *Reader) record(l line) (Record, error) {
	switch {
	case l.cut && (r.table != nil || !r.opensJSON(l)):
		r.discard = func() { r.lines.skipRest(l) }
		return Record{}, errLongLine
	case r.table != nil && l.isComment():
		return r.commentOrRow(l)
	case l.isBlank():
		if r.table == nil && l.isComment() {
			r.readHeader(l) // "#" may head a column of row numbers
		}
		return Record{}, errNoRecord
	case r.table != nil:
		return r.tableRow(l)
	}
	// A printed matrix begins as JSON does, but has short lines and no objects.
	if r.accepts(Grid) && r.listLine == 0 && len(l.text) <= maxRowBytes {
		if rec, err := r.grid(l); !errors.Is(err, errNoGrid) {
			return rec, err
		}
	}
	r.gridEnd = 0
	if r.opensJSON(l) {
		return r.jsonValue(l)
	}
	text := l.content()
	if r.accepts(UCI) && isUCI(text, r.options.Size) {
		return r.options.parseUCI(text)
	}
	return r.movesOrHeading(l, text)
}

// movesOrHeading reads a line of moves, or else a table's header or a title.
func (r *Reader) movesOrHeading(l line, text string) (rec Record, err error) {
	if r.accepts(Moves) {
		if rec, err = r.moveLine(text); err == nil {
			return rec, nil
		}
	}
	switch {
	case r.readHeader(l) || r.accepts(Table) && isSeparatorHint(text):
		return Record{}, errNoRecord
	case !r.begun && r.isTitle(text):
		r.warn("line %d: skipped %s as a title", l.number, strconv.Quote(clip(text, maxTitleBytes)))
		return Record{}, errNoRecord
	case err == nil:
		return Record{}, fmt.Errorf("--from %s expects %s", r.options.Form, map[Form]string{
			Grid:  "a row of a grid, such as ..xo...",
			JSON:  "a JSON object",
			UCI:   "an x, o or b for each cell",
			Table: "a header with a moves or position column",
		}[r.options.Form])
	case strings.ContainsFunc(text, isPipe) && words(text) == 0:
		return Record{}, fmt.Errorf("%s is not a row of a grid: each cell is a disc or empty", quote(text))
	case isProse(text):
		return Record{}, fmt.Errorf("%s is neither a position nor a header with a moves or position column: a comment begins with #", quote(text))
	default:
		return Record{}, err
	}
}

func (r *Reader) accepts(form Form) bool { return r.options.Form == Auto || r.options.Form == form }

func (r *Reader) warn(format string, args ...any) {
	if r.options.Warn != nil {
		r.options.Warn(fmt.Sprintf(format, args...))
	}
}

// Parse reads the one position in text, such as a command-line argument, in any
// form. Its errors are [*ParseError]s, and the Record then has only its Text.
func Parse(text string, options Options) (Record, error) {
	reader := NewReader(strings.NewReader(text), options)
	rec, err := reader.Read()
	if err == nil {
		_, err = reader.Read()
		if errors.Is(err, io.EOF) {
			rec.Line = 0
			return rec, nil
		}
		if _, bad := errors.AsType[*ParseError](err); bad || err == nil {
			err = errors.New("more follows the position: give each one as an argument of its own, or use --input")
		}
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
