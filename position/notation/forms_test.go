package notation_test

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/c4solve/c4solve/position/notation"
)

func testFile(t *testing.T, folder, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", folder, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestForms(t *testing.T) {
	// What is said first of a file, by a warning or an error. The others read in silence.
	said := map[string]string{
		"json-current-player-contradicts.json": `warning: line 1: the input says that "1" is to move, but the board is read with "2"`,
		"dailyprogrammer-rounds.txt":           "warning: line 1: read this line and those below it as the rounds",
		"numpy-signed-floats.txt":              `warning: line 1: took "1" for the player who began`,
		"numpy-bottom-first.txt":               "warning: line 1: read the board bottom row first",
		"bitbully-to-array.txt":                "warning: line 1: read the board column by column, from the bottom",
		"kaggle-pos-csv.csv":                   `warning: line 2: took "1" for the player who began`,
		"c4a0-emoji.txt":                       `warning: line 1: took "⚫" for an empty cell`,
		"grid-o-empty.txt":                     `warning: line 1: took "O" for an empty cell`,
		"pgx-board.txt":                        `warning: line 1: took "-1" for an empty cell`,
		"pgx-diagram.txt":                      `warning: line 1: took "@" for the player who began`,
		"openspiel-actions.txt":                "warning: line 1: counted the columns from 0",
		"kite-board.txt":                       `line 8: "moves: 7422211134441255" is neither a position nor a header`,
		"codegolf-5496.txt":                    "line 3: spaces do not show where a grid's cells are",
		"row-per-move-csv.csv":                 `line 1: "game_id,move_number,play..." is neither a position nor a header`,
		"row-per-move-headerless.csv":          "line 1: the line is a row of a table that has one move in each row",
		"codingame-turn.txt":                   `warning: line 1: skipped "20" as a title`,
		"cells-with-discs.txt":                 `line 1: the form of "b1(X), b2(O), c1(X), c2(..." was not recognised`,
		"textarena-observation.txt":            `warning: line 1: skipped "Board:" as a title`,
		"textarena-history.txt":                `line 1: "P0:col 6, P1:col 0, P0:c..." is neither a position nor a header`,
		"llm-benchmark-moves.json":             "line 1: the JSON object has no board, observation, moves or position field",
		"book-as-dictionary.json":              "line 1: the JSON object has no board, observation, moves or position field",
		"openspiel-three-planes.txt":           "warning: line 1: read the board bottom row first, as OpenSpiel",
		"gym-three-planes.txt":                 "warning: line 1: read the board column by column, from the bottom",
		"boxed-blank-cells.txt":                "line 2: spaces do not show where a grid's cells are",
		"column-stacks.txt":                    `line 1: the form of "1.2.1212.1.212.21.." was not recognised`,
		"link-board-data.txt":                  "line 1: the link has no pos= parameter",
		"link-moves-size.txt":                  "line 1: the link has no pos= parameter",
		"aigames-line.txt":                     `line 1: "update game field 0,0,0,..." is neither a position nor a header`,
		"uci-compress-z.Z":                     "fatal: the input is a .Z file",
	}
	for _, row := range strings.Split(strings.TrimSpace(testFile(t, "forms", "index.tsv")), "\n")[1:] {
		fields := strings.Split(row, "\t")
		name, command, must, games := fields[0], fields[1], fields[2], strings.Split(fields[3], ",")
		t.Run(name, func(t *testing.T) {
			text, options := testFile(t, "forms", name), notation.Options{Size: sized(t, fields[4]), Chosen: command == "grade"}
			lines := transcript(t, strings.NewReader(text), options)
			first := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, ": ") })
			if first < 0 && said[name] != "" || first >= 0 && (said[name] == "" || !strings.HasPrefix(lines[first], said[name])) {
				t.Errorf("got %q, want first %q", lines, said[name])
			}
			if options.Chosen {
				checkTranscript(t, lines, chosenMoves(games[0]))
				return
			}
			records, errs := readAll(strings.NewReader(text), options)
			if len(records) > len(games) || (must == "read" || errs == nil) && (errs != nil || len(records) != len(games)) {
				t.Fatalf("%d positions and errors %v, want %d positions", len(records), errs, len(games))
			}
			for i, rec := range records {
				if rec.Position != playedOn(t, options.Size, games[i]) || command == "review" && (rec.FromBoard || options.FormatMoves(rec.Moves) != games[i]) {
					t.Errorf("got %s, want %s", describe(options, rec), games[i])
				}
			}
		})
	}
}

