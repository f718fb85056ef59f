package notation

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/c4solve/c4solve/position"
)

const (
	digits = "0123456789"
	// spreadsheetDigits is how many digits of a number a spreadsheet keeps.
	spreadsheetDigits = 15
)

// parseGame reads a move string or a link, with nothing after it.
func (o Options) parseGame(text string) (Record, error) {
	if text = unquote(text); isSpreadsheetError(text) {
		return Record{}, fmt.Errorf("%s is a spreadsheet's error, and not moves", quote(text))
	}
	text = strings.ToLower(text)
	if isLink(text) {
		moves, err := linkedMoves(text)
		if err != nil {
			return Record{}, err
		}
		o.ZeroBased, text = false, moves
	}
	// A column of floats keeps a game only if it is short.
	whole, isFloat := strings.CutSuffix(text, ".0")
	isFloat = isFloat && isDigits(whole)
	if isScientific(text) || isFloat && len(whole) > spreadsheetDigits {
		return Record{}, fmt.Errorf("a spreadsheet turned the moves into the number %s and lost digits: format the column as text and enter them again",
			strings.ToUpper(clip(text, maxQuoteBytes)))
	}
	if isFloat {
		text = whole
	}

	g := game{Options: o, position: position.New(o.Size), moves: make([]int, 0, min(len(text), o.Size.Cells()))}
	var err error
	switch {
	case text == start:
	case strings.TrimFunc(text, isSeparator) == "":
		err = errors.New(`no moves: write "start" for the empty board`)
	case isDigits(text):
		err = g.playDigits(text)
	default:
		err = g.playTokens(text)
	}
	return Record{Position: g.position, Moves: g.moves}, err
}

// unquote removes the quotes with which shells and spreadsheets mark text.
func unquote(text string) string {
	return trim(strings.Trim(strings.TrimPrefix(trim(text), `="`), "\"'“”‘’"))
}

func isDigits(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(char rune) bool { return !isDigit(char) })
}

func isDigit(char rune) bool { return '0' <= char && char <= '9' }

func isSeparator(char rune) bool {
	return char == ',' || char == ';' || char == '"' || isSpace(char)
}

// isScientific recognises 4.4352e+17, also with a decimal comma.
func isScientific(text string) bool {
	mantissa, exponent, _ := strings.Cut(text, "e")
	exponent, signed := strings.CutPrefix(exponent, "+")
	return isDigits(exponent) && mantissa != "" && strings.Trim(mantissa, digits+".,") == "" &&
		(signed || strings.Contains(mantissa, "."))
}

func isLink(text string) bool { return strings.Contains(text, "://") || strings.Contains(text, "pos=") }

// linkedMoves returns the pos parameter of a link to connect4.gamesolver.org.
func linkedMoves(link string) (string, error) {
	for parameter := range strings.FieldsFuncSeq(link, func(char rune) bool { return strings.ContainsRune("?&#<>", char) }) {
		if parameter == "pos=" {
			return start, nil
		}
		if moves, ok := strings.CutPrefix(parameter, "pos="); ok {
			if !isDigits(moves) || strings.Contains(moves, "0") {
				return "", fmt.Errorf("the link's pos=%s is not columns counted from 1", quote(moves))
			}
			return moves, nil
		}
	}
	return "", errors.New("the link has no pos= parameter, and links are never opened")
}

// game plays the moves of a move string.
type game struct {
	Options
	position position.Position
	moves    []int
}

// playDigits plays a move for each digit.
func (g *game) playDigits(text string) error {
	last := g.ColumnNumber(g.Size.Width() - 1)
	for number := 10; number <= last; number++ {
		if strings.Contains(text, strconv.Itoa(number)) {
			return fmt.Errorf("%d may be one column or two on a board %d wide: use letters or commas%s", number, g.Size.Width(), g.zeroHint(text))
		}
	}
	if !g.ZeroBased && len(text) > spreadsheetDigits && strings.TrimRight(text, "0") == text[:spreadsheetDigits] &&
		!strings.Contains(text[:spreadsheetDigits], "0") {
		return errors.New("only zeros follow move 15, as when a spreadsheet rounds the moves: format the column as text and enter them again, or use --zero-based if columns count from 0")
	}
	for i := range len(text) {
		if err := g.play(text[i : i+1]); err != nil {
			if text[i] != '0' {
				// Reading 0-based moves from 1 may fill a column or win before the first 0.
				return fmt.Errorf("%w%s", err, g.zeroHint(text))
			}
			return err
		}
	}
	return nil
}

