package notation

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/c4solve/c4solve/internal/plaintext"
	"github.com/c4solve/c4solve/position"
)

const (
	digits = "0123456789"
	// spreadsheetDigits is how many digits of a number a spreadsheet keeps.
	spreadsheetDigits = 15
)

// What a spreadsheet makes of moves: 4.4352e+17, also with a decimal comma, and 44,352.
var (
	roundedNumber = compileLater(`(?i)^([\d.,]+e\+?\d+|\d+\.0)$`)
	groupedNumber = compileLater(`^[1-9]\d{0,2}((,\d{3})+|(\.\d{3})+)$`)
)

func isGroupedNumber(text string) bool {
	return len(text) > 4 && strings.ContainsAny(text[len(text)-4:][:1], ",.") && groupedNumber().MatchString(text)
}

// parseGame reads a move string, a list of moves or a link, with nothing after it.
func (o Options) parseGame(written string) (Record, error) {
	if isDigits(written) {
		return o.playDigits(written)
	}
	written = unquote(written)
	text := strings.ToLower(written)
	if isLink(text) {
		return o.parseLink(text)
	}
	// A column of floats keeps a game only if it is short.
	if whole, isFloat := strings.CutSuffix(text, ".0"); isFloat && isDigits(whole) && len(whole) <= spreadsheetDigits {
		return o.playDigits(whole)
	}
	if err := spreadsheetFault(written); err != nil {
		return Record{}, err
	}
	isList := strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]")
	if isList {
		text = strings.ReplaceAll(text[1:len(text)-1], "'", " ")
	}
	switch {
	case text == start, isList && plaintext.Trim(text) == "":
		return Record{Position: position.New(o.Size), Moves: []int{}}, nil
	case strings.TrimFunc(text, plaintext.IsSeparator) == "":
		return Record{}, errors.New(`no moves: write "start" for the empty board`)
	case isDigits(text) && !isList:
		return o.playDigits(text)
	}
	rec, err := o.play(text, isList || strings.ContainsFunc(text, plaintext.IsSeparator))
	if err != nil && (!o.resemblesMoves(text) || capitalised().MatchString(written) && errors.Is(err, position.ErrNoSuchColumn)) {
		return Record{}, notRecognised(written)
	}
	return rec, err
}

// spreadsheetFault reports what a spreadsheet or a data frame has put in the place of moves.
func spreadsheetFault(text string) error {
	switch {
	case plaintext.IsSpreadsheetError(text):
		return fmt.Errorf("%s is a spreadsheet's error, and not moves", quote(text))
	case text == "NaN", text == "NA", strings.EqualFold(text, "n/a"):
		return fmt.Errorf("the form of %s was not recognised, and it usually marks a missing value: %s", quote(text), knownForms)
	case isGroupedNumber(text):
		return fmt.Errorf("the form of %s was not recognised: if a spreadsheet grouped the digits, format the column as text, or write %s",
			quote(text), clip(strings.NewReplacer(",", "", ".", "").Replace(text), maxTextBytes))
	case strings.ContainsAny(text, ".+") && roundedNumber().MatchString(text):
		return fmt.Errorf("a spreadsheet turned the moves into the number %s and lost digits: format the column as text and enter them again",
			strings.ToUpper(clip(text, maxQuoteBytes)))
	}
	return nil
}

// resemblesMoves tells lower-case moves with a slip in them, whose error names the
// move, from text in some other notation.
func (o Options) resemblesMoves(text string) bool {
	columns, otherLetters, marks := 0, 0, 0
	for _, char := range text {
		switch {
		case plaintext.IsSeparator(char):
		case unicode.IsControl(char): // It cannot be seen, so it had better be named.
			return true
		case isDigit(char), 'a' <= char && char < 'a'+rune(o.Size.Width()):
			columns++
		case unicode.IsLetter(char):
			otherLetters++
		default:
			marks++
		}
	}
	if marks > 0 {
		return marks == 1 && otherLetters == 0 && columns > 1
	}
	return otherLetters <= max(columns, 1)
}

func (o Options) isMoves(text string) bool {
	_, err := o.parseGame(text)
	return err == nil
}

// unquote removes the quotes with which shells and spreadsheets mark text.
func unquote(text string) string {
	return plaintext.Trim(strings.Trim(strings.TrimPrefix(plaintext.Trim(text), `="`), "\"'“”‘’"))
}

func isDigits(text string) bool {
	for i := range len(text) {
		if !isDigit(rune(text[i])) {
			return false
		}
	}
	return text != ""
}

