package notation

import (
	"slices"
	"strings"
	"testing"

	"github.com/c4solve/c4solve/internal/plaintext"
)

func TestFrames(t *testing.T) {
	type span struct {
		kind        frameKind
		first, last int // the lines that it takes
	}
	const grid = ".......\n.......\n.......\n.......\n.......\n...x...\n"
	for text, want := range map[string][]span{
		"44\n\n45\n": {{gameFrame, 1, 1}, {gameFrame, 3, 3}},
		"Game 1\n1 2 3 4 5 6 7\n" + grid + "O to move\n44\n": {{boardFrame, 1, 9}, {gameFrame, 10, 10}},
		grid + grid:                          {{boardFrame, 1, 6}, {boardFrame, 7, 12}},
		"2. c1\n1. d1 d2\n1. a1 a2\n2. b1\n": {{roundsFrame, 1, 2}, {roundsFrame, 3, 4}},
		"{\n \"moves\": 4\n}\nnot a game\n":  {{objectFrame, 1, 3}, {refusedFrame, 4, 4}},
		"moves,note\n44,\"a\nb\"\n45,c\n":    {{rowFrame, 2, 3}, {rowFrame, 4, 4}},
	} {
		lines := &source{Lines: plaintext.NewLines(strings.NewReader(text), nil)}
		linesBefore := func(at plaintext.Place) int { return strings.Count(text[:at.Since(plaintext.Place{})], "\n") }
		var got []span
		for f := (framer{source: lines}); f.next(); f = (framer{source: lines, layout: f.layout}) {
			if f.frame.kind != noFrame {
				got = append(got, span{f.frame.kind, linesBefore(f.start) + 1, linesBefore(f.place)})
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q is framed as %v, want %v", text, got, want)
		}
	}
}
