package tictactoe

import (
	"math/bits"
	"slices"
	"strings"
	"testing"

	"github.com/c4solve/c4solve/encoding"
)

// eachGame visits every sequence of legal moves, and the position after it.
func eachGame(p Position, moves []int, visit func(Position, []int)) {
	visit(p, moves)
	if p.Finished() {
		return
	}
	for cell := range cells {
		if p.At(cell) == Nobody {
			child, _ := p.Play(cell)
			eachGame(child, append(moves, cell), visit)
		}
	}
}

func TestPublishedCounts(t *testing.T) {
	reached, games := map[Position]bool{}, 0
	eachGame(Position{}, make([]int, 0, cells), func(p Position, _ []int) {
		reached[p] = true
		if p.Finished() {
			games++
		}
	})
	finished := map[Player]int{}
	for _, p := range Positions() {
		if !reached[p] {
			t.Fatalf("no game reaches\n%v", p)
		}
		if p.Finished() {
			finished[p.Winner()]++
		}
	}
	got := []int{len(reached), len(Positions()), games, finished[X], finished[O], finished[Nobody]}
	if want := []int{5478, 5478, 255168, 626, 316, 16}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// symmetries turns and flips a position cell by cell.
func symmetries(p Position) (images []Position) {
	for range 4 {
		var turned, flipped Position
		for cell := range cells {
			row, column := cell/side, cell%side
			turned = turned.with(column*side+side-1-row, p.At(cell))
			flipped = flipped.with(row*side+side-1-column, p.At(cell))
		}
		images, p = append(images, p, flipped), turned
	}
	return images
}

func TestEveryPositionRoundTrips(t *testing.T) {
	for _, e := range All() {
		keys := map[encoding.Key]bool{}
		for _, p := range Positions() {
			key := e.Encode(p)
			keys[key] = true
			decoded, moves, err := e.DecodeGame(key)
			if err != nil || decoded != p && (!e.Folds() || !slices.Contains(symmetries(p), decoded)) {
				t.Fatalf("%s: %v decodes to\n%v\nwith error %v, want\n%v", e.Name(), key, decoded, err, p)
			}
			if replayed, err := FromMoves(moves...); err != nil || replayed != decoded {
				t.Fatalf("%s: moves %v do not reach\n%v", e.Name(), moves, decoded)
			}
			for _, player := range []Player{Nobody, X, O} {
				if want := player != Nobody && p.Winner() == player; e.HasWon(key, player) != want {
					t.Fatalf("%s: HasWon(%v) is not %v on\n%v", e.Name(), player, want, p)
				}
			}
		}
		want := 5478
		if e.Folds() {
			want = 765
		}
		if len(keys) != want {
			t.Errorf("%s has %d keys, want %d", e.Name(), len(keys), want)
		}
	}
}

func TestEveryGameRoundTrips(t *testing.T) {
	// The short run keeps to the games that start with three given moves.
	var start []int
	if testing.Short() {
		start = []int{8, 7, 6}
	}
	root, _ := FromMoves(start...)
	eachGame(root, start, func(_ Position, moves []int) {
		key, err := moveList.EncodeGame(moves)
		if _, decoded, _ := moveList.DecodeGame(key); err != nil || !slices.Equal(decoded, moves) {
			t.Fatalf("game %v decodes to %v (%v)", moves, decoded, err)
		}
	})
}

func TestVectors(t *testing.T) {
	for _, v := range []struct{ name, game, groups string }{
		{"record", "519", "11 00 00|00 10 00|00 00 10|1|00"},
		{"record", "14253", "10 10 10|11 11 00|00 00 00|1|01"},
		{"record", "142596", "10 10 00|11 11 11|00 00 10|0|10"},
		{"record", "123546879", "10 11 10|10 11 11|11 10 10|1|11"},
		{"planes", "519", "000 010 001|100 000 000"},
		{"ternary-record", "519", "001100111110100|1|00"}, // 2 + 81 + 6561
		{"ternary-turn", "519", "001100111110100|1"},
		{"ternary-board", "519", "001100111110100"},
		{"rank", "start", "0000000000000"},
		{"rank", "21", "0000000000011"},          // after the boards 0, 1 and 3
		{"folded", "9", "0000000001"},            // any corner
		{"folded", "89", "0000000011"},           // the image of 21
		{"moves", "519", "00000000001000000110"}, // 5 + 9 x (1 + 8 x 7)
	} {
		e, _ := Lookup(v.name)
		moves, _ := ParseMoves(v.game)
		key, _ := e.EncodeGame(moves)
		groups, err := e.Groups(key)
		var got []string
		for _, group := range groups {
			got = append(got, strings.Join(group.Fields, " "))
		}
		if err != nil || strings.Join(got, "|") != v.groups {
			t.Errorf("%s %s = %q (%v), want %s", v.name, v.game, got, err, v.groups)
		}
	}
}

func TestSizes(t *testing.T) {
	var got []int
	for _, e := range All() {
		got = append(got, e.Bits())
	}
	if want := []int{21, 18, 18, 16, 15, 13, 10, 20}; !slices.Equal(got, want) {
		t.Errorf("bits are %v, want %v", got, want)
	}
}

func TestBadKeys(t *testing.T) {
	for _, bad := range []struct{ name, key, reason string }{
		{"record", "0", "1 instead of 21 bits"},
		{"record", "010000 000000 000000 0 00", "cell 1 has the unused code 01"},
		{"record", "100000 000000 000000 0 00", "turn or status"},
		{"record", "100000 000000 000000 1 01", "turn or status"},
		{"planes", "100000000 100000000", "both players"},
		{"planes", "000000000 100000000", "impossible counts"},
		{"planes", "111000000 000111000", "two winners"},
		{"planes", "111000000 000110100", "after the game ended"},
		{"ternary-board", "111111111111111", "not below 3^9"},
		{"rank", "1010101100110", "not below 5478"},
		{"folded", "1011111101", "not below 765"},
		{"moves", "11111111111111111111", "after the game ended"},
	} {
		e, _ := Lookup(bad.name)
		key, _ := encoding.ParseKey(bad.key)
		if _, err := e.Decode(key); err == nil || !strings.Contains(err.Error(), bad.reason) {
			t.Errorf("%s %s: got %v, want %q", bad.name, bad.key, err, bad.reason)
		}
	}
}

func TestBadGames(t *testing.T) {
	for game, want := range map[string]string{
		"":       "no moves: write start for the empty board",
		"50":     "move 2: '0' is not a cell from 1 to 9",
		"5,1,5":  "move 3: cell 5 is taken",
		"142536": "move 6: the game has ended",
	} {
		if _, err := ParseMoves(game); err == nil || err.Error() != want {
			t.Errorf("%q: got %v, want %s", game, err, want)
		}
	}
}

// FuzzDecode checks that a key is either refused or the key of what it decodes to.
func FuzzDecode(f *testing.F) {
	for i := range registry {
		f.Add(uint8(i), uint32(3))
	}
	f.Fuzz(func(t *testing.T, which uint8, number uint32) {
		e := registry[int(which)%len(registry)]
		key, _ := encoding.NewKey(0, uint64(number), max(e.Bits(), bits.Len32(number)))
		won := e.HasWon(key, O)
		p, moves, err := e.DecodeGame(key)
		if err != nil {
			return
		}
		if again, err := e.EncodeGame(moves); err != nil || again != key || won != (p.Winner() == O) {
			t.Errorf("%s: %v decodes to %v, whose key is %v (%v)", e.Name(), key, moves, again, err)
		}
	})
}
