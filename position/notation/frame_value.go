package notation

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/c4solve/c4solve/internal/plaintext"
)

var errUnclosed = errors.New("the JSON ends before its brackets or quotes are closed")

// Braces around values that have no names are an array, as in C.
var bracedArray = compileLater(`^\{\s*([{\d-]|("[^"]*"|'[^']*')\s*[,}])`)

// opensJSON reports an object, a list that leads to one, or the rest of such a list.
func (f *framer) opensJSON(l plaintext.Line) bool {
	l = l.From(l.Indent())
	switch {
	case l.Text == "" || !f.accepts(JSON):
		return false
	case l.Text[0] == ',', l.Text[0] == ']':
		return f.listLine != 0
	case l.Text[0] != '{' && l.Text[0] != '[':
		return false
	}
	head := f.head(l)
	return strings.HasPrefix(strings.TrimLeft(head, "[ \t"), "{") && !bracedArray().MatchString(head)
}

// head returns the start of a value, to beyond its opening brackets.
func (f *framer) head(l plaintext.Line) string {
	head := l.Text[:min(len(l.Text), maxTextBytes)]
	for i := 0; i < maxLookahead && strings.TrimLeft(head, "[{ \t") == ""; i++ {
		next, ok := f.peekRaw(l.End, true)
		if !ok {
			break
		}
		l = next
		if !l.IsComment() {
			head += l.Text[:min(len(l.Text), maxTextBytes)]
		}
	}
	return head
}

// takeJSON takes the value that begins on a line. The objects of a list come one
// at a time, so that a list of any length streams.
func (f *framer) takeJSON(l plaintext.Line) {
	value := l.From(l.Indent())
	switch first, rest := value.Text[0], value.From(1); {
	case first == ',':
		f.place = rest.Start
	case first == ']':
		f.place, f.listLine = rest.Start, 0
	case first == '[' && strings.HasPrefix(plaintext.Trim(f.head(value)[1:]), "{"):
		f.place, f.listLine = rest.Start, l.Number
	default:
		f.takeObject(l)
	}
}

func (f *framer) takeObject(first plaintext.Line) {
	text, rest, err := f.bracketed(first, plaintext.OpenBrackets(first))
	f.takeThrough(rest)
	rest = rest.From(len(rest.Text) - len(strings.TrimLeft(rest.Text, ", \t")))
	switch {
	case err != nil:
		f.refuse(oneLine(text), err)
		if plaintext.Depth(text) < 0 || strings.HasSuffix(plaintext.Trim(text), "}]") { // The list's end went with the broken line.
			f.listLine = 0
		}
	case !rest.IsBlank() && !strings.ContainsAny(rest.Text[:1], "{[]"):
		f.refusedLine = rest.Number
		f.refuse(oneLine(text), fmt.Errorf("%s follows the JSON value", quote(plaintext.Trim(rest.Text))))
	default:
		f.frame.kind, f.frame.text, f.frame.content = objectFrame, oneLine(text), text
		if !rest.IsBlank() || rest.IsCut {
			f.place = rest.Start
		}
	}
}

// bracketed returns the text from a line to its closing bracket, and the rest of that
// bracket's line. With an error, the text is what there was.
func (f *framer) bracketed(first plaintext.Line, brackets plaintext.Brackets) (text string, rest plaintext.Line, err error) {
	var joined strings.Builder
	for l := first; ; {
		length := brackets.Scan(l)
		text, rest = l.Text[:length], l.From(length)
		if brackets.IsOpen() || l != first {
			joined.WriteString(text)
			text = joined.String()
			joined.WriteByte('\n')
		}
		switch {
		case len(text) > plaintext.MaxBytes:
			f.refusedLine, f.refusedValue = l.Number, brackets
			return text, rest, fmt.Errorf("the JSON value is %w", plaintext.ErrTooLong)
		case !brackets.IsOpen() && !brackets.LostQuote:
			return text, rest, nil
		case !brackets.IsOpen():
			return text, rest, errUnclosed
		}
		next, ok := f.peekRaw(l.End, !brackets.LostQuote)
		if !ok || !brackets.Continues(next) {
			return text, rest, errUnclosed
		}
		l = next
	}
}

// takeArray takes the lines up to the closing bracket: a board, a game or a list of games.
func (f *framer) takeArray(first *line) {
	name := arrayStart().FindStringSubmatch(first.text[:min(len(first.text), maxTextBytes)])[1]
	text, rest, err := f.bracketed(first.From(first.Indent()+len(name)), plaintext.OpenBrackets(first.Line))
	if err == nil { // Rows may stand side by side with no brackets around them all.
		text += plaintext.Content(" " + rest.Text)
	}
	text = strings.TrimRight(plaintext.Trim(text), ",;")
	f.takeThrough(rest)
	f.frame.line = first.Number

	b, boardErr := f.splitBoard(text)
	count, kinds := b.cellCount(), len(kindsOf(b.rows...))
	fits := count == f.Size.Cells()
	if err != nil && (len(b.rows) <= 1 || !fits) { // The rows of a whole board need no last bracket.
		f.refuse(oneLine(name+text), err)
		return
	}
	isFlatList := name == "" && text[0] == '[' && strings.Count(text, "[") == 1 && f.accepts(JSON)
	if isFlatList && (!fits || kinds > 3 || strings.ContainsAny(text, digits[3:])) {
		if f.isListOfGames(text) {
			f.listedGames, f.gamesLine = text, first.Number
			f.takeListedGame()
			return
		}
		moves := f.parseMoveList(text)
		if moves.err == nil || !fits && boardErr == nil && (kinds > 3 || count < longestRow) {
			f.takeMoves(oneLine(text), moves.Record, moves.err)
			if moves.doubt != "" {
				f.warn(first.Number, "%s", moves.doubt)
			}
			return
		}
	}
	if boardErr != nil {
		f.refuse(oneLine(name+text), boardErr)
		return
	}
	f.frame.kind, f.frame.text, f.frame.board = boardFrame, oneLine(name+text), b
}

var quotedText = compileLater(`"[^"]*"|'[^']*'`)

// isListOfGames tells ["4455", "43"] from ["4", "4", "5"], which is one game.
func (o Options) isListOfGames(list string) bool {
	items := quotedText().FindAllString(list, 10*maxLookahead)
	return slices.ContainsFunc(items, func(item string) bool { return !isOneMove(unquote(item)) && o.isMoves(item) })
}

// takeListedGame takes the next game of a list.
func (f *framer) takeListedGame() {
	item := quotedText().FindStringIndex(f.listedGames)
	text := f.listedGames[item[0]:item[1]]
	f.listedGames = f.listedGames[item[1]:]
	if !quotedText().MatchString(f.listedGames) {
		f.listedGames = ""
	}
	rec, err := f.parseGame(text)
	f.frame.line = f.gamesLine
	f.takeMoves(oneLine(unquote(text)), rec, err)
}
