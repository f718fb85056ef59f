package notation

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/c4solve/c4solve/internal/plaintext"
)

// row is a line read as a row of a grid. Any line can be read so.
type row struct {
	plaintext.Line
	text  string
	cells []string
	// usual is set if its symbols are those that boards are usually drawn with.
	usual bool
	// numeric is set if it has only 0, 1 and 2, as a game may.
	numeric          bool
	spaced, hasEmpty bool
}

// rowOf reads a line as a row of any width. The board's width decides only between
// ways to read what stands at its ends. Under column labels, a row of numbers may
// begin with a number of its own.
func (o Options) rowOf(l plaintext.Line, underLabels bool) row {
	text, width := l.Content(), o.Size.Width()
	if l.IsCut || len(text) > 32*longestRow {
		return row{Line: l, text: text}
	}
	if len(text) >= shortestRow && strings.Trim(text, ".xo") == "" { // the common case, at once
		cells := tokens(text)
		return row{Line: l, text: text, cells: cells, usual: true, hasEmpty: hasEmptyCell(cells)}
	}
	fields := splitCells(text)
	switch {
	case strings.ContainsFunc(text, isPipe):
		fields = pipedFields(text, width, l.Indent() > 0)
	case beginsWithRowNumber(fields, width, underLabels):
		fields = fields[1:]
	case len(fields) != width && strings.ContainsAny(text, `"'[(`):
		fields = splitCells(blankCell().ReplaceAllString(text, " . "))
	}
	cells := tokens(fields...)
	hasDots := len(cells) == width && slices.Contains(cells, ".") && len(kindsOf(cells)) <= 3
	return row{
		Line: l, text: text, cells: cells,
		usual:    hasDots || !slices.ContainsFunc(cells, isUnusual),
		numeric:  strings.ContainsAny(text, "012") && strings.Trim(text, "012- \t,;\"[]") == "",
		spaced:   strings.ContainsAny(text, " \t"),
		hasEmpty: hasEmptyCell(cells),
	}
}

func beginsWithRowNumber(fields []string, width int, underLabels bool) bool {
	if len(fields) < 2 || !isDigits(fields[0]) {
		return false
	}
	rest := fields[1:]
	hasDigits := slices.ContainsFunc(rest, func(field string) bool { return strings.ContainsAny(field, digits) })
	return (underLabels || !hasDigits) && len(tokens(slices.Clone(rest)...)) == width
}

func isUnusual(token string) bool {
	return !isEmpty(token) && token != "-1" && symbolOf(token) == 0 && !isPictogram(token)
}

func isPictogram(token string) bool {
	char, length := utf8.DecodeRuneInString(token)
	return length == len(token) && unicode.Is(unicode.So, char)
}

var pipes = strings.NewReplacer("│", "|", "┃", "|", "║", "|", "¦", "|")

// pipedFields splits a row with pipes at its ends, between its cells, or both.
func pipedFields(text string, width int, indented bool) []string {
	fields := strings.Split(pipes.Replace(text), "|")
	last := len(fields) - 1
	// What stands outside the pipes is nothing, or the row's number.
	isOutside := func(field string) bool { return strings.Trim(strings.TrimFunc(field, isCellGap), digits) == "" }
	hasOnlyInnerPipes := len(fields) == width && (indented || fields[0] != "") || !isOutside(fields[0])
	switch {
	case hasOnlyInnerPipes:
	case last == 1 || last == 2 && isOutside(fields[last]):
		return splitCells(fields[1])
	case isOutside(fields[last]):
		fields = fields[1:last]
	default:
		fields = fields[1:]
	}
	for i, field := range fields {
		fields[i] = cmp.Or(strings.TrimFunc(field, isCellGap), ".")
	}
	return fields
}

// isUsualRow reports a row, of any board's width, that needs no neighbour to be known as one.
func (r row) isUsualRow() bool {
	return r.usual && len(r.cells) >= shortestRow && len(r.cells) <= 2*longestRow && (!r.numeric || r.spaced || r.hasEmpty)
}

// looksLikeRow reports a line that is more likely a row than anything else.
func (o Options) looksLikeRow(r row) bool {
	fits := len(r.cells) == o.Size.Width()
	if r.usual {
		return r.isUsualRow() && (fits || !r.numeric)
	}
	return fits && len(kindsOf(r.cells)) <= 3 && !isDigits(r.text) && !o.isGame(r.text)
}

// hasBlankCells reports discs with nothing but spaces for the empty cells.
func (o Options) hasBlankCells(r row) bool {
	inner := strings.TrimFunc(r.Text, isPipe)
	return len(r.cells) < o.Size.Width() && strings.Contains(inner, " ") && strings.Trim(inner, " xoryXORY") == ""
}

var border = compileLater(`^[|│┃║¦+: ]*([-=‾─━┄-═╒-╿][|│┃║¦+: ]*){4,}$`)

// isBorder reports a rule above, below or between rows.
func (o Options) isBorder(text string) bool {
	if strings.Trim(text, "_") == "" {
		return len(text) > longestRow || len(text) > 2*o.Size.Width()-2
	}
	return len(text) <= maxLineBytes && !strings.ContainsAny(text, ".0123456789xoXO") && border().MatchString(text)
}

// isDashes reports a border that is also a row of empty cells.
func (o Options) isDashes(text string) bool {
	count := strings.Count(text, "-")
	return (count == o.Size.Width() || count == o.Size.Height()) && strings.Trim(text, "-| ") == ""
}

// isLabels reports a line that numbers or letters the columns.
func (o Options) isLabels(text string) bool {
	width, text := o.Size.Width(), strings.TrimLeftFunc(text, isCellGap)
	if len(text) < width || !strings.ContainsAny(text[:1], "01aA") || isDigit(rune(text[1])) && text[1] != text[0]+1 {
		return false // This is quick, for the sake of a million games.
	}
	labels, numbers := strings.Join(splitCells(text), ""), ""
	for column := 1; column < width; column++ {
		numbers += strconv.Itoa(column)
	}
	return labels == "0"+numbers || labels == numbers+strconv.Itoa(width) || strings.EqualFold(labels, "abcdefghijklmnop"[:width])
}

// listsColumns reports three or more rising numbers, as when a program shows the open columns.
func listsColumns(text string) bool {
	if len(text) > maxTextBytes {
		return false
	}
	fields, last := splitCells(text), -1
	for _, field := range fields {
		number, err := strconv.Atoi(field)
		if err != nil || number <= last || number > longestRow {
			return false
		}
		last = number
	}
	return len(fields) >= 3
}
