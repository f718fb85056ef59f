package notation

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/c4solve/c4solve/internal/plaintext"
	"github.com/c4solve/c4solve/position"
)

// results are the words that may end a game.
var results = []string{"1-0", "0-1", "1/2-1/2", "½-½", "draw", "resign", "resigns", "resigned"}

// cutResult splits a game from the result at its end, which it returns as in [results].
func cutResult(text string) (moves, result string) {
	for _, result := range results {
		length := len(text) - len(result)
		if length > 0 && strings.EqualFold(text[length:], result) && strings.ContainsAny(text[length-1:length], " \t,;.") {
			return strings.TrimRight(text[:length], " \t,;"), result
		}
	}
	return text, ""
}

func isResult(text string) bool {
	return slices.ContainsFunc(results, func(result string) bool { return strings.EqualFold(text, result) })
}

// checkResult returns a warning if a finished game did not end as its result says.
// Players may resign or agree a draw anywhere else.
func checkResult(p position.Position, result string) string {
	if result == "" || strings.HasPrefix(result, "resign") || !p.Finished() {
		return ""
	}
	winner := map[string]position.Player{"1-0": position.Yellow, "0-1": position.Red}[result]
	if winner == p.Winner() {
		return ""
	}
	return fmt.Sprintf("the result is %s, but the game ended %s", result, endings[p.Winner()])
}

var (
	roundNumber = compileLater(`(?:^|\s)(\d+)[.)]\s*`)
	firstRound  = compileLater(`^([1-9]\d{0,2})[.)]\s*(?:[a-zA-Z]?[a-z\d]?\d?|[a-p\d]*|[A-P\d]*)(?: |$)`)
)

// roundNumberOf returns the number of the round that a line begins with, or 0.
func roundNumberOf(text string) int {
	text = strings.TrimPrefix(text, `"`)
	if text == "" || len(text) > maxLineBytes || !isDigit(rune(text[0])) || spreadsheetFault(text) != nil {
		return 0
	}
	text, _ = cutResult(spaceOut(text))
	match := firstRound().FindStringSubmatch(text)
	if match == nil {
		return 0
	}
	number, _ := strconv.Atoi(match[1])
	return number
}

// spaceOut makes rounds that a spreadsheet saved, with a move in each field, look as typed ones do.
func spaceOut(text string) string {
	return strings.Join(strings.FieldsFunc(text, plaintext.IsSeparator), " ")
}

type round struct {
	number int
	moves  []string
}

// parseRounds reads lines such as "1. d1 d2 2. c1 e1". The newest round may come first.
func (p *parser) parseRounds(lines string) (Record, error) {
	if hasTooManyCells(lines) {
		return Record{}, fmt.Errorf("the rounds are too long to be a game on a %v board", p.Size)
	}
	var rounds []round
	var result string
	for line := range strings.SplitSeq(lines, "\n") {
		line, lineResult := cutResult(spaceOut(line))
		result = cmp.Or(result, lineResult)
		numbers, texts := roundNumber().FindAllStringSubmatch(line, -1), roundNumber().Split(line, -1)[1:]
		for i, text := range texts {
			number, _ := strconv.Atoi(numbers[i][1])
			rounds = append(rounds, round{number, splitCells(text)})
		}
	}
	if rounds[0].number != 1 {
		slices.SortStableFunc(rounds, func(a, b round) int { return cmp.Compare(a.number, b.number) })
	}

	var moves []string
	usual := min(len(rounds[0].moves), 2) // Some sites number each move.
	for i, r := range rounds {
		isLast := i == len(rounds)-1
		if r.number != i+1 || len(r.moves) > usual || len(r.moves) < usual && !isLast {
			return Record{}, fmt.Errorf("round %d is missing, or is not a move by each player", i+1)
		}
		moves = append(moves, r.moves...)
	}
	rec, err := p.parseGame(strings.Join(moves, ",") + ",")
	if doubt := checkResult(rec.Position, result); doubt != "" {
		p.warn("%s", doubt)
	}
	return rec, err
}

// taggedMove matches a move that names its player: x3, or D_Red.
var taggedMove = compileLater(`(?i)^(?:([xory])(\d+)|([a-p]|\d+)_([a-z]+))$`)

func areTagged(text string) bool {
	found := false
	for field := range strings.FieldsFuncSeq(text, isCellGap) {
		if len(field) < 2 || !taggedMove().MatchString(field) {
			return false
		}
		found = true
	}
	return found
}

func (o Options) parseTagged(fields []string) game {
	players, columns := make([]string, len(fields)), make([]string, len(fields))
	for i, field := range fields {
		match := taggedMove().FindStringSubmatch(field)
		players[i], columns[i] = strings.ToLower(match[1]+match[4]), match[2]+match[3]
		if players[i] != players[i%2] || i == 1 && players[1] == players[0] {
			return game{err: fmt.Errorf("move %d is %s, but players take turns", i+1, quote(field))}
		}
	}
	var doubt string
	if fields[0][0] == 'x' && !o.ZeroBased && !slices.Contains(columns, strconv.Itoa(o.Size.Width())) {
		o.ZeroBased = true
		doubt = "counted the columns from 0, as OpenSpiel does in moves such as " + quote(fields[0])
	}
	rec, err := o.parseGame(strings.Join(columns, ",") + ",")
	return game{Record: rec, err: err, doubt: doubt}
}

// parseMoveList reads one game in square brackets.
func (o Options) parseMoveList(list string) game {
	switch {
	case hasTooManyCells(list):
		return game{err: errTooManyCells}
	case areTagged(list):
		return o.parseTagged(splitCells(list))
	}
	return gameOf(o.parseGame(list))
}
