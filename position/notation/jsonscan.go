package notation

import (
	"errors"
	"fmt"
	"strings"
)

const (
	maxJSONBytes = 1 << 20
	maxJSONDepth = 32
)

var (
	errJSONTooLong  = errors.New("the JSON value is longer than the limit of 1 MiB")
	errJSONTooDeep  = fmt.Errorf("the JSON is nested deeper than the limit of %d levels", maxJSONDepth)
	errJSONUnclosed = errors.New("the JSON ends before its brackets or quotes are closed")
	errJSONList     = errors.New("a list of objects begins")
)

func (r *Reader) opensJSON(l line) bool {
	openers := "{["
	if r.listLine != 0 {
		openers = "{[],"
	}
	text := strings.TrimLeftFunc(l.text, isSpace)
	return r.accepts(JSON) && text != "" && strings.Contains(openers, text[:1])
}

// jsonValue reads the value that begins on a line. The objects of a list come
// one at a time, so that a list of any length streams.
func (r *Reader) jsonValue(l line) (Record, error) {
	text := strings.TrimLeftFunc(l.text, isSpace)
	s := &jsonScanner{lines: r.lines, line: l, indent: len(l.text) - len(text)}
	s.line.text = text
	if text[0] == ',' || text[0] == ']' {
		if text[0] == ']' {
			r.listLine = 0
		}
		s.line.text = text[1:]
		r.lines.unread(s.line)
		return Record{}, errNoRecord
	}

	err := s.scan()
	rec := Record{Text: strings.Join(strings.Fields(clip(string(s.value), 8*maxTextBytes)), " ")}
	switch {
	case errors.Is(err, errJSONList):
		r.listLine = l.number
		r.lines.unread(s.line)
		return Record{}, errNoRecord
	case errors.Is(err, errJSONUnclosed):
		return rec, err
	case err != nil:
		r.discard = func() {
			if s.abandoned = true; s.scan() == nil {
				r.lines.unread(s.line)
			}
		}
		return rec, err
	}
	if s.line.text = strings.TrimLeft(s.line.text, ", \t"); !s.line.isBlank() && !r.opensJSON(s.line) {
		r.discard = func() { r.lines.skipRest(s.line) }
		return rec, fmt.Errorf("%s follows the JSON value", quote(s.line.text))
	}
	r.lines.unread(s.line)

	parsed, err := r.parseJSON(s.value, l.number)
	parsed.Text = rec.Text
	return parsed, err
}

// jsonScanner finds the end of a value. A json.Decoder would do so too, but it
// cannot go on after a broken line, and it reads past the value.
type jsonScanner struct {
	lines  *lineSource
	line   line // what is left of the current line
	indent int  // of the first line
	value  []byte

	depth             int
	inString, escaped bool
	inside            bool // more than the opening bracket has been seen
	abandoned         bool // it passed a limit, and only its end matters
}

// scan reads on to the end of the value, or to a limit.
func (s *jsonScanner) scan() error {
	for {
		for s.line.text != "" {
			char := s.line.text[0]
			if char == '{' && s.depth == 1 && !s.inside && s.value[0] == '[' {
				return errJSONList
			}
			s.line.text = s.line.text[1:]
			s.track(char)
			if !s.abandoned {
				s.value = append(s.value, char)
			}
			switch {
			case s.depth == 0:
				return nil
			case s.abandoned:
			case s.depth > maxJSONDepth:
				return errJSONTooDeep
			case len(s.value) > maxJSONBytes:
				return errJSONTooLong
			}
		}
		if !s.nextLine() {
			return errJSONUnclosed
		}
	}
}

func (s *jsonScanner) track(char byte) {
	s.inside = s.inside || s.depth > 0 && char != ' ' && char != '\t'
	switch {
	case s.escaped:
		s.escaped = false
	case s.inString:
		s.escaped, s.inString = char == '\\', char != '"'
	case char == '"':
		s.inString = true
	case char == '{' || char == '[':
		s.depth++
	case char == '}' || char == ']':
		s.depth--
	}
}

// nextLine moves to the line on which the value goes on, if there is one.
func (s *jsonScanner) nextLine() bool {
	if s.inString && !s.line.cut {
		return false
	}
	next, ok := s.lines.next()
	if !ok {
		return false
	}
	if !s.line.cut {
		if s.beginsRecord(next) {
			s.lines.unread(next)
			return false
		}
		if next.isComment() && !strings.HasPrefix(trim(next.text), `"`) {
			next.text = ""
		}
		next.text = " " + next.text
	}
	s.line = next
	return true
}

// beginsRecord reports a line that cannot belong to a value laid out in any usual
// way, so that a line cut short does not swallow the good ones after it.
func (s *jsonScanner) beginsRecord(l line) bool {
	text := strings.TrimLeftFunc(l.text, isSpace)
	switch {
	case l.isBlank() || len(l.text)-len(text) > s.indent:
		return false
	case text[0] == '{':
		return s.inside || s.value[0] == '{'
	default:
		return len(trim(text)) > 1 && !strings.ContainsAny(text, `",[]}`)
	}
}
