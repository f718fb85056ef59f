package notation

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/c4solve/c4solve/internal/plaintext"
)

// Reader reads positions from a stream.
type Reader struct {
	options Options
	input   io.Reader
	source  *source // nil until the first Read, since opening it waits for input

	// current is how far the input has been answered. The answers up to settled will
	// stand, and early holds those after it, which were given before all that bears
	// on them had arrived.
	current, settled progress
	early            output

	// found is the output of the last steps, of which Read has still to return unread.
	found  output
	unread []result
}

// progress is all that the records before a place leave to those after it.
type progress struct {
	layout  layout
	history history
	// searchedTo is how far the last search for a board's neighbours went.
	searchedTo plaintext.Place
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
	if r.source == nil {
		if err := r.options.Validate(); err != nil {
			return Record{}, err
		}
		r.source = &source{Lines: plaintext.NewLines(r.input, r.options.Ready)}
	}
	for len(r.unread) == 0 {
		if !r.advance() {
			return Record{}, r.end()
		}
	}
	next := &r.unread[0]
	r.unread = r.unread[1:]
	if next.err != nil {
		return Record{Line: next.Line, Text: next.Text}, &ParseError{next.Line, next.Text, next.err}
	}
	return next.Record, nil
}

// advance reads on, and reports false if nothing more will come of it.
func (r *Reader) advance() bool {
	r.found.clear()
	if r.current.layout.isAfter(&r.settled.layout) {
		return r.reconsider()
	}
	ok, isEarly := r.step(&r.current, &r.found)
	if isEarly {
		r.early = r.found.copyFrom(0, 0)
	} else {
		r.settle(&r.current)
	}
	r.warn(r.found.warnings)
	r.unread = r.found.results
	return ok
}

func (r *Reader) settle(at *progress) {
	r.settled = *at
	r.source.Release(at.layout.place)
}

// step frames and parses one record, or passes over a line. It reports false at the
// end of the input, and isEarly if it did without a line that had not arrived.
func (r *Reader) step(at *progress, out *output) (ok, isEarly bool) {
	f := framer{Options: r.options, source: r.source, layout: at.layout}
	if !f.next() {
		return false, false
	}
	at.layout = f.layout
	history, results, warnings := at.history, len(out.results), len(out.warnings)
	var needsWayUp bool
	at.history, needsWayUp = parse(r.options, &f.frame, history, out)
	if !needsWayUp || history.knowsWayUp() || at.searchedTo.Since(at.layout.place) > 0 {
		return true, f.isEarly
	}

	below, isEarly := r.searchNeighbours(at)
	if below.knowsWayUp() {
		history.sawTopFirst, history.sawBottomFirst = below.sawTopFirst, below.sawBottomFirst
		out.results, out.warnings = out.results[:results], out.warnings[:warnings]
		at.history, _ = parse(r.options, &f.frame, history, out)
	}
	return true, f.isEarly || isEarly
}

// searchNeighbours reads ahead, without waiting, until a board shows which way up it is.
func (r *Reader) searchNeighbours(at *progress) (found history, isEarly bool) {
	ahead := at.layout
	for range 2 * maxLookahead {
		f := framer{Options: r.options, source: r.source, layout: ahead, neverWaits: true}
		if !f.next() || f.isEarly && f.frame.err != nil {
			return found, isEarly || f.isEarly
		}
		ahead, at.searchedTo, isEarly = f.layout, f.place, isEarly || f.isEarly
		found, _ = parse(r.options, &f.frame, found, &output{})
		if found.knowsWayUp() || ahead.place.Since(at.layout.place) > plaintext.MaxBytes {
			break
		}
	}
	return found, isEarly
}

func (r *Reader) warn(warnings []warning) {
	if r.options.Warn == nil {
		return
	}
	for _, w := range warnings {
		r.options.Warn(fmt.Sprintf("line %d: %s", w.line, Explain(w.message, r.options.NameOption)))
	}
}

// end says why there are no more records.
func (r *Reader) end() error {
	switch err, last := r.source.Err(), r.current; {
	case !errors.Is(err, io.EOF):
		return err
	case last.layout.listLine != 0:
		return fmt.Errorf("the JSON list that opens on line %d is not closed: the input may be cut short", last.layout.listLine)
	case !last.history.hasResult:
		return ErrNoPosition
	}
	return io.EOF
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
	}
	if err == nil {
		err = errors.New("more follows the position: give each one on its own")
	} else if bad, ok := errors.AsType[*ParseError](err); ok {
		err = bad.Err
	}
	return Record{Text: oneLine(text)}, &ParseError{Text: oneLine(text), Err: err}
}
