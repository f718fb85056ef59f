package notation

import (
	"strings"
	"unicode"
)

// isTitle reports whether a line that is no position stands above a header, a
// grid or UCI rows. It looks only at lines that have arrived, because a program
// that sent a bad line is waiting for the error.
func (r *Reader) isTitle(text string) bool {
	ahead := lookahead{source: r.lines}
	defer ahead.rewind()
	for words(text) > 0 && !strings.Contains(text, "pos=") {
		l, ok := ahead.next(false)
		for ok && (l.isBlank() || isBorder(l.content(), r.options.Size)) {
			l, ok = ahead.next(false)
		}
		if !ok {
			return false
		}
		text = l.content()
		if r.accepts(Table) && parseHeader(l.text) != nil || r.accepts(UCI) && isUCI(text, r.options.Size) ||
			r.accepts(Grid) && r.looksLikeGrid(l) {
			return true
		}
		if _, err := r.moveLine(text); err == nil {
			return false
		}
	}
	return false
}

// isProse reports text that is better called a sentence than a bad move.
func isProse(text string) bool {
	return words(text) > 1 && !isLink(text) && !strings.HasPrefix(text, start)
}

// words counts the runs of three letters or more.
func words(text string) (count int) {
	for word := range strings.FieldsFuncSeq(text, func(char rune) bool { return !unicode.IsLetter(char) }) {
		if len(word) >= 3 {
			count++
		}
	}
	return count
}
