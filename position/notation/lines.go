package notation

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxLineBytes = 1 << 20
	bufferBytes  = 64 << 10
)

var (
	errLongLine = errors.New("the line is longer than the limit of 1 MiB")
	errNotText  = errors.New("the input is not text: save it as CSV or plain text, in UTF-8 or in UTF-16 with a byte-order mark")
)

// line is a line of the input without its ending.
type line struct {
	text   string
	number int
	// cut means that the line reached maxLineBytes, and goes on in the next one.
	cut bool
}

// content returns the line without the space around it or a comment at its end.
func (l line) content() string {
	text := trim(l.text)
	if i := strings.IndexByte(text, '#'); i > 0 && (text[i-1] == ' ' || text[i-1] == '\t') {
		return trim(text[:i])
	}
	return text
}

// isBlank reports a comment, an empty line or a spreadsheet's empty row.
func (l line) isBlank() bool { return strings.TrimLeftFunc(l.text, isSeparator) == "" || l.isComment() }

// isComment includes the fence around a block of Markdown.
func (l line) isComment() bool {
	text := strings.TrimPrefix(strings.TrimLeftFunc(l.text, isSpace), `"`)
	return strings.HasPrefix(text, "#") && !isSpreadsheetError(text) || strings.HasPrefix(text, "// ") || strings.HasPrefix(text, "```")
}

// isSpreadsheetError reports text that begins as a failed formula does.
func isSpreadsheetError(text string) bool {
	return slices.ContainsFunc([]string{"#N/A", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#DIV/0!", "#NULL!"},
		func(code string) bool { return strings.HasPrefix(text, code) })
}

// isSpace includes the byte-order mark, which joining files leaves in the middle.
func isSpace(char rune) bool { return unicode.IsSpace(char) || char == '\uFEFF' || char == '\u200B' }

func trim(text string) string { return strings.TrimFunc(text, isSpace) }

// lineSource splits text at LF, CRLF or CR, and takes lines back. Unlike a
// bufio.Scanner it can tell whether reading on might wait for the writer.
type lineSource struct {
	input    *bufio.Reader
	ended    int    // how many lines have ended
	afterCR  bool   // a line feed that comes next ends no line
	returned []line // to be read again, the last one first
	scratch  []byte
	err      error // why there are no more lines
}

// newLineSource undoes gzip and UTF-16. The first byte decides whether to look
// for either, because their own tests wait for more bytes than a short line has.
func newLineSource(input io.Reader) *lineSource {
	buffered := bufio.NewReaderSize(input, bufferBytes)
	first, err := buffered.Peek(1)
	if err == nil && first[0] == 0x1f {
		unzipped, zipErr := gzip.NewReader(buffered)
		if zipErr != nil {
			return &lineSource{err: gzipError(zipErr)}
		}
		buffered = bufio.NewReaderSize(gzipReader{unzipped}, bufferBytes)
		first, err = buffered.Peek(1)
	}
	if err == nil && first[0] >= 0xfe {
		decoder := textunicode.BOMOverride(transform.Nop)
		buffered = bufio.NewReaderSize(transform.NewReader(buffered, decoder), bufferBytes)
	}
	return &lineSource{input: buffered, err: err}
}

// gzipReader names gzip in its errors: "unexpected EOF" alone explains nothing.
type gzipReader struct{ io.Reader }

func (g gzipReader) Read(buffer []byte) (int, error) {
	n, err := g.Reader.Read(buffer)
	if err != nil && !errors.Is(err, io.EOF) {
		err = gzipError(err)
	}
	return n, err
}

func gzipError(err error) error { return fmt.Errorf("the gzip data is cut or damaged: %w", err) }

// next returns the next line, or false once s.err says why there is none.
func (s *lineSource) next() (line, bool) {
	if last := len(s.returned) - 1; last >= 0 {
		l := s.returned[last]
		s.returned = s.returned[:last]
		return l, true
	}
	l := line{number: s.ended + 1}
	s.scratch = s.scratch[:0]
	for s.err == nil {
		chunk := s.buffered()
		if len(chunk) == 0 {
			_, s.err = s.input.Peek(1)
			continue
		}
		end := bytes.IndexAny(chunk, "\n\r\x00")
		switch room := maxLineBytes - len(s.scratch); {
		case end > room || end < 0 && len(chunk) > room:
			s.take(chunk[:room], 0)
			l.text, l.cut = string(s.scratch), true
			return l, true
		case end < 0:
			s.take(chunk, 0)
		case chunk[end] == 0:
			s.err = fmt.Errorf("line %d: %w", l.number, errNotText)
		default:
			s.ended, s.afterCR = l.number, chunk[end] == '\r'
			s.take(chunk[:end], 1)
			l.text = string(s.scratch)
			return l, true
		}
	}
	// After any other error the line may be half of one, and so another position.
	l.text = string(s.scratch)
	return l, errors.Is(s.err, io.EOF) && l.text != ""
}

// buffered returns the bytes that have arrived and are not yet in a line.
func (s *lineSource) buffered() []byte {
	chunk, _ := s.input.Peek(s.input.Buffered())
	if s.afterCR && len(chunk) > 0 {
		s.afterCR = false
		if chunk[0] == '\n' {
			s.take(nil, 1)
			return chunk[1:]
		}
	}
	return chunk
}

// take moves buffered text into the line, and drops the bytes that end it.
func (s *lineSource) take(text []byte, ending int) {
	s.scratch = append(s.scratch, text...)
	_, _ = s.input.Discard(len(text) + ending) // cannot fail: they are buffered
}

// nextArrived is next if a line has begun to arrive. It never waits for a
// program that is itself waiting for an answer.
func (s *lineSource) nextArrived() (line, bool) {
	if len(s.returned) == 0 && (s.err != nil || len(s.buffered()) == 0) {
		return line{}, false
	}
	return s.next()
}

// unread makes lines the next to be read, in their order.
func (s *lineSource) unread(lines ...line) {
	for _, l := range slices.Backward(lines) {
		s.returned = append(s.returned, l)
	}
}

// skipRest drops what is left of a line that was cut.
func (s *lineSource) skipRest(l line) {
	for ok := true; ok && l.cut; {
		l, ok = s.next()
	}
}

// lookahead reads lines that can all be given back.
type lookahead struct {
	source *lineSource
	seen   []line
}

// maxLookahead bounds the lines of one grid or table row, or of a title.
const maxLookahead = 100

// next returns the next line. Unless it may wait, that is one that has arrived.
func (a *lookahead) next(wait bool) (line, bool) {
	read := a.source.nextArrived
	if wait {
		read = a.source.next
	}
	if len(a.seen) == maxLookahead || len(a.seen) > 0 && a.seen[len(a.seen)-1].cut {
		return line{}, false
	}
	l, ok := read()
	if ok {
		a.seen = append(a.seen, l)
	}
	return l, ok && !l.cut
}

// keep consumes the lines read so far.
func (a *lookahead) keep() { a.seen = nil }

// rewind gives back the lines read since the last keep.
func (a *lookahead) rewind() {
	a.source.unread(a.seen...)
	a.keep()
}