// chosenMoves returns the transcript of a game in which each move is to be graded.
func chosenMoves(game string) []string {
	lines := []string{"start chosen=" + game[:1]}
	for i := 1; i < len(game); i++ {
		lines = append(lines, game[:i]+" chosen="+game[i:i+1])
	}
	return lines
}

func TestFaults(t *testing.T) {
	cases := []readCase{
		{name: "analyze-one-move.txt", want: want("4 columns=[-4 -2 -2 -1 -2 -2 -4]")},
		{name: "analyze-one-move-5x5-zero-based.txt", options: notation.Options{Size: sized(t, "5x5"), ZeroBased: true}, want: want(
			"warning: line 1: read the line as a game, though it may be one move and its scores", "200000")},
		{name: "analyze-wrong-column-score.csv", want: want("4455 score=18 columns=[-4 7 18 2 2 18 -3]")},
		{name: "json-list-of-games.json", want: want("4455", "445566")},
		{name: "numbered-lines.txt", want: want("warning: line 1: took the first number of each line for the line's number", "4455", "44352", "4453")},
		{name: "quoted-150-lines.csv", want: want("44", "45")},
		{name: "timed-out.txt", want: want("4453")},
		{name: "title-dec.csv", want: want(`warning: line 1: skipped "Dec" as a title`, "4455 score=18")},
		{name: "unclosed-quotes.csv", want: append(want("line 2: a quote is not closed"), slices.Repeat(want("line …"), 2999)...)},
	}
	for i := range cases {
		cases[i].input = testFile(t, "faults", cases[i].name)
	}
	runCases(t, cases)
}

