package notation

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/c4solve/c4solve/internal/plaintext"
)

const shortestRow, longestRow = 4, 16

// maxCellBytes bounds the characters of a board's cells. Three planes of the largest board fit, as floats.
const maxCellBytes = 8 << 10

var errTooManyCells = errors.New("the array has too many cells to be a board, or the moves of a game")

// board is cells as they were written, each a [canonical] token, before it is
// known what they mean.
type board struct {
	rows     [][]string // one for a flat list
	byColumn bool       // the form lists columns, each from the bottom
	planes   int        // if not 0, its 1 and 2 are planes, and no symbols of the input
	said     evidence
}

func (b board) cells() []string { return slices.Concat(b.rows...) }

func (b board) cellCount() (count int) {
	for _, row := range b.rows {
		count += len(row)
	}
	return count
}

var (
	// wrappers are what code puts around an array: np.array(..., dtype=int8).
	wrappers  = compileLater(`\w+=(\([^)]*\)|[^,)]*)|[\w.]+\(`)
	blankCell = compileLater(`(^|[\s,;[(])(" ?"|' ?')|\[ \]|\( \)`)
	blockEnd  = compileLater(`\][\s,]*\]`)
	fen       = compileLater(`(?i)^(([a-z]|[1-9]\d?)+/){3,}([a-z]|[1-9]\d?)+$`)
	fenRun    = compileLater(`\d+`)
	emoji     = strings.NewReplacer("\uFE0E", "", "\uFE0F", "", "\u20E3", "", "::", ": :")
)

func isPipe(c rune) bool { return c == '|' || c > '~' && strings.ContainsRune("│┃║¦", c) }

func isCloser(char rune) bool { return char == ']' || char == ')' || char == '}' }

func isCellGap(char rune) bool {
	return plaintext.IsSeparator(char) || isPipe(char) || isCloser(char) || char == '[' || char == '(' || char == '{' || char == '\''
}

func splitCells(text string) []string {
	if len(text) != utf8.RuneCountInString(text) || strings.Contains(text, "::") {
		text = emoji.Replace(text)
	}
	return strings.FieldsFunc(text, isCellGap)
}

// isWord tells one cell of several characters, such as -1, 0.0 or red, from cells side by side.
func isWord(field string) bool {
	if field[0] == '.' || isDigits(field) || strings.Contains(field, ".") && !strings.ContainsAny(field, digits) {
		return false
	}
	token := canonical(field)
	return utf8.RuneCountInString(token) == 1 || token == "-1"
}

// tokens returns the cells in fields, which stand side by side if there is one field.
func tokens(fields ...string) []string {
	if len(fields) == 1 && !isWord(fields[0]) {
		fields = strings.Split(fields[0], "")
	}
	for i, field := range fields {
		fields[i] = canonical(field)
	}
	return fields
}

// kindsOf returns the different tokens, up to one more than a board may have.
func kindsOf(rows ...[]string) []string {
	kinds := make([]string, 0, 4)
	for _, row := range rows {
		for i, token := range row {
			if len(kinds) <= 3 && (i == 0 || token != row[i-1]) && !slices.Contains(kinds, token) {
				kinds = append(kinds, token)
			}
		}
	}
	return kinds
}

// hasTooManyCells is asked before text is split, which takes many times its memory.
func hasTooManyCells(text string) bool {
	if len(text) <= maxCellBytes {
		return false
	}
	count := 0
	for _, char := range text {
		if !plaintext.IsSpace(char) {
			count++
		}
	}
	return count > maxCellBytes
}

// splitBoard finds the cells of an array or of a board on one line. The player to
// move may follow a single token, as in 7/7/7/7/3y3/3r3 r.
func (o Options) splitBoard(text string) (board, error) {
	if hasTooManyCells(text) {
		return board{}, errTooManyCells
	}
	var said evidence
	if cells, mover, _ := strings.Cut(text, " "); !isDigits(mover) && isDisc(mover) {
		text, said.mover = cells, mover
	}
	text = strings.TrimRightFunc(spellOutCells(text), isCellGap)
	nested := strings.ContainsFunc(text, isCloser)
	rows := splitRows(text, nested)
	ragged := slices.ContainsFunc(rows, func(row []string) bool { return len(row) != len(rows[0]) })
	// A flat list may be broken into lines anywhere.
	wrapped := !nested && strings.Contains(text, "\n") && !strings.ContainsAny(text, `"'`) && (ragged || len(rows) < shortestRow)
	switch {
	case len(rows) == 0, wrapped, !ragged && len(rows[0]) == 1:
		rows = [][]string{slices.Concat(rows...)}
	case nested && ragged:
		return board{}, errors.New("the rows of the array differ in length")
	}
	blocks := 1
	if nested {
		blocks += len(blockEnd().FindAllString(text, -1))
	}
	if planes, length := o.splitPlanes(rows, nested, blocks); planes != nil {
		return o.joinPlanes(planes, length)
	}
	return board{rows: rows, said: said}, nil
}

// spellOutCells removes the code around an array, and writes a dot for each empty
// cell that is a blank in quotes or part of a count.
func spellOutCells(text string) string {
	if strings.ContainsAny(text, "(=") {
		text = wrappers().ReplaceAllString(text, " ")
	}
	if strings.ContainsAny(text, `("'`) {
		text = blankCell().ReplaceAllString(text, " . ")
	}
	if strings.Contains(text, "/") && fen().MatchString(text) && strings.Trim(text, "012/") != "" {
		text = fenRun().ReplaceAllStringFunc(text, func(number string) string {
			count, _ := strconv.ParseUint(number, 10, 5) // saturates
			return strings.Repeat(".", int(count))
		})
	}
	return text
}

// splitRows returns the innermost brackets, or else the lines, the parts between
// slashes or the runs of characters.
func splitRows(text string, nested bool) (rows [][]string) {
	endsRow := isCloser
	if !nested {
		endsRow = func(char rune) bool { return char == '\n' || char == '/' }
	}
	for group := range strings.FieldsFuncSeq(text, endsRow) {
		switch fields := splitCells(group); {
		case len(fields) == 0:
		case utf8.RuneCountInString(fields[0]) >= shortestRow && !isWord(fields[0]):
			for _, field := range fields {
				rows = append(rows, tokens(field))
			}
		default:
			rows = append(rows, tokens(fields...))
		}
	}
	return rows
}
