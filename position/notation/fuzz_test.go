package notation_test

import (
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
)

// fuzzedOptions spreads the bits of a number over the options. 0 gives the defaults.
func fuzzedOptions(tb testing.TB, bits uint16) notation.Options {
	tb.Helper()
	return notation.Options{
		Size:      sized(tb, [...]string{"7x6", "4x4", "10x6", "16x7"}[bits&3]),
		ZeroBased: bits&4 != 0,
		Chosen:    bits&8 != 0,
		Form:      [...]notation.Form{notation.Auto, notation.Moves, notation.Grid, notation.JSON, notation.UCI, notation.Table, 7: notation.Auto}[bits>>4&7],
		First:     [...]string{"", "o", "2", "red"}[bits>>7&3],
	}
}

// FuzzReader checks that any input ends, in records that are in order and sound, and
// that the same ones stand if it comes through a pipe in pieces.
func FuzzReader(f *testing.F) {
	for _, records := range samples(f) {
		f.Add(records[0]+records[1], uint16(0))
	}
	for _, input := range []string{
		"A title\r\n\r\nMoves;Move\r\n\"d1 d2\";3\r\n", "https://a.example/?pos=44", zipped("44\n"), "\xff\xfe4\x004\x00",
		`[{"observation":{"board":[[0,0,0,0],[0,0,0,0],[0,0,0,0],[1,2,0,0]]},"action":1},{'moves':[1]}]`,
		"array([[0, 0, 0, 0],\n [0, 0, 0, 0],\n [0., 0, 0, 0],\n [1, -1, 0, 0]], dtype=int8)", "4/4/4/1ry1 r", "1. a1 b1\n2. a2", "x0 o1", `["12", "start"]`,
		`{"steps": [[{"status": "ACTIVE", "observation": {"board": [0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]}}], [{"observation": {"board": [0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1]}}]]}`,
		"[[[0 0] [0 0]]\n [[1 0] [0 1]]]", "board,moves,turn\n0000000000001200,2,1\n", "0,0,1,1\n0,1,2,1\n0,2,1,1\n0,3,2,1\n", "1 -1 0 0 -2..2 1234",
		"⚪⚪⚪⚪\n⚪⚪⚪⚪\n🔴⚪⚪⚪\n🟡⚪⚪⚪\n1234", "0 0 0 0\n0 0 0 0\n0 0 0 0\n0 1 2 0\n",
		"Game 1\n2\n....\n....\n....\nxo..\nO to move\n1-0\n", "2. a2 1-0\n1. a1 b1\n", "x...\no...\nx...\no...\n\nxo..\nox..\n....\n....\n2\n0\n1\n3\n",
		`{"status": "DONE", "observation": {"observationString": "{\"board\": [1], \"is_terminal\": true, \"winner\": null}"}, "size": "4x4"}`,
	} {
		f.Add(input, uint16(9))
	}
	f.Fuzz(func(t *testing.T, input string, bits uint16) {
		options := fuzzedOptions(t, bits)
		whole, _ := readAll(strings.NewReader(input), options)
		pieces, _ := readAll(&chopped{rand.New(rand.NewPCG(uint64(bits), 0)), input}, options)
		if !slices.Equal(positionsOf(pieces), positionsOf(whole)) {
			t.Fatalf("it gives %q in pieces, but %q whole", positionsOf(pieces), positionsOf(whole))
		}
		reader, line := notation.NewReader(strings.NewReader(input), options), 1
		for {
			rec, err := reader.Read()
			if _, bad := errors.AsType[*notation.ParseError](err); err != nil && !bad {
				return
			}
			if rec.Line < line || strings.ContainsAny(rec.Text, "\r\n") {
				t.Fatalf("after line %d comes line %d, %q", line, rec.Line, rec.Text)
			}
			line = rec.Line
			if err == nil {
				checkRecord(t, options, rec)
			}
		}
	})
}

// FuzzParse checks that whatever is accepted is written in forms that read back.
func FuzzParse(f *testing.F) {
	for _, text := range []string{"43354 -2", "d1, c1", "start", oddGrid, flat(evenGrid), planes(oddGrid, "o", "x")} {
		f.Add(text, uint16(0))
	}
	f.Fuzz(func(t *testing.T, text string, bits uint16) {
		options := fuzzedOptions(t, bits)
		rec, err := notation.Parse(text, options)
		if err != nil {
			return
		}
		options = notation.Options{Size: options.Size, ZeroBased: options.ZeroBased}
		p := rec.Position
		for _, written := range []string{options.FormatMoves(rec.Moves), notation.FormatGrid(p), notation.FormatKaggle(p), notation.FormatUCI(p, rec.Outcome)} {
			if again, err := notation.Parse(written, options); err != nil || again.Position != p {
				t.Fatalf("%q reads back as\n%v\nerror: %v", written, again.Position, err)
			}
		}
	})
}

// FuzzBadLine checks that one line, whatever it holds, costs no later game its answer.
func FuzzBadLine(f *testing.F) {
	for _, text := range []string{"4444444", `{"board": [0,`, ".......", "1020102", "XXXXXXXXXXX0", "x,o,b", `"44`} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		lower := strings.ToLower(text)
		if strings.ContainsAny(text, "\r\n\x00") || strings.Contains(lower, "moves") || strings.Contains(lower, "pos") || strings.Contains(lower, "board") {
			t.Skip("more than a line, or a header that changes what follows")
		}
		reader := notation.NewReader(strings.NewReader("4\n"+text+"\n12\n1212121\n4,3,3\n43354 1\n"), notation.Options{})
		var later []position.Position
		for rec, err := reader.Read(); !errors.Is(err, io.EOF) && rec.Line > 0; rec, err = reader.Read() {
			if rec.Line > 2 {
				later = append(later, rec.Position)
			}
		}
		if want := []position.Position{played(t, "12"), played(t, "1212121"), played(t, "433"), played(t, "43354")}; !slices.Equal(later, want) {
			t.Fatalf("the later games are read as %q", later)
		}
	})
}