func TestEvidenceIsNotDropped(t *testing.T) {
	secondBegan := respell(evenGrid, "x", "o", "o", "x")
	object := func(fields string) string { return `{"board": ` + flat(secondBegan) + ", " + fields + "}" }
	cells := respell(numeric(oddGrid), "\n", "")
	steps := strings.SplitAfter(testFile(t, "forms", "kaggle-steps.json"), "\n")
	chosen := notation.Options{Chosen: true}
	runCases(t, []readCase{
		{name: "to_play", input: object(`"to_play": 2`), want: want(evenBoard)},
		{name: "currentPlayer", input: object(`"currentPlayer": "player_2"`), want: want(evenBoard)},
		{name: "turn", input: object(`"turn": 2`), want: want(evenBoard)},
		{name: "turn that counts", input: `{"board": ` + flat(evenGrid) + `, "turn": 4}`, want: want(evenBoard)},
		{name: "an index", input: `{"board": ` + flat(evenGrid) + `, "current_player": 0}`, want: want(evenBoard)},
		{name: "a stranger", input: `{"board": ` + flat(evenGrid) + `, "current_player": "ann"}`, want: want(`warning: line 1: the input says that "ann"…`, evenBoard)},
		{name: "against the option", input: `{"board": ` + flat(evenGrid) + `, "to_move": 2}`, options: notation.Options{First: "1"}, want: want(`warning: line 1: the input says that "2"…`, evenBoard)},
		{name: "player", input: object(`"player": 2`), want: want("warning: line 1: took player for the one to move…", evenBoard)},
		{name: "who began", input: object(`"first_player": 2`), want: want(evenBoard)},
		{name: "who moved last", input: object(`"last_player": 1`), want: want(evenBoard)},
		{name: "below the board", input: secondBegan + "O to move", want: want(evenBoard)},
		{name: "scores from column 0", input: "position,score_0,score_1,score_2,score_3\n11\n", options: notation.Options{Size: sized(t, "4x4")}, want: want(
			"warning: line 1: read the moves with columns counted from 1, but the header…", "11")},
		{name: "numbered letters", input: "1 dd\n2 d\n", want: want("warning: line 1: took the first number…", "44", "4")},
		{name: "spaced log", input: "game ply side column\n1 1 1 4\n1 2 2 4\n1 3 1 5\n1 4 2 3\n", want: slices.Repeat(want("line …"), 5)},
		{name: "in a table", input: "board,next player\n" + respell(secondBegan, "\n", "") + ",O\n", want: want(evenBoard)},
		{name: "in a title", input: "O to move\n" + secondBegan, want: want(evenBoard)},
		{name: "after the board", input: "7/7/7/7/2o4/2xox2 o", want: want(evenBoard)},

		{name: "replay to grade", input: testFile(t, "forms", "kaggle-replay.json"), options: chosen, want: chosenMoves("765644321566")},
		{name: "list of steps", input: "[" + strings.Join(steps[:3], ",") + "]", options: chosen, want: chosenMoves("74")},
		{name: "steps of a replay", input: "[[" + strings.Join(steps[:3], "],[") + "]]", want: want("74")},
		{name: "lone step", input: steps[2], options: chosen, want: want("line 1: a step's action is the move before its board…")},

		{name: "count beside moves", input: "position,moves\n4455,4\n", want: want("4455")},
		{name: "count as a float", input: "board,moves\n" + cells + ",5.0\n", want: want(oddBoard)},
		{name: "scores out of order", input: "score_2,position,score_1,score_4,score_3\n2,11,1,4,3\n", options: notation.Options{Size: sized(t, "4x4")}, want: want("11 columns=[1 2 3 4]")},
		{name: "count that is wrong", input: "board,moves\n" + cells + ",14\n", want: want("line 2: the moves neither reach…")},
		{name: "a total of counts", input: "board,moves\n" + cells + ",5\nTotal,14\n", want: want(oddBoard, `line 3: the form of "Total" was not recognised…`)},
		{name: "count alone", input: "winner,moves\nred,14\n", want: want("warning: line 2: read the moves 14 as a game; if that field counts…", "14")},
		{name: "rounds in one case", input: "d f\ng e\n", want: want("46", "warning: line 2: read each line as a game…", "75")},
		{name: "missing round", input: "1. d1 d2\n3. c1 e1\n", want: want("line 1: round 2 is missing…")},
		{name: "out of turn", input: "x3 o3 o2", want: want(`line 1: move 3 is "o2", but players take turns`)},
		{name: "refused header", input: "game,column\n1,4\n\n1,5\n44\n", want: want("line 1: …", "line 2: the line is a row under…", "line 4: …", "44")},
		{name: "an id before the game", input: "25 4435", want: want(`line 1: "4435" is no score that a board can give…`)},
		{name: "a game above a header", input: "2024\nmoves\n44\n", options: notation.Options{ZeroBased: true}, want: want(`warning: line 1: read "2024" as a game…`, "2024", "44")},
		{name: "endless quoted field", input: "moves,note\n44,\"" + strings.Repeat(strings.Repeat(" ", 1<<19)+"a\n", 3) + "\"\n45,x\n", want: want(
			"line 2: a quote is not closed, or its field is longer…", "line 3: the line is inside…", "line 4: …", "45")},
		{name: "rest of broken JSON", input: "{\n\"a\" 1,\n\"board\": [\n1,\n2\n]\n}\n44", want: want("line 1: invalid JSON…", "44")},
	})
}

