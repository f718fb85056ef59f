package notation

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Symbol is what stood for a player's discs on a board: 'X', 'O', '1', '2', 'R'
// or 'Y'. Red and yellow circles become 'R' and 'Y', and a circle of another
// colour stays as it is.
type Symbol rune

var colours = [...]struct {
	circle rune
	symbol Symbol
	name   string
}{
	{'🟡', 'Y', "Yellow"},
	{'🔴', 'R', "Red"},
	{'🔵', '🔵', "Blue"},
	{'🟢', '🟢', "Green"},
	{'🟠', '🟠', "Orange"},
	{'🟣', '🟣', "Purple"},
	{'🟤', '🟤', "Brown"},
	{'⚫', '⚫', "Black"},
}

// Name returns what a sentence calls the player: "X", "Player 1" or "Red". It
// is empty for the zero Symbol.
func (s Symbol) Name() string {
	switch s {
	case 'X', 'O':
		return string(s)
	case '1', '2':
		return "Player " + string(s)
	}
	for _, colour := range colours {
		if colour.symbol == s {
			return colour.name
		}
	}
	return ""
}

// usualOpponent returns the other player's symbol, for a board that shows only s.
func (s Symbol) usualOpponent() Symbol {
	switch s {
	case 'X':
		return 'O'
	case 'O':
		return 'X'
	case '1':
		return '2'
	case '2':
		return '1'
	case 'R':
		return 'Y'
	default:
		return 'R'
	}
}

func (s Symbol) beginsByCustom() bool { return s == 'X' || s == '1' }

// isColour reports a symbol with no custom of who begins.
func (s Symbol) isColour() bool { return !s.beginsByCustom() && !s.usualOpponent().beginsByCustom() }

// discSymbol returns the symbol of a character that draws a disc.
func discSymbol(char rune) (Symbol, bool) {
	switch char {
	case 'x', 'X', 'o', 'O', '1', '2', 'r', 'R', 'y', 'Y':
		return Symbol(unicode.ToUpper(char)), true
	}
	for _, colour := range colours {
		if colour.circle == char {
			return colour.symbol, true
		}
	}
	return 0, false
}

// parseSymbol reads a disc's character or a colour's name.
func parseSymbol(text string) (Symbol, bool) {
	if char, length := utf8.DecodeRuneInString(text); length == len(text) {
		return discSymbol(char)
	}
	for _, colour := range colours {
		if strings.EqualFold(text, colour.name) {
			return colour.symbol, true
		}
	}
	return 0, false
}
