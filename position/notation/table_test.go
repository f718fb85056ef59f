package notation_test

import (
	"strings"
	"testing"

	"github.com/c4solve/c4solve/position/notation"
)

func TestTables(t *testing.T) {
	both := want("43354 score=-2", "7 score=2")
	runCases(t, []readCase{
		{name: "commas", input: "moves,score\n43354,-2\n7,2\n", want: both},
		{name: "tabs", input: "id\tScore\tPosition\n\t-2\t43354\n9\t2\t\"7\"\n", want: both},
		{name: "semicolons", input: "sep=;\n\"Moves\" ; \"Score\"\n\"43354\" ; -2,0\n;\n7;2;;\n", want: both},
		{name: "spaces", input: "moves score\n43354  -2\n7 2\n", want: both},
		{name: "Markdown", input: "| moves | score |\n|---|---|\n| 43354 | -2 |\n| 7 | 2 |\n", want: both},
		{name: "no header", input: "43354,-2\n7,2\n", want: both},
		{name: "joined files", input: "\uFEFFmoves,score\n43354,-2\n\uFEFFmoves,score\n7,2\n", want: both},
		{name: "row numbers", input: "#,moves,score\n1,43354,-2\n2,7,2\n", want: both},
		{name: "notes", input: "note,moves,score\n\"two\nlines, \"\"quoted\"\"\n\",43354,-2\ngame #2 on a 5\" board,7,2\n", want: both},
		{name: "quoted move list", input: "moves,score\n\"4,3,3,5,4\",-2\n7,2\n", want: both},
		{name: "one column", input: "moves\n43354\n4,3\n\"4 3 3\"\n", want: want("43354", "43", "433")},
		{name: "missing scores", input: "moves,score\n43,\n44,NA\n45\n", want: want("43", "44", "45")},
		{name: "move", input: "moves,move\n43,5\n44,\n", options: notation.Options{Chosen: true}, want: want("43 chosen=5", "44")},
		{name: "move is not asked for", input: "moves,move\n43,resigns\n", want: want("43")},

		{name: "titles", input: "Spring league;\nBest moves\n\nmoves;score\n7;2\n", want: want(
			`warning: line 1: skipped "Spring league;" as a title`, `warning: line 2: skipped "Best moves" as a title`, "7 score=2")},
		{name: "a title that looks like a header", input: "Moves\nmoves,score\n7,2\n", want: want("7 score=2")},
		{name: "a slip is no title", input: "4335z\nmoves\n7\n", want: want(`line 1: move 5: "z" is not a column number`, "7")},
		{name: "a title needs a header", input: "dcczd\n7\n", want: want("line 1: move 4: there is no column z…", "7")},
		{name: "no moves column", input: "game,score\n", want: want(`line 1: "game,score" is neither a position nor a header with a moves or position column…`)},
		{name: "a failed formula is no comment", input: "moves,score\n#N/A,1\n# 7,2\n", want: want(`line 2: "#N/A" is a spreadsheet's error, and not moves`)},
		{name: "rows that begin with #", input: "id,moves\n\"#1\",44\n#2,43\n# done\n", want: want("44", "warning: line 3: skipped as a comment…")},
		{name: "# after an empty field", input: "a,b,moves\n,#1,44\n", want: want("44")},
		{name: "a row of units", input: "a1,a2,a3,a4,a5,a6,a7,a8,a9,a10,a11,a12,a13,a14,a15,a16\n" + strings.Repeat("cm,", 16), options: notation.Options{Size: sized(t, "4x4")},
			want: want(`line 2: every cell is "cm"…`)},
		{name: "long float", input: "moves\n4435212345671234.0\n", want: want("line 2: a spreadsheet turned…")},
		{name: "header alone", input: "moves,score\n", want: want(`fatal: the input holds no position: write "start"…`)},
		{name: "empty moves", input: "moves,score\n,1\n", want: want(`line 2: no moves: write "start" for the empty board`)},
		{name: "unquoted move list", input: "moves,score\n4,3,3,-2\n", want: want("line 2: the row has 4 fields and the header 2…")},
		{name: "open quote", input: "moves,score\n\"43,1\n7,2\n", want: want("line 2: a quote is not closed", "7 score=2")},
		{name: "open quote above quoted rows", input: "moves,score\n\"43,1\n\"44\",1\n\"7\",2\n", want: want("line 2: a quote is not closed", "44 score=1", "7 score=2")},
		{name: "two columns of moves", input: "position,moves\n1,43\n1,4335\n", want: want(
			"line 2: the moves neither reach…", "line 3: more than one column is named moves or position…")},
		{name: "spreadsheet number", input: "moves;score\n4,4352E+17;1\n", want: want("line 2: a spreadsheet turned…")},
	})
}

func TestUCI(t *testing.T) {
	cells := func(columns ...string) string {
		var all string
		for _, column := range columns {
			all += (column + "bbbbbb")[:6]
		}
		return strings.Join(strings.Split(all, ""), ",")
	}
	odd, even := cells("", "", "ox", "xx", "o", "", ""), cells("", "", "ox", "x", "o", "", "")
	runCases(t, []readCase{
		{name: "first player to move", input: even + ",win", want: want(evenBoard + " outcome=win")},
		{name: "second player to move", input: odd + ",win", want: want(oddBoard + " outcome=loss")},
		{name: "no outcome", input: odd, want: want(oddBoard)},
		{name: "respelt", input: `"` + strings.ToUpper(respell(odd+",draw,note", ",", `"; "`)) + `"`, want: want(oddBoard + " outcome=draw")},
		{name: "short", input: odd[2:] + ",win", want: want("line 1: the position has 41 cells, but a 7x6 board has 42…")},
		{name: "bad cell", input: odd[:82] + "q,win\n" + odd, want: want(`line 1: cell 42 of the UCI row is "q", and not x, o or b`, oddBoard)},
		{name: "bad early cell", input: "b,q" + odd[3:] + ",win\n" + odd, want: want(`line 1: cell 2 of the UCI row is "q", and not x, o or b`, oddBoard)},
		{name: "bad outcome", input: odd + ",won", want: want(`line 1: the outcome "won" is not win, loss or draw`)},
	})
}
