package notation_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/position/playout"
)

// sample is one record with the text that people and programs put around it.
type sample struct {
	text     string
	position position.Position
}

func randomBoard(rng *rand.Rand) sample {
	p, _ := playout.Quiet(rng, position.Standard(), 1+rng.IntN(30))
	symbols := pick(rng, [3]string{".", "x", "o"}, [3]string{"0", "1", "2"}, [3]string{".", "R", "Y"}, [3]string{"⚪", "🔴", "🔵"})
	// Whoever began, a line says who is to move.
	saysMover := rng.IntN(3) > 0
	if saysMover && rng.IntN(2) == 0 {
		symbols[1], symbols[2] = symbols[2], symbols[1]
	}
	d := drawing{symbols: symbols, gap: pick(rng, "", " "), between: "\n"}
	if rng.IntN(4) == 0 {
		d.gap, d.row = "|", [2]string{"|", "|"}
	}
	text := d.draw(cellsOf(p))
	text = pick(rng, "", "", "+-------------+\n") + text + pick(rng, "", "", "+-------------+\n")
	labels := pick(rng, "1 2 3 4 5 6 7\n", "0 1 2 3 4 5 6\n", "a b c d e f g\n")
	text = pick(rng, text, text, labels+text, text+labels)
	if mover := symbols[1+p.Discs()%2]; saysMover {
		line := pick(rng, mover+" to move\n", "Next player: "+mover+"\n", "Player "+mover+"'s turn\n", "Turn: "+mover+"\n")
		if p.Discs() == 2 { // "Turn: 2" would count the moves.
			line = mover + " to play\n"
		}
		text = pick(rng, line+text, text+line, text+mover+"\n")
	}
	title := pick(rng, "", "", "Puzzle of the day\n", "Game 12\n", "Board:\n")
	return sample{title + text + pick(rng, "", "", "Open columns: 1, 2, 3\n", "1 2 3 5 7\n", "Good luck!\n", "draw\n"), p}
}

func randomGame(rng *rand.Rand) sample {
	p, moves := playout.Quiet(rng, position.Standard(), 3+rng.IntN(28))
	var rounds []string
	for pair := range slices.Chunk(moves, 2) {
		round := strconv.Itoa(len(rounds)+1) + "."
		for _, column := range pair {
			round += fmt.Sprintf(" %c", 'a'+column)
		}
		rounds = append(rounds, round)
	}
	result := pick(rng, "", "", " 1-0", " 0-1", " 1/2-1/2", " resign", " draw", "\n1-0")
	text := pick(rng, notation.Options{}.FormatMoves(moves), strings.Join(rounds, " "), strings.Join(rounds, "\n")) + result
	if rng.IntN(6) == 0 {
		slices.Reverse(rounds)
		text = strings.Join(rounds, "\n")
	}
	return sample{text + "\n", p}
}

func TestSurroundingsNeverMakeOrChangeAPosition(t *testing.T) {
	const trials = 1000
	rng, sent, read := rand.New(rand.NewPCG(7, 8)), 0, 0
	for range trials {
		var text string
		var truth []position.Position
		for range 1 + rng.IntN(4) {
			s := pick(rng, randomBoard, randomBoard, randomGame)(rng)
			text, truth = text+s.text+"\n", append(truth, s.position)
		}
		whole, errs := readAll(strings.NewReader(text), notation.Options{})
		sent, read = sent+len(truth), read+len(whole)
		if len(whole)+len(errs) != len(truth) || !isSubsequence(positionsOf(whole), truth) {
			t.Fatalf("%s\ngives %q and %v", text, positionsOf(whole), errs)
		}
		pieces, _ := readAll(&chopped{rng, text}, notation.Options{})
		if !slices.Equal(positionsOf(pieces), positionsOf(whole)) {
			t.Fatalf("%s\ngives %q in pieces, but %q whole", text, positionsOf(pieces), positionsOf(whole))
		}
	}
	// The rest have as many discs of two colours, and nothing says who began.
	if read < sent*9/10 {
		t.Errorf("only %d of %d positions were read", read, sent)
	}
}

func positionsOf(records []notation.Record) (positions []position.Position) {
	for _, rec := range records {
		positions = append(positions, rec.Position)
	}
	return positions
}

func isSubsequence(some, all []position.Position) bool {
	for _, p := range all {
		if len(some) > 0 && some[0] == p {
			some = some[1:]
		}
	}
	return len(some) == 0
}

