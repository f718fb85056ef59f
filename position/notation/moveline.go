package notation

import (
	"errors"
	"strings"
	"unicode"
)

// moveLine reads a game, and the score, chosen column or column scores after it.
func (r *Reader) moveLine(text string) (Record, error) {
	text = strings.TrimRight(text, ",; \t") + keptComma(text)
	tokens := splitAtSpaces(text)
	if len(tokens) <= 1 {
		return r.delimitedLine(text)
	}

	last := len(tokens) - 1
	_, numeric := parseInteger(tokens[last])
	switch first := unquote(tokens[0]); {
	case last == 1 && (numeric || r.options.Chosen || !isOneMove(first)):
		return r.gameAndAnswer(tokens[0], tokens[1])
	case last == r.options.Size.Width() && numeric && !isOneMove(first):
		rec, err := r.options.parseGame(first)
		if err != nil {
			return rec, err
		}
		return rec, rec.setColumnScores(tokens[1:])
	case numeric && isOneMove(first) && !isDigits(first):
		// A number after letters or cells is no move of theirs.
		return r.gameAndAnswer(strings.Join(tokens[:last], " "), tokens[last])
	case isDigits(first) && !isOneMove(first):
		if _, err := r.options.parseGame(first); err != nil {
			return Record{}, err
		}
		return Record{}, errors.New("more than one token follows the moves: write one position a line")
	default:
		return r.options.parseGame(text)
	}
}

// keptComma keeps the comma of "12,", which makes it one move on a wide board.
func keptComma(text string) string {
	if len(text) == len("12,") && text[0] == '1' && text[2] == ',' {
		return ","
	}
	return ""
}

// delimitedLine reads a line without spaces between its tokens: a game, or a
// game and its answer as a row of a table that has no header.
func (r *Reader) delimitedLine(text string) (Record, error) {
	if cut := strings.LastIndexAny(text, ",;"); cut > 0 {
		game, answer := trim(text[:cut]), trim(text[cut+1:])
		quoted := len(game) > 2 && game[0] == '"' && strings.IndexByte(game[1:], '"') == len(game)-2
		single := quoted || !strings.Contains(game, text[cut:cut+1])
		// "7,2" is two moves, unless the lines before it were such rows.
		if _, numeric := parseInteger(answer); numeric && single && (r.headless || !isOneMove(unquote(game))) {
			rec, err := r.gameAndAnswer(game, answer)
			r.headless = r.headless || err == nil
			return rec, err
		}
	}
	return r.options.parseGame(text)
}

func (r *Reader) gameAndAnswer(game, answer string) (Record, error) {
	rec, err := r.options.parseGame(game)
	switch {
	case err != nil:
		return rec, err
	case r.options.Chosen:
		err = rec.setChosen(r.options, answer)
	default:
		err = rec.setScore(answer)
	}
	return rec, err
}

// splitAtSpaces splits at spaces that are neither quoted nor beside a comma.
func splitAtSpaces(text string) []string {
	tokens := strings.Fields(text)
	if !strings.ContainsAny(text, `,;"`) {
		return tokens
	}
	var joined []string
	first, quoted := 0, false
	for i, token := range tokens {
		quoted = quoted != (strings.Count(token, `"`)%2 == 1)
		if i == len(tokens)-1 || !quoted && !strings.ContainsAny(token[len(token)-1:]+tokens[i+1][:1], ",;") {
			joined = append(joined, strings.Join(tokens[first:i+1], " "))
			first = i + 1
		}
	}
	return joined
}

// isOneMove reports whether a token can be a single move on some board: 4, 12, d or d1.
func isOneMove(token string) bool {
	if token != "" && unicode.IsLetter(rune(token[0])) {
		return len(token) == 1 || isDigits(token[1:])
	}
	return isDigits(token) && (len(token) == 1 || len(token) == 2 && token[0] == '1')
}
