package plaintext

import (
	"cmp"
	"strings"
)

var pythonWords = map[string]string{
	"True": "true", "False": "false", "None": "null",
	"NaN": "null", "nan": "null", "Infinity": "null", "-Infinity": "null", "inf": "null", "-inf": "null",
}

// pythonToJSON translates a value as Python prints it, token by token. A tuple becomes
// a list, and a call such as array([1, 2], dtype=int8) becomes its first argument.
// What it does not know stays, for the JSON parser to refuse.
func pythonToJSON(text string) []byte {
	out := make([]byte, 0, len(text))
	var open []byte // the open brackets
	const call = 'c'
	for text != "" {
		token := nextToken(text)
		text = text[len(token):]
		inCall := len(open) > 0 && open[len(open)-1] == call
		switch first := token[0]; {
		case first == '\'':
			out = appendString(out, token)
		case isWordByte(first) && strings.HasPrefix(text, "("):
			open, text = append(open, call), text[1:]
		case first == ',' && inCall:
			text = skipArguments(text)
		case first == '(', first == '[', first == '{':
			open, out = append(open, first), append(out, strings.Replace(token, "(", "[", 1)...)
		case first == ')' && inCall:
			open = open[:len(open)-1]
		case first == ')', first == ']', first == '}':
			open, out = open[:max(len(open)-1, 0)], append(out, strings.Replace(token, ")", "]", 1)...)
		case first == ',' && closesNext(text): // JSON allows no last comma.
		default:
			out = append(out, cmp.Or(pythonWords[token], strings.TrimSuffix(token, "."))...) // NumPy prints 1.0 as "1.".
		}
	}
	return out
}

// nextToken returns the string, word, number or single byte that text begins with.
func nextToken(text string) string {
	if text[0] == '"' || text[0] == '\'' {
		return text[:quotedLength(text)]
	}
	length := 0
	for length < len(text) && isWordByte(text[length]) {
		length++
	}
	return text[:max(length, 1)]
}

func isWordByte(char byte) bool {
	return 'a' <= char && char <= 'z' || 'A' <= char && char <= 'Z' || '0' <= char && char <= '9' || strings.IndexByte("_.+-", char) >= 0
}

func closesNext(text string) bool {
	text = strings.TrimLeft(text, " \t\n")
	return text != "" && strings.ContainsAny(text[:1], ")]}")
}

// skipArguments returns text from the parenthesis that closes a call.
func skipArguments(text string) string {
	for depth := 0; text != ""; text = text[len(nextToken(text)):] {
		switch {
		case text[0] == '(':
			depth++
		case text[0] == ')' && depth == 0:
			return text
		case text[0] == ')':
			depth--
		}
	}
	return text
}

var stringEscapes = strings.NewReplacer(`\\`, `\\`, `\'`, `'`, `\"`, `\"`, `"`, `\"`, `\x`, `\u00`)

// appendString writes a string in single quotes as JSON.
func appendString(out []byte, quoted string) []byte {
	content := strings.TrimSuffix(quoted[1:], "'")
	out = append(out, '"')
	out = append(out, stringEscapes.Replace(content)...)
	return append(out, '"')
}
