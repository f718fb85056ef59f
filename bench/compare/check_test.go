package compare_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/c4solve/c4solve/bench/compare"
	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/position"
)

// bitboards defines a key that is both players' discs, after lose has had them.
func bitboards(lose func(position.Board) position.Board) encoding.Definition {
	return encoding.Definition{
		Name:    "bitboards",
		MaxBits: func(position.Size) int { return 128 },
		Encode: func(_ position.Size, b position.Board) encoding.TableKey {
			b = lose(b)
			return encoding.TableKey{Lo: b.Yellow.Lo, Hi: b.Red.Lo}
		},
		Decode: func(_ position.Size, key encoding.TableKey) position.Board {
			return position.Board{Yellow: position.Bitboard{Lo: key.Lo}, Red: position.Bitboard{Lo: key.Hi}}
		},
	}
}

// redIn returns what forgets the colour of the discs in some cells.
func redIn(cells uint64) func(position.Board) position.Board {
	return func(b position.Board) position.Board {
		b.Yellow.Lo, b.Red.Lo = b.Yellow.Lo&^cells, b.Red.Lo|b.Yellow.Lo&cells
		return b
	}
}

func compareOwn(t *testing.T, d encoding.Definition) ([]compare.Row, error) {
	t.Helper()
	search := suite("71252246527742574313141771313625335 3")
	return compare.Run(t.Context(), compare.Config{Encodings: []*encoding.Encoding{must(encoding.Define(d))}, Keys: search, Search: &search, Seeds: 1})
}

func TestASoundEncodingGetsItsRow(t *testing.T) {
	row := must(compareOwn(t, bitboards(redIn(0))))[0]
	if row.Keys.MaxBits != 128 || row.Keys.StoredBits == 0 || row.Name() != "bitboards" || !row.Search.MergesDeadDiscs || !row.Encoding.Exact() {
		t.Errorf("keys %+v, search %+v", row.Keys, row.Search)
	}
}

func TestLossyKeysAreCaught(t *testing.T) {
	const corner, farCorner = 1 << 5, 1 << 53 // at the top, which few games reach
	hash := func(d encoding.Definition) encoding.Definition {
		d.Decode = nil
		return d
	}
	swapped := func(b position.Board) position.Board { return position.Board{Yellow: b.Red, Red: b.Yellow} }
	for _, test := range []struct {
		definition encoding.Definition
		want       string
	}{
		{bitboards(redIn(1<<64 - 1)), "share the key"},
		{hash(bitboards(redIn(corner | farCorner))), "share the key"},
		{hash(bitboards(redIn(corner))), "misses the colour in column 1, row 6"},
		{bitboards(swapped), "decodes to another board"},
	} {
		_, err := compareOwn(t, test.definition)
		fault, caught := errors.AsType[*compare.KeyError](err)
		if !caught || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %s", err, test.want)
			continue
		}
		codec := must(must(encoding.Define(test.definition)).Bind(position.Standard()))
		for i, p := range fault.Positions {
			if must(codec.Encode(p)) != fault.Key || slices.Contains(fault.Positions[:i], p) {
				t.Errorf("untrue: %v", err)
			}
		}
	}
}

func TestAKeyMayLeanOnTheCounts(t *testing.T) {
	definition := bitboards(redIn(1))
	definition.Decode, definition.NeedsCounts = nil, true
	if row := must(compareOwn(t, definition))[0]; row.Search.MergesDeadDiscs || row.Encoding.Exact() {
		t.Errorf("search %+v", row.Search)
	}
}