func isDigit(char rune) bool { return '0' <= char && char <= '9' }

// playDigits plays a move for each digit, unless they may mean something else.
func (o Options) playDigits(text string) (Record, error) {
	if !o.ZeroBased && strings.IndexByte(text, '0') == spreadsheetDigits && strings.Trim(text[spreadsheetDigits:], "0") == "" {
		return Record{}, advise("only zeros follow move 15, as when a spreadsheet rounds the moves: "+
			"format the column as text and enter them again, or use %v if columns count from 0", zeroBasedSetting)
	}
	rec, err := o.play(text, false)
	for number := 10; number <= o.ColumnNumber(o.Size.Width()-1); number++ {
		if strings.Contains(text, strconv.Itoa(number)) {
			rec, err = Record{}, fmt.Errorf("%d may be one column or two on a board %d wide: use letters or commas", number, o.Size.Width())
			break
		}
	}
	if err == nil || o.ZeroBased || !strings.Contains(text, "0") {
		return rec, err
	}
	// Moves that count from 0, if read from 1, may fill a column or win before their first 0.
	if _, advised := errors.AsType[*advice](err); !advised {
		err = advise("%v (if columns count from 0, use %v)", err, zeroBasedSetting)
	}
	return rec, err
}

// play plays letters, cells such as d1, and digits, which make longer numbers if they are separated.
func (o Options) play(text string, separated bool) (Record, error) {
	p, moves := position.New(o.Size), make([]int, 0, min(len(text), o.Size.Cells()))
	for text != "" {
		first, length := utf8.DecodeRuneInString(text)
		if separated && plaintext.IsSeparator(first) {
			text = text[length:]
			continue
		}
		for (separated || !isDigit(first)) && length < len(text) && isDigit(rune(text[length])) {
			length++
		}
		column, err := drop(&p, text[:length], o.ZeroBased)
		if err != nil {
			return Record{}, fmt.Errorf("move %d: %w", len(moves)+1, err)
		}
		moves, text = append(moves, column), text[length:]
		// A stray letter among digits is a slip, and not a column.
		if slip, _ := utf8.DecodeRuneInString(text); slip > '9' && isDigit(first) && unicode.IsLetter(slip) {
			return Record{}, fmt.Errorf("move %d: %s is not a column number", len(moves)+1, quote(string(slip)))
		}
	}
	return Record{Position: p, Moves: moves}, nil
}

// drop plays one lower-case token on p: a number, a letter, or a letter and its row.
func drop(p *position.Position, token string, zeroBased bool) (column int, err error) {
	name, row := token, ""
	switch {
	case isDigits(token):
		for i := range len(token) {
			column = min(10*column+int(token[i]-'0'), longestRow+1) // A larger number is no more off the board.
		}
		if !zeroBased {
			column--
		}
	case token != "" && 'a' <= token[0] && token[0] <= 'z' && (len(token) == 1 || isDigits(token[1:])):
		column, name, row = int(token[0]-'a'), token[:1], token[1:]
	default:
		return 0, fmt.Errorf("%s is not a column", quote(token))
	}

	*p, err = p.Play(column)
	if err != nil {
		return 0, mark(Options{Size: p.Size(), ZeroBased: zeroBased}.explainRefusal(*p, name, err), err)
	}
	if row != "" && row != strconv.Itoa(p.ColumnHeight(column)) {
		return 0, fmt.Errorf("a disc in column %s lands on %s%d, not %s", name, name, p.ColumnHeight(column), clip(token, maxQuoteBytes))
	}
	return column, nil
}

// explainRefusal words an error of Play, naming the column as the input did.
func (o Options) explainRefusal(p position.Position, name string, err error) error {
	switch last := o.Size.Width() - 1; {
	case errors.Is(err, position.ErrColumnFull):
		return errors.New("column " + name + " is full")
	case errors.Is(err, position.ErrGameOver):
		return fmt.Errorf("the game ended on move %d, %s", p.Discs(), endings[p.Winner()])
	case name == "0":
		return advise("there is no column 0: if columns count from 0, use %v", zeroBasedSetting)
	case isDigits(name):
		return fmt.Errorf("there is no column %s: a %v board has columns %d to %d", clip(name, maxQuoteBytes), o.Size, o.ColumnNumber(0), o.ColumnNumber(last))
	default:
		return fmt.Errorf("there is no column %s: a %v board has columns a to %c", name, o.Size, 'a'+last)
	}
}

// endings says how a game ended, by its winner.
var endings = [...]string{"with the board full", "won by the first player", "won by the second player"}
