package plaintext

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
)

// MaxBytes bounds a line, and a value or a row that takes several.
const MaxBytes = 1 << 20

// ErrTooLong ends the message for anything that passes [MaxBytes].
var ErrTooLong = errors.New("longer than the limit of 1 MiB")

// Place is a point in the text. The zero value is its start.
type Place struct {
	offset     int64
	linesEnded int
}

// Since returns how many bytes a place lies after another.
func (p Place) Since(other Place) int64 { return p.offset - other.offset }

// Lines gives the line at any place that has not been released, so that its user
// can look ahead and go back. It holds nothing but the text in between.
type Lines struct {
	input io.Reader
	ready func() bool
	chunk []byte
	err   error // why there is no more text

	held     strings.Builder
	heldFrom int64
	released Place
	// linesRead is how many lines have ended in all that was read.
	linesRead int
	// No line ends between these offsets. They save searching a long line once for each of its values.
	searchedFrom, searchedTo int64
}

// NewLines returns the lines of input. Ready reports whether it can be read without
// waiting for a writer. If that is nil, only regular files and memory can.
func NewLines(input io.Reader, ready func() bool) *Lines {
	chunkBytes := 64 << 10
	memory, isWhole := input.(interface{ Len() int })
	if isWhole { // A server reads thousands of short texts a second.
		chunkBytes = min(chunkBytes, memory.Len()+16)
	}
	if ready == nil {
		if file, ok := input.(fs.File); ok {
			info, err := file.Stat()
			isWhole = err == nil && info.Mode().IsRegular()
		}
		ready = func() bool { return isWhole }
	}
	text, err := open(bufio.NewReaderSize(input, chunkBytes))
	return &Lines{input: text, ready: ready, chunk: make([]byte, chunkBytes), err: err}
}

// HasArrived reports whether the line at a place has begun to arrive, or never will.
// If not, its writer may be waiting for an answer, and [Lines.At] would wait for ever.
func (q *Lines) HasArrived(at Place) bool {
	return at.offset < q.heldTo() || q.err != nil || q.ready()
}

// At waits for the line at a place, or for its rest. It returns false once
// [Lines.Err] says why there is none.
func (q *Lines) At(at Place) (Line, bool) {
	if at.offset < q.searchedFrom || at.offset > q.searchedTo {
		q.searchedFrom, q.searchedTo = at.offset, at.offset
	}
	limit := at.offset + MaxBytes + 1
	for {
		end := min(q.heldTo(), limit)
		q.searchedTo = min(q.searchedTo, end)
		if i := strings.IndexByte(q.text(q.searchedTo, end), '\n'); i >= 0 {
			q.searchedTo += int64(i)
			return q.line(at, Place{q.searchedTo + 1, at.linesEnded + 1}), true
		}
		q.searchedTo = end
		if end == limit || q.err != nil {
			l := q.line(at, Place{end, at.linesEnded})
			l.IsCut = end == limit
			// After any other error the line may be half of one, and so another position.
			return l, l.IsCut || errors.Is(q.err, io.EOF) && l.Text != ""
		}
		q.read()
	}
}

// Release says that nothing before a place will be asked for again.
func (q *Lines) Release(before Place) { q.released = before }

// Next takes the line after the released ones, for a user that never looks ahead.
func (q *Lines) Next() (Line, bool) {
	l, ok := q.At(q.released)
	q.Release(l.End)
	return l, ok
}

// Err returns io.EOF, or what cut the input short.
func (q *Lines) Err() error { return q.err }

// Check refuses a line that is too long.
func (q *Lines) Check(l Line) error {
	if l.IsCut {
		return fmt.Errorf("the line is %w", ErrTooLong)
	}
	return nil
}

func (q *Lines) heldTo() int64 { return q.heldFrom + int64(q.held.Len()) }

func (q *Lines) text(from, to int64) string { return q.held.String()[from-q.heldFrom : to-q.heldFrom] }

func (q *Lines) line(start, end Place) Line {
	return Line{Text: q.text(start.offset, q.searchedTo), Number: start.linesEnded + 1, Start: start, End: end}
}

// read adds what one read of the input gives.
func (q *Lines) read() {
	count, err := q.input.Read(q.chunk)
	text, _, hasZero := bytes.Cut(q.chunk[:count], []byte{0})
	q.linesRead += bytes.Count(text, []byte{'\n'})
	q.err = err
	if hasZero {
		q.err = fmt.Errorf("line %d: the input is not text: save it as CSV or plain text, in UTF-8 or in UTF-16 with a byte-order mark", q.linesRead+1)
	}
	if q.held.Len()+len(text) > q.held.Cap() {
		// Lines that were given out share the old memory, so it cannot be used again.
		kept := q.text(q.released.offset, q.heldTo())
		q.held, q.heldFrom = strings.Builder{}, q.released.offset
		q.held.Grow(2*len(kept) + len(q.chunk))
		q.held.WriteString(kept)
	}
	q.held.Write(text)
}
