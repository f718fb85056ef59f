package notation

import (
	"errors"
	"strconv"
	"strings"

	"github.com/c4solve/c4solve/internal/plaintext"
)

// lineKind is what a line is, judged by itself. Its neighbours may show otherwise: a
// game such as 1212212 may be a row of a grid, and so may other text in unusual symbols.
type lineKind int

const (
	blankLine   lineKind = iota // or a comment
	gameLine                    // 44352 -2
	numberLine                  // 2: a short game, or a note on a board
	labelsLine                  // 1 2 3 4 5 6 7: a game too
	borderLine                  // +---+---+
	rowLine                     // ..xo...
	arrayLine                   // array([[0, 0,
	boardLine                   // 7/7/7/7/3y3/3r3 r
	uciLine                     // b,b,x,o,...,win
	headerLine                  // moves,score
	roundsLine                  // 1. d1 d2 2. c1 e1
	resultLine                  // 1-0
	discLine                    // O
	proseLine                   // Red to move
	unknownLine                 // a mistyped game, perhaps
)

// maxLineBytes bounds the lines that are split into cells or words, which takes many
// times their memory. Only JSON, an array, a link or a table's row can be longer.
const maxLineBytes = 16 << 10

var errLongLine = errors.New("the line is too long to be a position")

// line is a line with its kind.
type line struct {
	plaintext.Line
	kind lineKind
	// text is the line's content.
	text string
	// Only the rules can tell a game, so this stage reads each line as one.
	game   game
	isGame bool
	// header is set for a headerLine.
	header *header
}

// classify says what a line is. Style is that of the games before it.
func (o Options) classify(raw plaintext.Line, style lineStyle) line {
	l := line{Line: raw, text: raw.Content()}
	isLong := raw.IsCut || len(l.text) > maxLineBytes
	switch {
	case raw.IsBlank():
		if raw.IsComment() && !isLong { // "#" may head a column of row numbers
			l.header = o.parseHeader(l.Text)
		}
		if l.header != nil {
			l.kind = headerLine
		}
	case !raw.IsCut && isLong && isLink(l.text) && !strings.ContainsFunc(l.text, plaintext.IsSpace):
		l.game.Record, l.game.err = o.parseGame(l.text)
		l.kind, l.isGame = gameLine, l.game.err == nil && o.accepts(Moves)
	case !raw.IsCut && isLong && o.opensArray(l.text):
		l.kind = arrayLine
	case isLong:
		l.kind, l.game.err = unknownLine, errLongLine
	default:
		l.game = o.parseGameLine(l.text, style)
		l.isGame = l.game.err == nil && o.accepts(Moves)
		l.kind, l.header = o.kindOf(raw, l.text, l.isGame)
	}
	return l
}

func (o Options) kindOf(raw plaintext.Line, text string, isGame bool) (lineKind, *header) {
	grids := o.accepts(Grid)
	switch {
	case grids && o.isSmallNumber(text):
		return numberLine, nil
	case grids && o.isLabels(text):
		return labelsLine, nil
	case isGame:
		return gameLine, nil
	case o.opensArray(text):
		return arrayLine, nil
	case o.accepts(UCI) && o.isUCI(text):
		return uciLine, nil
	case grids && o.isBorder(text):
		return borderLine, nil
	case grids && o.isWholeBoard(text):
		return boardLine, nil
	case isResult(text):
		return resultLine, nil
	case grids && o.rowOf(raw, false).isUsualRow():
		return rowLine, nil
	case o.accepts(Moves) && roundNumberOf(text) > 0:
		return roundsLine, nil
	case isDisc(text) && (raw.Indent() == 0 || len(raw.Text) != o.Size.Width()): // Or it is a row with blanks for cells.
		return discLine, nil
	}
	if h := o.parseHeader(raw.Text); h != nil {
		return headerLine, h
	}
	if isProse(text) {
		return proseLine, nil
	}
	return unknownLine, nil
}

// isSmallNumber reports a number that may be a player, a column, a score or a count of discs.
func (o Options) isSmallNumber(text string) bool {
	if len(text) > len("100") || !isDigits(strings.TrimPrefix(text, "-")) {
		return false
	}
	number, _ := strconv.Atoi(text)
	return number <= o.Size.Cells()
}

// arrayStart matches an array's opening brackets. Its first group is a name before them: "board =" or "Out[3]:".
var arrayStart = compileLater(`^(\w[^=:]*[=:] *)?([\w.]+\()*([\[{]|\(\()`)

func (o Options) opensArray(text string) bool {
	text = text[:min(len(text), maxTextBytes)]
	return (o.accepts(Grid) || o.accepts(JSON)) && strings.ContainsAny(text, "[({") && arrayStart().MatchString(text)
}

// isWholeBoard reports text that has the cells of a whole board, of this size or another.
func (o Options) isWholeBoard(text string) bool {
	const fewestCells = shortestRow * shortestRow
	if len(text) < fewestCells && !strings.Contains(text, "/") || len(text) > 32*o.Size.Cells() {
		return false
	}
	b, err := o.splitBoard(text)
	if err != nil {
		return false
	}
	kinds, count := kindsOf(b.rows...), b.cellCount()
	hasEmpty := hasEmptyCell(kinds)
	switch {
	case len(b.rows) > 1 && len(kinds) <= 3 && min(len(b.rows), len(b.rows[0])) >= shortestRow:
		return len(kinds) > 1 || hasEmpty
	case count == o.Size.Cells() && len(kinds) > 3: // It has a mistyped cell.
		return hasEmpty && !isDigits(text) && o.checkShape(b) == nil
	case count == o.Size.Cells():
		return len(kinds) > 1 || hasEmpty
	}
	// It is too long for a row, so it may be a board of another size.
	return len(b.rows) == 1 && count > longestRow+shortestRow && len(kinds) <= 3 && hasEmpty
}

// isUCI reports a line of x, o and b that has more cells than a grid's row.
func (o Options) isUCI(text string) bool {
	cells, blanks, others := 0, 0, 0
	for field := range strings.FieldsFuncSeq(text, plaintext.IsSeparator) {
		switch field {
		case "b", "B":
			cells++
			blanks++
		case "x", "X", "o", "O":
			cells++
		default:
			others++
		}
		if others > 2 && cells < o.Size.Cells()-2 { // more than a slip
			return false
		}
	}
	return cells > longestRow || cells == longestRow && (blanks > 0 || o.Size.Cells() == longestRow)
}
