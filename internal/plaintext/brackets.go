package plaintext

import "strings"

// Brackets follows a bracketed value from line to line, to find where it ends. It
// knows only brackets, quotes and comments, so it serves for JSON and for printed arrays.
type Brackets struct {
	depth   int
	quote   byte // the one that is open, or 0
	escaped bool // a backslash came last
	// LostQuote is set once a line has ended inside a quote.
	LostQuote bool

	// What the first line was like.
	indent               int
	isList, onlyBrackets bool
	firstLine, lastLine  int
}

// OpenBrackets starts on the value that begins on a line. It has scanned nothing yet.
func OpenBrackets(first Line) Brackets {
	return Brackets{
		indent:       first.Indent(),
		isList:       strings.HasPrefix(first.Text[first.Indent():], "["),
		onlyBrackets: strings.TrimLeft(first.Text, "[{ \t") == "",
		firstLine:    first.Number,
		lastLine:     first.Number,
	}
}

// IsOpen reports whether a bracket is still to be closed.
func (b Brackets) IsOpen() bool { return b.depth > 0 }

// Scan returns how much of a line belongs to the value: up to the bracket that closes
// it, up to a comment, or all.
func (b *Brackets) Scan(l Line) (length int) {
	b.lastLine = l.Number
	if b.quote == 0 && l.IsComment() && l.Text[l.Indent()] != '"' {
		return 0
	}
	for i := range len(l.Text) {
		switch char := l.Text[i]; {
		case b.escaped:
			b.escaped = false
		case b.quote != 0:
			b.escaped = char == '\\'
			if char == b.quote {
				b.quote = 0
			}
		case char == '"', char == '\'':
			b.quote = char
		case char == '#' && i > 0 && l.Text[i-1] == ' ':
			return i
		case char == '[', char == '{', char == '(':
			b.depth++
		case char == ']', char == '}', char == ')':
			b.depth--
			if b.depth == 0 {
				return i + 1
			}
		}
	}
	if b.quote != 0 && !l.IsCut {
		b.quote, b.escaped, b.LostQuote = 0, false, true
	}
	return len(l.Text)
}

// Continues reports whether a line can belong to the value as values are usually laid
// out, so that one that was cut short does not swallow the good lines after it.
func (b Brackets) Continues(l Line) bool {
	isFirstBreak := b.lastLine == b.firstLine
	text := Trim(l.Text)
	switch {
	case l.Number == b.lastLine, l.Indent() > b.indent:
		return true
	case b.LostQuote && isFirstBreak:
		return false
	case l.IsBlank(), b.isList && !isFirstBreak:
		return true
	case text[0] == '{' && !b.onlyBrackets: // It is the next value.
		return false
	}
	return len(text) == 1 || strings.ContainsAny(text, `"',[]})`)
}

// Depth returns how many more brackets text opens than it closes.
func Depth(text string) int {
	count := func(bracket string) int { return strings.Count(text, bracket) }
	return count("[") + count("(") + count("{") - count("]") - count(")") - count("}")
}
