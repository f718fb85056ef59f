package render

import (
	"math/rand/v2"
	"testing"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/position/playout"
	"github.com/c4solve/c4solve/solver"
)

func TestBoardReadsBack(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for size := range position.Sizes() {
		for _, discs := range []int{0, 1, 6, 15, 16} {
			p, _ := playout.Random(rng, size, discs)
			options := notation.Options{Size: size, ZeroBased: rng.IntN(2) == 0}
			drawing := View{Notation: options}.Board(p)
			if record, err := notation.Parse(drawing, options); err != nil || record.Position != p {
				t.Fatalf("%+v: read\n%v\nand error %v from\n%s", options, record.Position, err, drawing)
			}
		}
	}
}

func TestProven(t *testing.T) {
	start := position.New(position.Standard())
	after4, _ := start.Play(3)
	for _, test := range []struct {
		p            position.Position
		lower, upper position.Score
		weak         bool
		want         string
	}{
		{start, 1, 1, false, "Yellow wins in 21 moves"},
		{start, -1, -1, false, "Red wins in 21 moves"},
		{after4, -1, -1, false, "Yellow wins in 20 moves"},
		{after4, 18, 18, false, "Red wins in 4 moves"},
		{start, 0, 0, false, "Draw"},
		{start, 1, 1, true, "Yellow wins"},
		{start, -1, -1, true, "Red wins"},
		{start, 2, 9, false, "Yellow wins in at most 20 moves"},
		{start, -9, -2, false, "Red wins in at most 20 moves"},
		{after4, 0, 3, false, "Red draws or wins"},
		{start, -1, 0, true, "Yellow draws or loses"},
		{start, -1, 1, false, "Undecided"},
	} {
		if got := (View{}).Proven(test.p, solver.Bounds{Lower: test.lower, Upper: test.upper}, test.weak); got != test.want {
			t.Errorf("%d..%d after %d discs: got %q, want %q", test.lower, test.upper, test.p.Discs(), got, test.want)
		}
	}
}

func TestPlayersKeepTheirSymbols(t *testing.T) {
	for _, test := range []struct {
		view       View
		name, disc string
	}{
		{View{}, "Yellow (X)", "X"},
		{View{Symbols: [2]notation.Symbol{'O', 'X'}}, "O", "O"},
		{View{Symbols: [2]notation.Symbol{'R', 'Y'}, Style: Style{Colour: true}}, "\x1b[31mRed\x1b[0m", "\x1b[31mR\x1b[0m"},
	} {
		if name, disc := test.view.NameAndDisc(position.Yellow), test.view.Disc(position.Yellow); name != test.name || disc != test.disc {
			t.Errorf("the first player is %q and %q, want %q and %q", name, disc, test.name, test.disc)
		}
	}
}

func TestLayout(t *testing.T) {
	painted := Style{Colour: true}.Paint(Bold, "b")
	for _, test := range []struct{ got, want string }{
		{Bar(0, 10, 4), "    "},
		{Bar(0.001, 10, 4), "▏   "},
		{Bar(3, 8, 4), "█▌  "},
		{Bar(11, 10, 4), "████"},
		{Bar(1, 0, 2), "  "},
		{Table("lr", [][]string{{"aaa", "1"}, {painted, "22", "c"}}), "aaa   1\n" + painted + "    22  c\n"},
		{Escape("é🔴\x1b\n\xff\u202e"), `é🔴\x1b\n\xff\u202e`},
		{Short(12_345_678), "12.3M"},
		{Count(1000, "move"), "1,000 moves"},
	} {
		if test.got != test.want {
			t.Errorf("got %q, want %q", test.got, test.want)
		}
	}
}

func TestWidthCountsCells(t *testing.T) {
	for text, want := range map[string]int{"四目": 4, "🔴": 2, "e\u0301": 1, "\x1b[1m█▏\x1b[0m": 2} {
		if got := Width(text); got != want {
			t.Errorf("%q: got %d, want %d", text, got, want)
		}
	}
}
