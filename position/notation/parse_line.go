package notation

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/c4solve/c4solve/internal/plaintext"
	"github.com/c4solve/c4solve/position"
)

// lineStyle is what the lines of games so far have had in common.
type lineStyle struct {
	headless bool // they were MOVES,ANSWER
	numbered int  // how many have begun with their number
	pairs    int  // how many in a row have been two lettered moves, up to 2
}

// game is a line read as a game, and perhaps answers after it.
type game struct {
	Record
	err error
	// doubt is a warning of what else the line may be.
	doubt string
	// style is that of the lines up to this one.
	style lineStyle
}

func gameOf(rec Record, err error) game { return game{Record: rec, err: err} }

func (o Options) isGame(text string) bool {
	return len(text) <= maxLineBytes && o.accepts(Moves) && o.parseGameLine(text, lineStyle{}).err == nil
}

var errBracketedList = errors.New("a list in brackets is JSON")

// parseGameLine reads a line's content. Style is that of the lines before it.
func (o Options) parseGameLine(text string, style lineStyle) game {
	switch {
	case strings.HasPrefix(text, "["): // It may be a row, which framing an array rules out first.
		return game{err: errBracketedList}
	case strings.HasPrefix(text, "."), strings.HasPrefix(text, "|"):
		return game{err: notRecognised(text)}
	case isDigits(text): // the common case, at once
		rec, err := o.playDigits(text)
		return game{Record: rec, err: err, style: lineStyle{headless: style.headless, numbered: style.numbered}}
	}
	text, result := cutResult(text)
	if len(text) != len("12,") || text[0] != '1' { // whose comma makes it one move on a wide board
		text = strings.TrimRight(text, ",; \t")
	}
	words := plaintext.Words(text)
	isNumbered := len(words) > 1 && words[0] == strconv.Itoa(style.numbered+1) && (style.numbered > 0 || o.isLongGame(words[1]))
	if isNumbered {
		style.numbered++
		words = words[1:]
		text = strings.Join(words, " ")
	}

	var g game
	pairs := 0
	switch {
	case len(words) <= 1:
		g, style.headless = o.parseDelimited(text, style.headless)
	case o.isPair(words):
		g, pairs = gameOf(o.parseGame(text)), min(style.pairs+1, 2)
		isCased := unicode.IsUpper(rune(text[0])) && unicode.IsLower(rune(words[1][0]))
		if style.pairs == 1 || style.pairs == 0 && isCased {
			g.doubt = "read each line as a game; if they are the rounds of one, write them all on one line"
		}
	default:
		g = o.parseWords(text, words)
	}
	if g.err != nil && areTagged(text) {
		g = o.parseTagged(splitCells(text))
	}
	if isNumbered && style.numbered == 1 {
		g.doubt = "took the first number of each line for the line's number"
	}
	if doubt := checkResult(g.Position, result); doubt != "" {
		g.doubt = doubt
	}
	g.style, g.style.pairs = style, pairs
	return g
}

// isPair reports two moves such as "d1 c1", where the second cannot be an answer.
func (o Options) isPair(words []string) bool {
	return len(words) == 2 && !o.Chosen && isOneMove(unquote(words[0])) && !isScore(words[1])
}

// parseWords reads a line of two words or more.
func (o Options) parseWords(text string, words []string) game {
	first, last := unquote(words[0]), len(words)-1
	if last == 1 {
		return gameOf(o.withAnswer(words[0], words[1]))
	}
	if isDigits(first) && isOneMove(first) {
		return o.gameOrScores(text, words)
	}
	endsInScore := isScore(words[last])
	hasColumnScores := endsInScore && last == o.Size.Width() && !isOneMove(first)
	switch rec, err := o.withScores(words); {
	case err == nil, isDigits(first), hasColumnScores:
		return gameOf(rec, err)
	case endsInScore && isOneMove(first): // A number after letters or cells is no move of theirs.
		return gameOf(o.withAnswer(strings.Join(words[:last], " "), words[last]))
	}
	return gameOf(o.parseGame(text))
}

