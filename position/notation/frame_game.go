package notation

import (
	"errors"
	"fmt"
	"strings"
)

const wholeGames = "write each game on one line, or in one column named moves"

func (f *framer) takeGame(l *line) {
	f.frame.kind, f.frame.text, f.frame.game = gameFrame, l.text, l.game.Record
	f.style, f.gameEnd, f.recordEnd = l.game.style, l.Number, l.Number
	if l.game.doubt != "" {
		f.warn(l.Number, "%s", l.game.doubt)
	}
}

// takeMoves frames text that can be nothing but one game.
func (f *framer) takeMoves(text string, rec Record, err error) {
	if err != nil {
		f.refuse(text, err)
		return
	}
	f.frame.kind, f.frame.text, f.frame.game = gameFrame, text, rec
}

var expectedLines = map[Form]string{
	Grid:  "a row of a grid, such as ..xo...",
	JSON:  "a JSON object",
	UCI:   "an x, o or b for each cell",
	Table: "a header with a moves or position column",
}

// whyNoGame says best why a line is refused. If it is a header that was not
// understood, the rows under it are refused too.
func (f *framer) whyNoGame(l *line) error {
	const neither = "%s is neither a position nor a header with a moves or position column, so its form was not recognised: %s"
	switch words := countWords(l.text); {
	case errors.Is(l.game.err, errLongLine):
		return errLongLine
	case !f.accepts(Moves):
		return advise("%v expects %s", setting{"from", string(f.Form)}, expectedLines[f.Form])
	case isLink(l.text), strings.HasPrefix(l.text, start):
		return l.game.err
	case l.kind == resultLine:
		return fmt.Errorf("%s is a result, but no game is right above it", quote(l.text))
	case l.kind == proseLine && evidenceIn(l).namesPlayer():
		return fmt.Errorf("%s names a player, but no board is beside it: put it right above or under its board", quote(l.text))
	case words > 0 && delimiterOfNames(l.text) != "":
		f.refuseRowsUnder(l)
		return fmt.Errorf(neither, quote(l.text), wholeGames+", as in 44352")
	case words == 0 && strings.ContainsFunc(l.text, isPipe):
		return fmt.Errorf("%s is not a row of a grid: each cell is a disc or empty", quote(l.text))
	case l.kind == proseLine && (words > 1 || strings.Contains(l.text, ": ")):
		return fmt.Errorf(neither, quote(l.text), knownForms+", and begin a comment with #")
	}
	return l.game.err
}

// takeNumberedRounds takes "1. d1 d2 2. c1 e1" and the lines of later rounds. Lines that
// count down, with the newest round first, are one game as far as round 1.
func (f *framer) takeNumberedRounds(first *line) {
	texts, last := []string{first.text}, first
	countsDown := roundNumberOf(first.text) > 1
	// A game with a round on each line cannot be answered after its first.
	rounds := countRounds(first.text)
	wait := !countsDown && rounds == 1
	for len(texts) < 2*maxLookahead {
		_, result := cutResult(last.text)
		if countsDown && roundNumberOf(last.text) == 1 || !countsDown && result != "" {
			break
		}
		if wait {
			f.peek(last.End, true)
		}
		next := f.peekPastBlanks(last.End)
		if next == nil || next.kind != roundsLine && next.kind != rowLine {
			break
		}
		number := roundNumberOf(next.text)
		goesOn := number == rounds+1 && next.Number == last.Number+1
		if number == 0 || !countsDown && (number == 1 || !goesOn && f.opensCountDown(next)) {
			break
		}
		countsDown = number < roundNumberOf(last.text)
		texts, last, rounds = append(texts, next.text), next, rounds+countRounds(next.text)
	}
	f.frame.kind, f.frame.text, f.frame.content = roundsFrame, first.text, strings.Join(texts, "\n")
	f.takeThrough(last.Line)
}

func countRounds(text string) int {
	return len(roundNumber().FindAllStringIndex(spaceOut(text), 2*maxLookahead))
}

// opensCountDown reports the first line of a game that has its newest round first.
func (f *framer) opensCountDown(l *line) bool {
	below := f.peek(l.End, false)
	return below != nil && roundNumberOf(below.text) > 0 && roundNumberOf(below.text) < roundNumberOf(l.text)
}

// casedRound matches a round without a number. The first player's move is a capital.
var casedRound = compileLater(`^[A-P]\d*(\s+[a-p]\d*)?$`)

// tryCasedRounds takes "D d" above "C e" as one game.
func (f *framer) tryCasedRounds(first *line) bool {
	if !first.isGame || f.Chosen || f.style.pairs > 0 || isDigit(rune(first.text[0])) || len(first.game.Moves) != 2 {
		return false
	}
	isRound := func(l *line) bool { return l != nil && casedRound().MatchString(l.text) }
	if !isRound(first) || !isRound(f.peek(first.End, false)) {
		return false
	}
	f.warn(first.Number, "read this line and those below it as the rounds of one game")
	texts := []string{first.text}
	for len(texts) < 2*maxLookahead {
		f.peek(f.place, true)
		next := f.peekPastBlanks(f.place)
		if !isRound(next) {
			break
		}
		texts = append(texts, next.text)
		f.takeThrough(next.Line)
	}
	rec, err := f.parseGame(strings.Join(texts, " "))
	f.takeMoves(first.text, rec, err)
	return true
}

// tryMoveLog refuses a table with a move in each row and no header. Its rows may be
// valid games, but one field counts the moves and another names each player in turn.
func (f *framer) tryMoveLog(first *line) bool {
	amongGames := first.isGame && f.gameEnd != 0 && f.gameEnd == f.recordEnd
	if f.Form != Auto || amongGames || len(first.text) > maxTextBytes {
		return false
	}
	rows := [][]string{splitCells(first.text)}
	width := len(rows[0])
	if width < 3 || width > f.Size.Width() {
		return false
	}
	for at := first.End; len(rows) < 4; {
		l, ok := f.peekRaw(at, false)
		if !ok || !hasFields(l.Text, width) {
			return false
		}
		rows, at = append(rows, splitCells(l.Text)), l.End
	}
	counts, alternates := false, false
	for i := range width {
		a, b, c, d := rows[0][i], rows[1][i], rows[2][i], rows[3][i]
		counts = counts || a+b+c+d == "0123" || a+b+c+d == "1234"
		alternates = alternates || a != b && a == c && b == d
	}
	if counts && alternates {
		f.refusedRows = refusedRows{fields: width, err: errors.New("the line is a row of a table that has one move in each row: " + wholeGames)}
		f.refuse(first.text, f.refusedRows.err)
	} else if counts && !f.begun {
		f.warn(first.Number, "read each line as a game; if they are the moves of one, %s", wholeGames)
	}
	return counts && alternates
}

func hasFields(text string, count int) bool {
	return len(text) <= maxTextBytes && len(splitCells(text)) == count
}
