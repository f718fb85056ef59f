package render

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Escape makes text from the input safe to echo on one line. Control
// characters, invisible marks and bytes that are not UTF-8 become Go escapes
// such as \x1b.
func Escape(text string) string {
	return replaceUnprintable(text, func(character string) string {
		quoted := strconv.QuoteToASCII(character)
		return quoted[1 : len(quoted)-1]
	})
}

// EscapeJSON does the same for compact JSON, without changing its meaning.
// encoding/json leaves alone the controls above ASCII, which terminals obey.
func EscapeJSON(text string) string {
	return replaceUnprintable(text, func(character string) string {
		var escaped strings.Builder
		for _, unit := range utf16.Encode([]rune(character)) {
			fmt.Fprintf(&escaped, `\u%04x`, unit)
		}
		return escaped.String()
	})
}

func replaceUnprintable(text string, replace func(character string) string) string {
	var safe strings.Builder
	for {
		i := strings.IndexFunc(text, func(r rune) bool { return r == utf8.RuneError || !unicode.IsPrint(r) })
		if i < 0 {
			break
		}
		_, width := utf8.DecodeRuneInString(text[i:])
		safe.WriteString(text[:i] + replace(text[i:i+width]))
		text = text[i+width:]
	}
	return safe.String() + text
}
