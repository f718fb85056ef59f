package notation

import (
	"strings"
	"testing"

	"github.com/c4solve/c4solve/internal/plaintext"
)

func TestClassify(t *testing.T) {
	for kind, texts := range map[lineKind][]string{
		blankLine:   {"", " ;; ", "# 44"},
		gameLine:    {"44352 -2", "d1 d2", "1212212", "4455 1-0", "x3 o3", "Dec"},
		numberLine:  {"2", "-1", "20"},
		labelsLine:  {"1 2 3 4 5 6 7", "|0|1|2|3|4|5|6|", "abcdefg"},
		borderLine:  {"+---+---+", "-------"},
		rowLine:     {"..xo...", "0 0 1 2 0 0 0", "| | |R|Y| | | |", "1. 0. 0. 2. 0. 0. 0."},
		arrayLine:   {"array([[0, 0,", "[4, 4]", "board = ["},
		boardLine:   {"7/7/7/7/3y3/3r3 r", strings.Repeat(".", 41) + "x"},
		uciLine:     {strings.Repeat("b,", 42) + "win"},
		headerLine:  {"moves,score", "#;Position"},
		roundsLine:  {"1. d1 d2 2. c1", "7) B2 d6", "28.resign"},
		resultLine:  {"1/2-1/2", "Draw"},
		discLine:    {"O", "🔴", "yellow"},
		proseLine:   {"Red to move", "Board:", "Best moves"},
		unknownLine: {"4444444", "dcczd", "1.2.1212.1.212.21.122.. 2"},
	} {
		for _, text := range texts {
			if got := (Options{}).classify(plaintext.Line{Text: text}, lineStyle{}); got.kind != kind {
				t.Errorf("%q is of kind %d, want %d", text, got.kind, kind)
			}
		}
	}
}

func TestEvidenceInProse(t *testing.T) {
	for text, want := range map[string]evidence{
		"O to move":                      {mover: "O"},
		"Player 1 (O) to play":           {mover: "O"},
		"It is Player 2's turn (X)":      {mover: "X"},
		"🔴 Ann to move":                  {mover: "🔴"},
		"Ann (X) vs Bob: Bob's turn":     {mover: "Bob"},
		"Current player: Bob (O)":        {mover: "O"},
		"Turn: 12":                       {turn: "12"},
		"Last player: X":                 {last: "X"},
		"Red began, Yellow to move":      {began: "Red", mover: "Yellow"},
		"Printed with the top row first": {wayUp: topFirst},
		"A good move":                    {},
	} {
		if got := evidenceIn(&line{kind: proseLine, text: text}); got != want {
			t.Errorf("%q says %+v, want %+v", text, got, want)
		}
	}
}
