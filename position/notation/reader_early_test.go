package notation_test

import (
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/c4solve/c4solve/position/notation"
)

// paused returns a pipe whose writer stops after each part.
func paused(parts ...string) io.Reader {
	var readers []io.Reader
	for _, part := range parts {
		readers = append(readers, strings.NewReader(part))
	}
	return io.MultiReader(readers...)
}

func TestEarlyAnswersAreTakenBack(t *testing.T) {
	const void = "the answer already given for this line is void: it came before the lines that change it"
	secondBegan := numeric(respell(evenGrid, "x", "o", "o", "x"))
	for name, c := range map[string]struct{ parts, want []string }{
		"a seventh row": {want(emptyRows+".......\n.......\n", "...x...\n"), want(
			"board", "line 1: the grid is 7 wide and 7 high, but the board is 7x6: use --size 7x7 if that is meant; "+void)},
		"the player to move":  {want(secondBegan, "2\n", "44\n"), want("board ..xox.. ..o....", "line 1: "+void, evenBoard, "44")},
		"a player who agrees": {want(numeric(evenGrid), "1\n", "44\n"), want(evenBoard, "44")},
		"more rounds":         {want("1. d1 d2 2. c1 e1\n", "3. b1\n"), want("4435", "line 1: "+void, "44352")},
		"a title": {want("Club night\n", "moves\n44\n"), want(
			`line 1: "Club night" is neither…`, `warning: line 1: skipped "Club night" as a title`, "warning: line 1: the error already given for this line is void…", "44")},
		"rows that are games": {want("1,1,1,4\n", "1,2,2,4\n", "1,3,1,5\n", "1,4,2,3\n"), want("1114", "1224", "1315",
			"line 1: the line is a row of a table that has one move in each row: write each game on one line, or in one column named moves; the 3 answers already given…",
			"line 2: …", "line 3: …", "line 4: …")},
		"a mover for the next board": {want(numeric(evenGrid), "\n", "2 to move\n", secondBegan), want(evenBoard, evenBoard)},
		"a list after a board":       {want(oddGrid, `["44", "45"]`+"\n"), want(oddBoard, "44", "45")},
	} {
		t.Run(name, func(t *testing.T) { checkTranscript(t, transcript(t, paused(c.parts...), notation.Options{}), c.want) })
	}
}

// A server parses whatever it is sent. This counts all that is allocated, of which little is held at once.
func TestParseTakesLittleMemory(t *testing.T) {
	const size = 1 << 20
	fill := func(before, item, after string) string {
		return before + strings.Repeat(item, (size-len(before)-len(after))/len(item)) + after
	}
	for name, text := range map[string]string{
		"numbers":         fill("[", "0,", "0]"),
		"numbers by line": fill("[\n", "0,\n", "0]"),
		"board":           fill(`{"board":[`, "0,", "0]}"),
		"Python":          fill(`{'board':[`, "0,", "0]}"),
		"scores":          fill(`{"moves":"4","scores":[`, "0,", "0]}"),
		"steps":           fill(`{"steps":[[`, "0,", "0]]}"),
		"members":         fill("{", `"a":0,`, `"a":0}`),
		"games":           fill("[", `"44",`, `"44"]`),
		"brackets":        fill("", "[", ""),
		"moves":           fill("", "4 ", ""),
		"rounds":          fill("", "1. a b ", ""),
		"link":            fill("http://a/?", "a&", "pos=4"),
		"junk lines":      fill("", "some junk\n", ""),
		"long junk lines": fill("", strings.Repeat("junk, ", 2000)+"\n", ""),
		"blank lines":     fill("", "\n", ""),
		"comments":        fill("", "# a, b\n", ""),
		"rows":            fill("", ".......\n", ""),
		"fields":          fill("moves,a\n", "4,", ""),
		"quoted lines":    fill("moves,a\n4,\"", "a,\n", `"`),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, _ = notation.Parse(text, notation.Options{})
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 16*size {
			t.Errorf("%s: 1 MiB of input allocated %d MiB", name, allocated/size)
		}
	}
}
