package encoding_test

import (
	"errors"
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/playout"
)

// columns reads moves written as hexadecimal digits from 1.
func columns(game string) (moves []int) {
	for _, digit := range game {
		moves = append(moves, strings.IndexRune("123456789abcdef", digit))
	}
	return moves
}

func mustEncode(t *testing.T, codec *encoding.Codec, game string) encoding.Key {
	t.Helper()
	key, err := codec.EncodeGame(columns(game))
	if err != nil {
		t.Fatal(err)
	}
	return key
}

func joinGroups(groups []encoding.Group) string {
	var text []string
	for _, group := range groups {
		text = append(text, strings.Join(group.Fields, " "))
	}
	return strings.Join(text, "|")
}

func decimal(key encoding.Key) string {
	number, _ := new(big.Int).SetString("0"+key.String(), 2)
	return number.String()
}

func TestSizesOn7x6(t *testing.T) {
	var got []string
	for _, codec := range codecsOn(position.Standard()) {
		got = append(got, fmt.Sprint(codec.Encoding().Name(), " ", codec.MaxBits()))
	}
	want := []string{
		"twobit 84", "rows 84", "prefix 84", "ternary-cell 84", "ternary-pair 84", "ternary-row 72", "ternary-two-rows 69",
		"ternary-board 67", "planes 84", "moves 112", "zobrist 64", "column 49", "rank 47", "folded 44",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestVectors(t *testing.T) {
	prefix, rows, ternary := mustBind(t, "prefix", "7x6"), mustBind(t, "rows", "7x6"), mustBind(t, "ternary-board", "7x6")
	for game, want := range map[string][3]string{
		"":        {"", "", "0"},
		"2":       {"010", "00100000000000", "3"},
		"4":       {"00010", "00000010000000", "27"},
		"44":      {"0001000000011", "0000001000000000000011000000", "118125"},
		"4453":    {"001110100000011", "0000111010000000000011000000", "118224"},
		"1234567": {"10111011101110", "10111011101110", "1366"},
	} {
		got := [3]string{mustEncode(t, prefix, game).String(), mustEncode(t, rows, game).String(), decimal(mustEncode(t, ternary, game))}
		if got != want {
			t.Errorf("%q gives %q, want %q", game, got, want)
		}
	}
}

// These pin the bit orders, which files depend on, and how they are shown.
func TestBitOrders(t *testing.T) {
	for _, v := range []struct{ name, size, game, want string }{
		{"twobit", "4x4", "2231", "11 10 10 00|00 11 00 00|00 00 00 00|00 00 00 00"},
		{"rows", "4x4", "2231", "11 10 10 00|00 11 00 00"},
		{"prefix", "4x4", "2231", "11 10 10 0|0 11"},
		{"ternary-cell", "4x4", "2231", "10 01 01 00|00 10 00 00|00 00 00 00|00 00 00 00"},
		{"ternary-pair", "5x5", "2231", "0101 0001 0000 0010 0000|0000 0000 0000 0000 0000|0000 0000 00"},
		{"ternary-row", "4x4", "2231", "0001110|0000110|0000000|0000000"},
		{"ternary-two-rows", "4x5", "2231", "0000111110100|0000000000000|0000000"},
		{"ternary-board", "4x4", "2231", "00 00000000 00000001 11110100"},
		{"planes", "4x4", "2231", "0110 0000 0000 0000|1000 0100 0000 0000"},
		{"column", "4x4", "2231", "000 1 1|00 1 10|000 1 0|0000 1"},
		{"moves", "4x4", "2231", "1111010"},         // 2 + 4 x (2 + 4 x (3 + 4 x 1))
		{"moves", "4x4", "111144", "1100 01010101"}, // 85 + 256 x (3 + 3 x 3): a full column lowers the radix
		// The first output of SplitMix64 with seed 0 is 0xE220A8397B1DCDAF.
		{"zobrist", "7x6", "1", "11100010 00100000 10101000 00111001 01111011 00011101 11001101 10101111"},
	} {
		codec := mustBind(t, v.name, v.size)
		groups, err := codec.Groups(mustEncode(t, codec, v.game))
		if got := joinGroups(groups); err != nil || got != v.want {
			t.Errorf("%s %s on %s is %q (%v), want %q", v.name, v.game, v.size, got, err, v.want)
		}
	}
}

func TestRankVectors(t *testing.T) {
	for _, v := range []struct{ size, game, rank, folded string }{
		{"7x6", "", "32379022184329", "1456111312865"},
		{"7x6", "4453", "23734601901848", "3122611461868"},
		{"7x6", "44352", "51389111739006", "6058579374357"},
		{"8x7", "44352", "1441138097657829138", "71371206121756571"},
		{"9x7", "44352", "343557097859968064019", "13102671651077424536"},
	} {
		rank, folded := mustEncode(t, mustBind(t, "rank", v.size), v.game), mustEncode(t, mustBind(t, "folded", v.size), v.game)
		if decimal(rank) != v.rank || decimal(folded) != v.folded {
			t.Errorf("got %s and %s, want %v", decimal(rank), decimal(folded), v)
		}
	}
}

func TestRanksFollowTheDocumentedOrder(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for _, name := range []string{"rank", "folded"} {
		for _, size := range []string{"5x4", "7x6", "8x8"} {
			codec, places := mustBind(t, name, size), map[string][]int{}
			for range 1000 {
				p, _ := playout.Random(rng, codec.Size(), rng.IntN(12))
				if key, err := codec.Encode(p); err == nil {
					places[key.String()] = rankOrder(p, codec.Encoding().Folds())
				}
			}
			keys := slices.Sorted(maps.Keys(places))
			for i, key := range keys[1:] {
				if slices.Compare(places[keys[i]], places[key]) >= 0 {
					t.Fatalf("%s on %s puts %v before %v", name, size, places[keys[i]], places[key])
				}
			}
		}
	}
}

func TestRanksLeaveNoGaps(t *testing.T) {
	for name, boards := range map[string]uint64{"rank": 70_728_639_995_483, "folded": 10_654_563_913_228} {
		codec := mustBind(t, name, "7x6")
		last, _ := encoding.NewKey(0, boards-1, codec.MaxBits())
		past, _ := encoding.NewKey(0, boards, codec.MaxBits())
		if _, err := codec.DecodeBoard(last); err != nil {
			t.Error(err)
		}
		if _, err := codec.DecodeBoard(past); err == nil {
			t.Errorf("%s has more than %d keys", name, boards)
		}
	}
}

func TestBadKeys(t *testing.T) {
	const emptyRows = " 00000000 00000000 00000000"
	for _, bad := range []struct{ name, key, reason string }{
		{"twobit", "10", "not a valid twobit key on 4x4: its length is 2 instead of 32 bits"},
		{"twobit", "00010000" + emptyRows, "column 2, row 1 has the unused code 01"},
		{"rows", "00000000 10000000", "floating disc"},
		{"rows", "10100000", "impossible disc counts"},
		{"rows", "10", "its length is 2, but that of its board's key is 8"},
		{"rows", "10000000 00000000", "its length is 16, but that of its board's key is 8"},
		{"rows", "11000000 10000000", "no order of moves"},
		{"rows", "10101010 11111111", "two winners"},
		{"prefix", "1", "its length is 1, but that of its board's key is 2"},
		{"prefix", "100", "its length is 3, but that of its board's key is 2"},
		{"prefix", "0000 0000 0000 0000 10", "past the last cell"},
		{"prefix", "0 00000000" + emptyRows, "its length is 33, and the longest has 32 bits"},
		{"ternary-cell", "00110000" + emptyRows, "column 2, row 1 is not below 3^1"},
		{"ternary-row", "0000000 1010001 0000000 0000000", "column 1, row 2 is not below 3^4"},
		{"ternary-board", "11" + strings.Repeat("1", 24), "not below 3^16"},
		{"planes", "1000000000000000 1000000000000000", "column 1, row 1 is set in both planes"},
		{"moves", "01", "it starts with 0"},
		{"moves", strings.Repeat("1", 60), "after the game ended"},
		{"zobrist", strings.Repeat("0", 64), "cannot be decoded"},
		{"column", "00001 00000 00001 00001", "column 2 has no marker bit"},
		{"rank", strings.Repeat("1", mustBind(t, "rank", "4x4").MaxBits()), "past the last board"},
	} {
		key, err := encoding.ParseKey(bad.key)
		if err == nil {
			_, err = mustBind(t, bad.name, "4x4").Decode(key)
		}
		if err == nil || !strings.Contains(err.Error(), bad.reason) {
			t.Errorf("%s %s: got %v, want %q", bad.name, bad.key, err, bad.reason)
		}
	}
	for _, text := range []string{"012", strings.Repeat("0", 129), strings.Repeat("0", 256)} {
		if key, err := encoding.ParseKey(text); err == nil {
			t.Errorf("%s parses as %v", text, key)
		}
	}
}

func TestLimits(t *testing.T) {
	for _, size := range testSizes(t) {
		for name, mostCells := range map[string]int{"twobit": 64, "prefix": 64, "planes": 64, "ternary-board": 80, "column": 120} {
			e, _ := encoding.Lookup(name)
			if _, err := e.Bind(size); (err == nil) != (size.Cells() <= mostCells) {
				t.Errorf("%s on %v: %v", name, size, err)
			}
		}
	}

	moves := mustBind(t, "moves", "16x7")
	if _, err := moves.EncodeGame(columns(strings.Repeat("1357", 2) + strings.Repeat("9bdf", 2) + strings.Repeat("3175", 2) + "b9fdb9fd1")); !errors.Is(err, encoding.ErrGameTooLong) {
		t.Errorf("33 moves of radix 16 give %v", err)
	}
	if _, err := moves.TableKeyer(); err == nil {
		t.Error("moves keys the table")
	}
	if _, err := moves.Encode(position.New(position.Standard())); err == nil {
		t.Error("a position of another size was accepted")
	}
}