func TestTextBesideABoard(t *testing.T) {
	secondBegan := respell(evenGrid, "x", "o", "o", "x")
	const doubt = "cannot tell who began, as a line beside the board may or may not mean that O is to move…"
	runCases(t, []readCase{
		{name: "a player under each", input: numeric(secondBegan) + "2\n" + numeric(evenGrid) + "1\n", want: want(evenBoard, evenBoard)},
		{name: "a player in quotes", input: numeric(secondBegan) + "\"2\"\n", want: want(evenBoard)},
		{name: "a player in brackets", input: numeric(secondBegan) + "[2]\n", want: want(evenBoard)},
		{name: "a player as a setting", input: numeric(secondBegan) + "to_move=2\n", want: want(evenBoard)},
		{name: "the last player as a setting", input: numeric(secondBegan) + "last_player = 1\n", want: want(evenBoard)},
		{name: "two digits", input: numeric(evenGrid) + "2 4\n", want: want(evenBoard, `line 7: "2 4" touches the board…`)},
		{name: "two digits in brackets", input: numeric(evenGrid) + "[4, 2]\n", want: want(evenBoard, `line 7: "[4, 2]" touches the board…`)},
		{name: "a player's number under x and o", input: secondBegan + "2\n", want: want(evenBoard)},
		{name: "a player under an array", input: flat(secondBegan) + "\n2\n", want: want(evenBoard)},
		{name: "a mover after a blank line", input: secondBegan + "\nO to move\n\n44\n", want: want(evenBoard, "44")},
		{name: "a mover above each", input: "X to move\n" + evenGrid + "O to move\n" + secondBegan, want: want(evenBoard, evenBoard)},
		{name: "a mover between two", input: evenGrid + "O to move\n" + secondBegan, want: want("line 1: "+doubt, "warning…", "line 8: "+doubt)},
		{name: "two movers", input: "X to move\n" + evenGrid + "O to move\n", want: want("line 2: " + doubt)},
		{name: "a mover and no board", input: "44\nO to move\n", want: want("44", `line 2: "O to move" names a player, but no board is beside it…`)},
		{name: "a mover above JSON", input: "2 to move\n" + `{"board": ` + flat(secondBegan) + "}", want: want(evenBoard)},
		{name: "a title above a list", input: "Club night\n" + `[{"moves": 44}]`, want: want("warning: line 1: skipped…", "44")},
		{name: "a game above JSON", input: "4\n{\n\"moves\": 44}", want: want("4", "44")},
		{name: "who moved last", input: secondBegan + "Last player: X\n", want: want(evenBoard)},
		{name: "a name with its disc", input: secondBegan + "Ann's turn (O)\n", want: want(evenBoard)},
		{name: "numbered boards", input: "1\n" + numeric(evenGrid) + "2\n" + numeric(oddGrid), want: want("warning…", evenBoard, "warning…", oddBoard)},
		{name: "a number or a player", input: "2\n" + numeric(evenGrid), want: want("warning…", "line 2: cannot tell who began…")},
		{name: "another digit", input: oddGrid + "4\n\n4\n", want: want(oddBoard, `line 7: "4" touches the board above it…`, "4")},
		{name: "a score", input: oddGrid + "-2\n", want: want(`warning: line 7: skipped "-2" under the board`, oddBoard)},
		{name: "games of two moves", input: "12\n" + oddGrid + "34\n", want: want("12", oddBoard, "34")},
		{name: "a mistyped game", input: oddGrid + "dcczd\n", want: want(oddBoard, "line 7: move 4: there is no column z…")},
		{name: "labels alone", input: "44\n0123456\n", want: want("44", "line 2: move 1: there is no column 0…")},
	})
}

func TestResults(t *testing.T) {
	runCases(t, []readCase{
		{name: "after moves", input: "4455 1-0\n4,4,resign\nd1 d2 Draw\n44 ½-½\n", want: want("4455", "44", "44", "44")},
		{name: "in a table", input: "moves\n4455 0-1\n1. d1 d2 2. e1 1-0\n", want: want("4455", "445")},
		{name: "on its own line", input: "1. d1 d2\n2. e1\n0-1\n\n1-0\n", want: want("445", `line 5: "1-0" is a result, but no game is right above it`)},
		{name: "against the game", input: "1212121 0-1", want: want("warning: line 1: the result is 0-1, but the game ended won by the first player", "1212121")},
		{name: "a move on each line", input: "1.4\n2.4\n3.5\n4.resign\n", want: want("445")},
		{name: "saved by a spreadsheet", input: `"3.";"b1"` + "\n1.,d1,d2,2.,c1,e1\n", want: want("44352")},
		{name: "newest first after another game", input: "1. a b 2. c d\n2. e\n1. d d\n", want: want("1234", "445")},
		{name: "newest first, twice", input: "2. e1\n1. d1 d2\n2. a1\n1. b1 b2\n", want: want("445", "221")},
		{name: "newest first with a gap", input: "3. e1\n1. d1 d2\n", want: want("line 1: round 2 is missing…")},
	})
}
