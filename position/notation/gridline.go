package notation

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/c4solve/c4solve/position"
)

const (
	shortestRow = 4
	maxRowBytes = 1 << 10
)

// row is one row of a grid.
type row struct {
	cells []Symbol // zero where empty
	// numeric means that it has only digits and separators, as moves may.
	numeric bool
	spaced  bool
}

func (r row) hasEmptyCell() bool { return slices.Contains(r.cells, 0) }

// restsOn reports whether no disc of r would float above the other row.
func (r row) restsOn(below row) bool {
	for column := range min(len(r.cells), len(below.cells)) {
		if r.cells[column] != 0 && below.cells[column] == 0 {
			return false
		}
	}
	return true
}

func isPipe(char rune) bool { return strings.ContainsRune("|│┃║¦", char) }

// isCellGap includes the brackets and quotes of a printed list, and the
// selectors that follow an emoji.
func isCellGap(char rune) bool {
	return isSeparator(char) || strings.ContainsRune("[]()'\uFE0E\uFE0F\u20E3", char)
}

// parseRow reads a line as a row of any width. The board's width decides only
// between ways to read what stands at its ends.
func parseRow(l line, width int) (row, bool) {
	// Most lines are moves, and those nearly always show it within a few digits.
	if len(l.text) > maxRowBytes || isMoveDigits(l.text) {
		return row{}, false
	}
	text := l.content()
	var fields []string
	if strings.ContainsFunc(text, isPipe) {
		fields = pipedFields(text, width, text[0] != l.text[0])
	} else {
		fields = plainFields(text, width)
	}
	r := row{numeric: strings.Trim(text, "012 \t,;\"[]") == "", spaced: strings.ContainsAny(text, " \t")}
	for _, field := range fields {
		symbol, ok := parseCell(field)
		if !ok {
			return row{}, false
		}
		r.cells = append(r.cells, symbol)
	}
	return r, len(r.cells) >= shortestRow
}

// isMoveDigits reports text that begins with a number that is neither cells nor
// the label of a row.
func isMoveDigits(text string) bool {
	number := text[:len(text)-len(strings.TrimLeft(text, digits))]
	return len(number) > 2 && strings.ContainsAny(number, digits[3:])
}

func parseCell(field string) (Symbol, bool) {
	if len(field) > 1 && isDigit(rune(field[0])) {
		field = strings.TrimSuffix(strings.TrimSuffix(field, ".0"), ".") // an array of floats
	}
	char, length := utf8.DecodeRuneInString(field)
	switch {
	case length != len(field):
		return 0, false
	case field == "" || strings.ContainsRune("._0·⚪○◯⬜", char):
		return 0, true
	default:
		return discSymbol(char)
	}
}

// plainFields splits cells that stand apart or side by side, after the row's number if any.
func plainFields(text string, width int) []string {
	split := func(fields []string) []string {
		if len(fields) == 1 {
			return strings.Split(fields[0], "")
		}
		return fields
	}
	fields := strings.FieldsFunc(text, isCellGap)
	if len(fields) > 1 && isDigits(fields[0]) && !strings.ContainsAny(strings.Join(fields[1:], ""), digits) {
		if cells := split(fields[1:]); len(cells) == width {
			return cells
		}
	}
	if strings.ContainsRune(text, '\uFE0F') {
		return split([]string{strings.Join(fields, "")})
	}
	return split(fields)
}

// pipedFields splits a row with pipes at its ends, between its cells, or both.
func pipedFields(text string, width int, indented bool) []string {
	fields := strings.Split(strings.Map(func(char rune) rune {
		if isPipe(char) {
			return '|'
		}
		return char
	}, text), "|")
	for i := range fields {
		fields[i] = strings.TrimFunc(fields[i], isCellGap)
	}
	isMargin := func(field string) bool { return field == "" || isDigits(field) }
	last := len(fields) - 1
	switch {
	case len(fields) == width && (indented || fields[0] != ""), !isMargin(fields[0]):
		return fields
	case last == 1:
		return plainFields(fields[1], width)
	case !isMargin(fields[last]):
		return fields[1:]
	case last == 2:
		return plainFields(fields[1], width)
	default:
		return fields[1:last]
	}
}

// isBorder reports a rule above, below or between rows.
func isBorder(text string, size position.Size) bool {
	if strings.Trim(text, "_") == "" {
		return len(text) > longestRow || len(text) > 2*size.Width()-2
	}
	strokes := 0
	for _, char := range text {
		switch {
		case isPipe(char) || strings.ContainsRune("+: ", char):
		case strings.ContainsRune("-=‾", char) || '─' <= char && char <= '╿':
			strokes++
		default:
			return false
		}
	}
	return strokes >= shortestRow
}

// isColumnLabels reports a line that numbers or letters the columns.
func isColumnLabels(text string, width int) bool {
	if len(text) > maxRowBytes || len(text) > 2*width && isDigits(text[:2*width]) {
		return false
	}
	labels := strings.Map(func(char rune) rune {
		if isCellGap(char) || isPipe(char) {
			return -1
		}
		return char
	}, text)
	for _, first := range [...]int{0, 1} {
		rest, ok := labels, true
		for column := 0; ok && column < width; column++ {
			rest, ok = strings.CutPrefix(rest, strconv.Itoa(first+column))
		}
		if ok && rest == "" {
			return true
		}
	}
	return strings.EqualFold(labels, "abcdefghijklmnop"[:width])
}
