package plaintext

import (
	"encoding/json"
	"fmt"
	"iter"
	"strings"
)

// Value is the text of a valid JSON value. Its parts are found without copying it,
// so a long one costs no memory.
type Value string

// ParseValue checks JSON, or a dictionary or list as Python prints it.
func ParseValue(text string) (Value, error) {
	text = strings.TrimSpace(text)
	if json.Valid([]byte(text)) {
		return Value(text), nil
	}
	translated := pythonToJSON(text)
	if !json.Valid(translated) {
		return "", fmt.Errorf("invalid JSON: %w", json.Unmarshal(translated, new(any)))
	}
	return Value(translated), nil
}

// IsObject reports a value in braces.
func (v Value) IsObject() bool { return strings.HasPrefix(string(v), "{") }

// IsList reports a value in square brackets.
func (v Value) IsList() bool { return strings.HasPrefix(string(v), "[") }

// Text returns what a string holds, nothing for null, and any other value as it is written.
func (v Value) Text() string {
	switch {
	case v == "null":
		return ""
	case v[0] != '"':
		return string(v)
	case !strings.Contains(string(v), `\`):
		return string(v[1 : len(v)-1])
	}
	var text string
	_ = json.Unmarshal([]byte(v), &text) // It is a valid string.
	return text
}

// Items yields the items of a list. Any other value has none.
func (v Value) Items() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if v.IsList() {
			v.parts(yield)
		}
	}
}

// Members yields the names and values of an object. Any other value has none.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if !v.IsObject() {
			return
		}
		var name Value
		for part := range v.parts {
			if name == "" {
				name = part
				continue
			}
			if !yield(name.Text(), part) {
				return
			}
			name = ""
		}
	}
}

// parts yields what stands between the commas and colons of a list or an object.
func (v Value) parts(yield func(Value) bool) {
	inner := string(v[1 : len(v)-1]) // without its brackets
	start, depth := 0, 0
	for i := 0; i < len(inner); i++ {
		switch inner[i] {
		case '"':
			i += quotedLength(inner[i:]) - 1
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		case ',', ':':
			if depth > 0 {
				continue
			}
			if !yield(Value(strings.TrimSpace(inner[start:i]))) {
				return
			}
			start = i + 1
		}
	}
	if last := strings.TrimSpace(inner[start:]); last != "" {
		yield(Value(last))
	}
}

// quotedLength returns the length, with its quotes, of the string that text begins with.
func quotedLength(text string) int {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case text[0]:
			return i + 1
		}
	}
	return len(text)
}