// gameOrScores is for spaced numbers, which may also be one move and its answers.
func (o Options) gameOrScores(text string, words []string) game {
	moves, scores := gameOf(o.parseGame(text)), gameOf(o.withScores(words))
	// One move into a game, a column's score is small unless it is negative.
	tooLarge := slices.ContainsFunc(scores.ColumnScores, func(score position.Score) bool { return score > 2 })
	switch {
	case scores.err != nil:
		return moves
	case moves.err != nil && (strings.ContainsAny(text, "-.") || scores.Score != nil):
		return scores
	case tooLarge, errors.Is(moves.err, position.ErrGameOver):
		return moves
	case moves.err == nil:
		moves.doubt = "read the line as a game, though it may be one move and its scores"
		return moves
	}
	scores.doubt = "read the line as one move and its column scores, since it is no game"
	return scores
}

// withScores reads what solve and analyze write: a game, its score or one for
// each column, and perhaps a line of play to the end.
func (o Options) withScores(words []string) (Record, error) {
	rec, err := o.parseGame(words[0])
	if err != nil {
		return rec, err
	}
	scores, width := words[1:], o.Size.Width()
	if last := len(scores) - 1; (last == 1 || last == width) && o.isLineOfPlay(rec, scores[last]) {
		scores = scores[:last]
	}
	switch {
	case !isScore(scores[len(scores)-1]) || len(scores) != 1 && len(scores) != width:
		err = errors.New("more than one token follows the moves: write one position a line")
	case len(scores) == 1:
		err = rec.setScore(scores[0])
	default:
		err = rec.setColumnScores(scores)
	}
	return rec, err
}

// isLineOfPlay reports moves that finish a game, or the dash that stands for none.
func (o Options) isLineOfPlay(rec Record, moves string) bool {
	end, err := o.parseGame(strings.TrimPrefix(o.FormatMoves(rec.Moves), start) + moves)
	return moves == "-" || err == nil && end.Position.Finished()
}

// parseDelimited reads a line without spaces between its tokens: a game, or a game and
// its answer as a row of a table that has no header. It reports whether there has been such a row.
func (o Options) parseDelimited(text string, headless bool) (game, bool) {
	if cut := strings.LastIndexAny(text, ",;"); cut > 0 && !isGroupedNumber(text) {
		moves, answer := plaintext.Trim(text[:cut]), plaintext.Trim(text[cut+1:])
		isQuoted := len(moves) > 2 && moves[0] == '"' && strings.IndexByte(moves[1:], '"') == len(moves)-2
		isOneField := isQuoted || !strings.Contains(moves, text[cut:cut+1])
		// "7,2" is two moves, unless the lines before it were such rows.
		if isOneField && isScore(answer) && (headless || !isOneMove(unquote(moves))) {
			return gameOf(o.withAnswer(moves, answer)), true
		}
	}
	return gameOf(o.parseGame(text)), headless
}

func (o Options) withAnswer(moves, answer string) (Record, error) {
	rec, err := o.parseGame(moves)
	switch {
	case err != nil:
	case o.Chosen:
		err = rec.setChosen(o, answer)
	case (len(answer) >= len(moves) || len(answer) > 2) && isDigits(answer) && o.isLongGame(answer):
		err = fmt.Errorf("%s is no score that a board can give: if it is the game, remove the number before it", quote(answer))
	default:
		err = rec.setScore(answer)
	}
	return rec, err
}

// isLongGame reports moves that are neither one move nor a score that the board can give.
func (o Options) isLongGame(token string) bool {
	if isDigits(token) {
		number, _ := strconv.Atoi(token) // saturates
		return number > int(o.Size.WinScore(1)) && (len(token) > 3 || o.isMoves(token))
	}
	return !isOneMove(token) && !isScore(token) && !strings.ContainsAny(token, `,;"`) && o.isMoves(token)
}

// isOneMove reports whether a token can be a single move on some board: 4, 12, d or d1.
func isOneMove(token string) bool {
	if token != "" && unicode.IsLetter(rune(token[0])) {
		return len(token) == 1 || isDigits(token[1:])
	}
	return isDigits(token) && (len(token) == 1 || len(token) == 2 && token[0] == '1')
}