func TestMoreShapes(t *testing.T) {
	plane := func(own, other string) string {
		return "[" + strings.TrimSuffix(layout(respell(evenGrid, ".", "0", own, "1", other, "0"), "[", ",", "],"), ",\n") + "]"
	}
	pandas := "   0  1  2  3  4  5  6\n"
	for i, row := range strings.Fields(numeric(oddGrid)) {
		pandas += layout(strconv.Itoa(i)+row, "", "  ", "")
	}
	both := "[" + plane("x", "o") + "," + plane("o", "x") + "]"
	emptyPlane := "[" + strings.TrimSuffix(layout(respell(evenGrid, ".", "1", "x", "0", "o", "0"), "[", ",", "],"), ",\n") + "]"
	runCases(t, []readCase{
		{name: "planes first", input: both, want: want(evenBoard)},
		{name: "planes first in a field", input: `{"observation": ` + both + "}", want: want(evenBoard)},
		{name: "three planes", input: "[" + plane("x", "o") + "," + both[1:], want: want("line 1: the array is neither one board nor two planes of one")},
		{name: "one-hot planes", input: "[" + plane("x", "o") + "," + plane("o", "x") + "," + emptyPlane + "]", want: want("warning: line 1: took the first plane…", evenBoard)},
		{name: "the empty plane first", input: "[" + emptyPlane + "," + both[1:], want: want("warning: line 1: took the first plane…", evenBoard)},
		{name: "one-hot cells", input: respell(planes(oddGrid, "x", "o"), "[0,0]", "[0,0,1]", "[1,0]", "[1,0,0]", "[0,1]", "[0,1,0]"), want: want(oddBoard)},
		{name: "position of cells", input: `{"position": ` + flat(oddGrid) + "}", want: want(oddBoard)},
		{name: "position of characters", input: "position\n" + respell(oddGrid, "\n", ""), want: want(oddBoard)},
		{name: "empty list", input: "[]", want: want("start")},
		{name: "list with a bad game", input: "[\n \"4455\",\n \"49\",\n \"start\"\n]", want: want("4455", "line 1: move 2…", "start")},
		{name: "list of single moves", input: `["4", "4", "5"]`, want: want("445")},
		{name: "blank strings", input: respell(layout(oddGrid, "['", "', '", "']"), ".", " "), want: want(oddBoard)},
		{name: "pandas", input: pandas, want: want(oddBoard)},
		{name: "pandas from 0", input: pandas, options: notation.Options{ZeroBased: true}, want: want(oddBoard)},
		{name: "notebook", input: "Out[3]: array(" + flat(oddGrid) + ", dtype=int8)", want: want(oddBoard)},
		{name: "another size or columns", input: "......\n......\n......\n......\n......\n......\nxo....\n", want: want(
			"line 1: the grid is 6 wide and 7 high, but the board is 7x6: use --size 6x7 if that is meant; if it lists columns…")},
		{name: "a long rule", input: strings.Repeat("-", 42) + "\n44", want: want("44")},
	})
}

// In a file, nothing depends on where a buffer or a gzip member ends.
func TestBoundariesMakeNoDifference(t *testing.T) {
	for name, parts := range map[string][2]string{
		"title":       {"Club night\n", "moves\n44\n"},
		"seventh row": {emptyRows + ".......\n.......\n", "...x...\n"},
	} {
		t.Run(name, func(t *testing.T) {
			padded := func(bytes int) string { return strings.Repeat("#", bytes-len(parts[0])-1) + "\n" + parts[0] }
			expected := transcript(t, strings.NewReader(padded(100)+parts[1]), notation.Options{})
			for _, text := range []string{
				padded(1<<16) + parts[1], padded(1<<15) + parts[1], zipped(padded(100)) + zipped(parts[1]),
				utf16(unicode.LittleEndian, padded(2047)+parts[1]), utf16(unicode.LittleEndian, padded(4096)+parts[1]),
			} {
				path := filepath.Join(t.TempDir(), "input")
				if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
				file, err := os.Open(path)
				if err != nil {
					t.Fatal(err)
				}
				for _, input := range []io.Reader{file, strings.NewReader(text)} {
					checkTranscript(t, transcript(t, input, notation.Options{}), expected)
				}
				_ = file.Close()
			}
		})
	}
}