func (o Options) zeroHint(text string) string {
	if o.ZeroBased || !strings.Contains(text, "0") {
		return ""
	}
	return " (if columns count from 0, use --zero-based)"
}

// playTokens plays letters, cells such as d1, and numbers with separators between.
func (g *game) playTokens(text string) error {
	separated := strings.ContainsFunc(text, isSeparator)
	for text = strings.TrimLeftFunc(text, isSeparator); text != ""; text = strings.TrimLeftFunc(text, isSeparator) {
		first, length := utf8.DecodeRuneInString(text)
		if separated || !isDigit(first) {
			length = len(text) - len(strings.TrimLeft(text[length:], digits))
		}
		// A stray letter among digits is a slip, and not a column.
		if isDigit(first) && length < len(text) && unicode.IsLetter(rune(text[length])) {
			if err := g.play(text[:length]); err != nil {
				return err
			}
			slip, _ := utf8.DecodeRuneInString(text[length:])
			return fmt.Errorf("move %d: %s is not a column number", len(g.moves)+1, quote(string(slip)))
		}
		if err := g.play(text[:length]); err != nil {
			return err
		}
		text = text[length:]
	}
	return nil
}

func (g *game) play(token string) error {
	column, next, err := g.drop(g.position, token)
	if err != nil {
		return fmt.Errorf("move %d: %w", len(g.moves)+1, err)
	}
	g.position, g.moves = next, append(g.moves, column)
	return nil
}

// drop plays one lower-case token: a number, a letter, or a letter and its row.
func (o Options) drop(p position.Position, token string) (int, position.Position, error) {
	var column int
	name, row := token, ""
	switch {
	case len(token) == 1 && isDigit(rune(token[0])):
		column = int(token[0]-'0') - o.ColumnNumber(0)
	case isDigits(token):
		number, _ := strconv.ParseInt(token, 10, 16) // saturates, and so stays off the board
		column = int(number) - o.ColumnNumber(0)
	case token != "" && 'a' <= token[0] && token[0] <= 'z' && (len(token) == 1 || isDigits(token[1:])):
		column, name, row = int(token[0]-'a'), token[:1], token[1:]
	default:
		return 0, p, fmt.Errorf("%s is not a column", quote(token))
	}

	next, err := p.Play(column)
	if err != nil {
		return 0, p, o.explainRefusal(p, name, err)
	}
	if row != "" && row != strconv.Itoa(next.ColumnHeight(column)) {
		return 0, p, fmt.Errorf("a disc in column %s lands on %s%d, not %s", name, name, next.ColumnHeight(column), clip(token, maxQuoteBytes))
	}
	return column, next, nil
}

// explainRefusal words an error of Play, naming the column as the input did.
func (o Options) explainRefusal(p position.Position, name string, err error) error {
	width := o.Size.Width()
	var reason string
	switch {
	case errors.Is(err, position.ErrColumnFull):
		reason = fmt.Sprintf("column %s is full", name)
	case errors.Is(err, position.ErrGameOver):
		reason = fmt.Sprintf("the game ended on move %d, %s", p.Discs(),
			[...]string{"with the board full", "won by the first player", "won by the second player"}[p.Winner()])
	case name == "0":
		reason = "there is no column 0: if columns count from 0, use --zero-based"
	case isDigits(name):
		reason = fmt.Sprintf("there is no column %s: a %v board has columns %d to %d",
			clip(name, maxQuoteBytes), o.Size, o.ColumnNumber(0), o.ColumnNumber(width-1))
	default:
		reason = fmt.Sprintf("there is no column %s: a %v board has columns a to %c", name, o.Size, 'a'+width-1)
	}
	return reworded{reason, err}
}

// reworded is an error with a better message that errors.Is still matches.
type reworded struct {
	message string
	cause   error
}

func (e reworded) Error() string { return e.message }
func (e reworded) Unwrap() error { return e.cause }
