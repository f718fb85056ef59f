package compare

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/playout"
)

func storedUnder(t *testing.T, name string, games ...[]int) float64 {
	t.Helper()
	e, err := encoding.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	codec, _ := e.Bind(position.Standard())
	var all []keyed
	for _, moves := range games {
		p, _ := position.FromMoves(position.Standard(), moves...)
		key, _ := codec.EncodeGame(moves)
		all = append(all, keyed{p, moves, key})
	}
	return storedBits(codec, all)
}

func TestStoredBitsOfAWorkedExample(t *testing.T) {
	// With a leading 1, the keys "", 10 and 010 are 1, 6 and 10. From -1 the gaps are
	// 10, 101 and 100 in binary: five digits after their first, and 3 of 85 lengths.
	want := (5 + math.Log2(42.5/0.5) + math.Log2(43.5/0.5) + math.Log2(44.5/1.5)) / 3
	if got := storedUnder(t, "prefix", []int{1}, nil, []int{0}, []int{1}); math.Abs(got-want) > 1e-9 {
		t.Errorf("got %v, want %v", got, want)
	}
	if one, both := storedUnder(t, "moves", []int{0, 1, 2}), storedUnder(t, "moves", []int{0, 1, 2}, []int{2, 1, 0}); one != both {
		t.Errorf("a transposition changed %v to %v", one, both)
	}
}

// No code stores n random keys of b bits in under log2(2^b choose n) bits.
func TestStoredBitsOfRandomKeysAreNearTheLeast(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	games := make([][]int, 20_000)
	for i := range games {
		_, games[i] = playout.Quiet(rng, position.Standard(), 20)
	}
	least := 64 - math.Log2(float64(len(games))/math.E)
	if got := storedUnder(t, "zobrist", games...); got < least-0.02 || got > least+0.1 {
		t.Errorf("got %v, and the least is %v", got, least)
	}
}
