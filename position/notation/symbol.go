package notation

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Symbol is what stood for a player's discs on a board: 'X', 'O', '1', '2', 'R'
// or 'Y'. Red and yellow circles become 'R' and 'Y', and a circle of another
// colour stays as it is.
type Symbol rune

var symbolNames = map[Symbol]string{
	'X': "X", 'O': "O", '1': "Player 1", '2': "Player 2", 'Y': "Yellow", 'R': "Red",
	'🔵': "Blue", '🟢': "Green", '🟠': "Orange", '🟣': "Purple", '🟤': "Brown", '⚫': "Black",
}

// Name returns what a sentence calls the player: "X", "Player 1" or "Red". It
// is empty for the zero Symbol.
func (s Symbol) Name() string { return symbolNames[s] }

var wordParts = compileLater(`^PLAYER[ _]?|^:(LARGE_)?|(_CIRCLE)?:$`)

// spellings gives the one token that stands for several.
var spellings = map[string]string{
	"_": ".", "·": ".", "EMPTY": ".", "NONE": "-", "NULL": "-", "NAN": "-", "P1": "1", "P2": "2", "TRUE": "1", "FALSE": "0",
	"○": "⚪", "◯": "⚪", "⬜": "⚪", "WHITE": "⚪", "🟡": "Y", "YELLOW": "Y", "🔴": "R", "RED": "R",
	"BLUE": "🔵", "GREEN": "🟢", "ORANGE": "🟠", "PURPLE": "🟣", "BROWN": "🟤", "BLACK": "⚫",
}

// canonical returns the token for a cell or a player, however it is spelt: X
// for x, 1 for 1.0 and "Player 1", R for red and :red_circle:.
func canonical(text string) string {
	if len(text) == 1 && text != "_" && text[0] <= unicode.MaxASCII {
		return string([]byte{byte(unicode.ToUpper(rune(text[0])))}) // Unlike strings.ToUpper, this allocates nothing.
	}
	text = strings.ToUpper(strings.TrimSuffix(strings.Replace(text, "−", "-", 1), "\uFE0F"))
	if strings.HasPrefix(text, ":") || strings.HasPrefix(text, "PLAYER") {
		text = wordParts().ReplaceAllString(text, "")
	}
	if n, err := strconv.ParseFloat(text, 64); err == nil && n == math.Trunc(n) && math.Abs(n) < 10 {
		return strconv.Itoa(int(n))
	}
	return cmp.Or(spellings[text], text)
}

// isEmpty reports a token that by custom is an empty cell.
func isEmpty(token string) bool {
	return token == "." || token == "0" || token == "⚪" || token == "-"
}

func hasEmptyCell(tokens []string) bool { return slices.ContainsFunc(tokens, isEmpty) }

// symbolOf returns the zero Symbol for a token that is no documented disc.
func symbolOf(token string) Symbol {
	if char, length := utf8.DecodeRuneInString(token); length == len(token) && Symbol(char).Name() != "" {
		return Symbol(char)
	}
	return 0
}

var opponents = map[string]string{"X": "O", "O": "X", "1": "2", "2": "1", "R": "Y"}

// opponentOf returns the other player of a board that shows only one. Any colour but red plays against red.
func opponentOf(token string) string { return cmp.Or(opponents[token], "R") }

// nameOf returns what a message calls a player.
func nameOf(token string) string {
	return cmp.Or(symbolOf(token).Name(), strings.Trim(quote(token), `"`), "the other")
}

// beginsByCustom reports whether programs that use two symbols begin with the first.
func beginsByCustom(first, second string) bool {
	return first == "X" && second == "O" || first == "1" && (second == "2" || second == "-1") || first == "0" && second == "1"
}

// symbolsOf returns zeros unless two tokens are x and o, 1 and 2, or colours.
func symbolsOf(players [2]string) [2]Symbol {
	first, second := symbolOf(players[0]), symbolOf(players[1])
	if first == 0 || second == 0 || opponents[players[0]] != players[1] && strings.ContainsAny(players[0]+players[1], "XO12") {
		return [2]Symbol{}
	}
	return [2]Symbol{first, second}
}
