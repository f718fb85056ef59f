package notation

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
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

var (
	rounded     = regexp.MustCompile(`^([\d.,]+e\+?\d+|\d+\.0)$`) // 4.4352e+17, also with a decimal comma
	linkedSize  = regexp.MustCompile(`[?&#]size=([^?&#<>]*)`)
	linkedMoves = regexp.MustCompile(`(?:^|[?&#<>])pos=([^?&#<>]*)`)
)

// parseGame reads a move string, a list of moves or a link, with nothing after it.
func (o Options) parseGame(text string) (Record, error) {
	if text = unquote(text); plaintext.IsSpreadsheetError(text) {
		return Record{}, fmt.Errorf("%s is a spreadsheet's error, and not moves", quote(text))
	}
	text = strings.ToLower(text)
	if isLink(text) {
		match := linkedMoves.FindStringSubmatch(text)
		if match == nil {
			return Record{}, errors.New("the link has no pos= parameter, and links are never opened")
		} else if strings.Trim(match[1], digits[1:]) != "" {
			return Record{}, fmt.Errorf("the link's pos=%s is not columns counted from 1", quote(match[1]))
		}
		if named := linkedSize.FindStringSubmatch(text); named != nil {
			size, err := position.ParseSize(named[1])
			if err != nil {
				return Record{}, err
			}
			if size != o.Size && !o.AcceptNamedSize {
				cause := reword(ErrNamedSize, fmt.Sprintf("the link is for a board of %v, not %v", size, o.Size))
				return Record{}, advise(fmt.Errorf("%w: use %s", cause, setting), "size", size.String())
			}
			o.Size = size
		}
		o.ZeroBased, text = false, cmp.Or(match[1], start)
	}
	if strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") {
		if text = strings.ReplaceAll(text[1:len(text)-1], "'", " ") + ","; plaintext.Trim(text) == "," {
			text = start
		}
	}
	// A column of floats keeps a game only if it is short.
	if whole, isFloat := strings.CutSuffix(text, ".0"); isFloat && isDigits(whole) && len(whole) <= spreadsheetDigits {
		text = whole
	} else if strings.ContainsAny(text, ".+") && rounded.MatchString(text) {
		return Record{}, fmt.Errorf("a spreadsheet turned the moves into the number %s and lost digits: format the column as text and enter them again",
			strings.ToUpper(clip(text, maxQuoteBytes)))
	}

	switch {
	case text == start:
		return Record{Position: position.New(o.Size), Moves: []int{}}, nil
	case strings.TrimFunc(text, plaintext.IsSeparator) == "":
		return Record{}, errors.New(`no moves: write "start" for the empty board`)
	case isDigits(text):
		return o.playDigits(text)
	}
	return o.play(text, strings.ContainsFunc(text, plaintext.IsSeparator))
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
	return text != "" && !strings.ContainsFunc(text, func(char rune) bool { return !isDigit(char) })
}

func isDigit(char rune) bool { return '0' <= char && char <= '9' }

func isLink(text string) bool { return strings.Contains(text, "://") || strings.Contains(text, "pos=") }

// playDigits plays a move for each digit, unless they may mean something else.
func (o Options) playDigits(text string) (rec Record, err error) {
	for number := 10; err == nil && number <= o.ColumnNumber(o.Size.Width()-1); number++ {
		if strings.Contains(text, strconv.Itoa(number)) {
			err = fmt.Errorf("%d may be one column or two on a board %d wide: use letters or commas", number, o.Size.Width())
		}
	}
	if !o.ZeroBased && len(text) > spreadsheetDigits && strings.IndexByte(text, '0') == spreadsheetDigits && strings.Trim(text[spreadsheetDigits:], "0") == "" {
		return rec, advise(errors.New("only zeros follow move 15, as when a spreadsheet rounds the moves: "+
			"format the column as text and enter them again, or use "+setting+" if columns count from 0"), "zero-based")
	}
	if err == nil {
		rec, err = o.play(text, false)
	}
	// Moves that count from 0, if read from 1, may fill a column or win before their first 0.
	if _, advised := errors.AsType[*OptionError](err); err != nil && !advised && !o.ZeroBased && strings.Contains(text, "0") {
		err = advise(fmt.Errorf("%w (if columns count from 0, use %s)", err, setting), "zero-based")
	}
	return rec, err
}

// play plays letters, cells such as d1, and digits, which make longer numbers if they are separated.
func (o Options) play(text string, separated bool) (Record, error) {
	p, moves := position.New(o.Size), make([]int, 0, min(len(text), o.Size.Cells()))
	for text != "" {
		first, length := utf8.DecodeRuneInString(text)
		if separated || !isDigit(first) {
			length = len(text) - len(strings.TrimLeft(text[length:], digits))
		}
		if separated && plaintext.IsSeparator(first) {
			text = text[utf8.RuneLen(first):]
			continue
		}
		column, next, err := o.drop(p, text[:length])
		if err != nil {
			return Record{}, fmt.Errorf("move %d: %w", len(moves)+1, err)
		}
		p, moves, text = next, append(moves, column), text[length:]
		// A stray letter among digits is a slip, and not a column.
		if slip, _ := utf8.DecodeRuneInString(text); slip > '9' && isDigit(first) && unicode.IsLetter(slip) {
			return Record{}, fmt.Errorf("move %d: %s is not a column number", len(moves)+1, quote(string(slip)))
		}
	}
	return Record{Position: p, Moves: moves}, nil
}

// drop plays one lower-case token: a number, a letter, or a letter and its row.
func (o Options) drop(p position.Position, token string) (column int, next position.Position, err error) {
	name, row := token, ""
	switch {
	case isDigits(token):
		number, _ := strconv.Atoi(token) // saturates, and so stays off the board
		column = number - o.ColumnNumber(0)
	case token != "" && 'a' <= token[0] && token[0] <= 'z' && (len(token) == 1 || isDigits(token[1:])):
		column, name, row = int(token[0]-'a'), token[:1], token[1:]
	default:
		return 0, p, fmt.Errorf("%s is not a column", quote(token))
	}

	if next, err = p.Play(column); err != nil {
		return 0, p, o.explainRefusal(p, name, err)
	}
	if row != "" && row != strconv.Itoa(next.ColumnHeight(column)) {
		return 0, p, fmt.Errorf("a disc in column %s lands on %s%d, not %s", name, name, next.ColumnHeight(column), clip(token, maxQuoteBytes))
	}
	return column, next, nil
}

// explainRefusal words an error of Play, naming the column as the input did.
func (o Options) explainRefusal(p position.Position, name string, err error) error {
	switch last := o.Size.Width() - 1; {
	case errors.Is(err, position.ErrColumnFull):
		return reword(err, "column "+name+" is full")
	case errors.Is(err, position.ErrGameOver):
		return reword(err, fmt.Sprintf("the game ended on move %d, %s", p.Discs(),
			[...]string{"with the board full", "won by the first player", "won by the second player"}[p.Winner()]))
	case name == "0":
		return advise(reword(err, "there is no column 0: if columns count from 0, use "+setting), "zero-based")
	case isDigits(name):
		return reword(err, fmt.Sprintf("there is no column %s: a %v board has columns %d to %d",
			clip(name, maxQuoteBytes), o.Size, o.ColumnNumber(0), o.ColumnNumber(last)))
	default:
		return reword(err, fmt.Sprintf("there is no column %s: a %v board has columns a to %c", name, o.Size, 'a'+last))
	}
}
