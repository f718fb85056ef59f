package notation_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/c4solve/c4solve/position/notation"
)

func upsideDown(grid string) string {
	rows := strings.Fields(grid)
	slices.Reverse(rows)
	return strings.Join(rows, "\n") + "\n"
}

func TestWayUp(t *testing.T) {
	// Its used columns are full, and it is legal either way up.
	const (
		eitherWay = ".o.x...\n.x.x...\n.o.o...\n.x.x...\n.o.o...\n.o.x...\n"
		asWritten = "board .o.x... .o.o... .x.x... .o.o... .x.x... .o.x..."
		turned    = "board .o.x... .x.x... .o.o... .x.x... .o.o... .o.x..."
		oneDisc   = "...x...\n.......\n" + emptyRows
		byRules   = "warning: line 1: read the board bottom row first: only so…"
	)
	bottom, top := notation.Options{BottomFirst: true}, notation.Options{TopFirst: true}
	openSpiel := func(grid string) string { return `{"board": ` + flat(grid) + `, "is_terminal": false, "winner": null}` }
	runCases(t, []readCase{
		{name: "no evidence", input: eitherWay, want: want(
			"warning: line 1: read the board top row first, but it is another legal position the other way up: use --bottom-first or --top-first", asWritten)},
		{name: "bottom first", input: eitherWay, options: bottom, want: want(turned)},
		{name: "top first", input: eitherWay, options: top, want: want(asWritten)},
		{name: "both", input: eitherWay, options: notation.Options{BottomFirst: true, TopFirst: true}, want: want("fatal: give --bottom-first or --top-first, not both")},
		{name: "the option is wrong", input: oddGrid, options: bottom, want: want(
			"line 1: floating disc: column 3 has a disc above an empty cell (if the board is written top row first, use --top-first)")},
		{name: "the option leaves UCI alone", input: notation.FormatUCI(played(t, "43354"), nil), options: top, want: want(oddBoard)},
		{name: "a slip or turned over", input: oneDisc, want: want(
			"line 1: floating disc: column 4 has a disc above an empty cell (if the board is written bottom row first, use --bottom-first)")},
		{name: "a neighbour above", input: upsideDown(oddGrid) + "\n" + eitherWay, want: want(
			byRules, oddBoard, "warning: line 8: read the board bottom row first, as the boards beside it are", turned)},
		{name: "a neighbour below", input: oneDisc + "\n" + eitherWay + "\n44\n" + upsideDown(oddGrid), want: want(
			"warning…", "board ...x...", "warning…", turned, "44", "warning…", oddBoard)},
		{name: "a neighbour that is top first", input: eitherWay + "\n" + oddGrid, want: want(asWritten, oddBoard)},
		{name: "neighbours of both kinds", input: upsideDown(oddGrid) + "\n" + oddGrid + "\n" + eitherWay, want: want(
			byRules, oddBoard, oddBoard, "warning: line 15: read the board top row first, but…", asWritten)},
		{name: "a title", input: "Bottom row first\n" + eitherWay, want: want("warning: line 1: skipped…", turned)},
		{name: "OpenSpiel", input: openSpiel(eitherWay), want: want(turned)},
		{name: "OpenSpiel's fields on another's board", input: openSpiel(oddGrid), want: want(oddBoard)},
		{name: "OpenSpiel against the option", input: openSpiel(eitherWay), options: top, want: want("warning: line 1: the input says that the bottom row is first…", asWritten)},
		{name: "Kaggle", input: `{"mark": 1, "board": ` + flat(eitherWay) + "}", want: want(asWritten)},
		{name: "Game Arena to grade", input: testFile(t, "forms", "game-arena-replay.json"), options: notation.Options{Chosen: true}, want: chosenMoves("32263614424567")},
	})
}

func TestNamedBoards(t *testing.T) {
	const link = "http://localhost:9000/?pos=48&size=8x8"
	runCases(t, []readCase{
		{name: "link", input: link, want: want("line 1: the link's board is 8 wide and 8 high, but the board is 7x6: use --size 8x8 if that is meant")},
		{name: "link on its board", input: link, options: notation.Options{Size: sized(t, "8x8")}, want: want("48")},
		{name: "link to a wide board", input: "http://localhost/?pos=aj&size=10x6", options: notation.Options{Size: sized(t, "10x6")}, want: want("aj")},
		{name: "link with half a size", input: "http://localhost/?pos=44&size=8", want: want(`line 1: the link's size="8" is not columns and rows…`)},
		{name: "field", input: `{"position": "44", "size": "9x7"}`, want: want("line 1: the configuration is 9 wide and 7 high…")},
		{name: "column", input: "moves,size\n44,7x6\n44,6x7\n", want: want("44", "line 3: the row's board is 6 wide and 7 high…")},
		{name: "a picture's size", input: `{"moves": "44", "width": 800, "height": 600}`, want: want("44")},
		{name: "x_in_row", input: `{"moves": "44", "configuration": {"openSpielGameParameters": {"x_in_row": 5}}}`, want: want("line 1: inarow is 5…")},
		{name: "in the game's name", input: `{"moves": "44", "config": {"openSpielGameString": "connect_four(rows=7)"}}`, want: want("line 1: the configuration is 7 wide and 7 high…")},
		{name: "49 cells", input: strings.Repeat(".", 45) + "x...", want: want(
			"line 1: the position has 49 cells, but a 7x6 board has 42: use --size 7x7 if that is meant")},
	})
	rec, err := notation.Parse(link, notation.Options{AcceptNamedSize: true})
	if err != nil || rec.Position != playedOn(t, sized(t, "8x8"), "48") {
		t.Errorf("the link gives %v, %v", rec.Position, err)
	}
}

func TestUnknownForms(t *testing.T) {
	for _, text := range []string{"(4, 4, 5)x", "NaN", "N/A", "4,455", "44,352", "Total", "Total,12", "Average", "=1+1", "4-4-5"} {
		for _, header := range []string{"", "moves,score\n"} {
			if header != "" && text != "Total,12" {
				text = `"` + text + `"`
			}
			lines := transcript(t, strings.NewReader(header+text), notation.Options{})
			if len(lines) != 1 || !strings.Contains(lines[0], "was not recognised") {
				t.Errorf("%q gives %q", header+text, lines)
			}
		}
	}
}
