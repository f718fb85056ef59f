package encoding_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/playout"
)

func mustSize(tb testing.TB, text string) position.Size {
	tb.Helper()
	size, err := position.ParseSize(text)
	if err != nil {
		tb.Fatal(err)
	}
	return size
}

func mustBind(tb testing.TB, name, size string) *encoding.Codec {
	tb.Helper()
	e, err := encoding.Lookup(name)
	if err != nil {
		tb.Fatal(err)
	}
	codec, err := e.Bind(mustSize(tb, size))
	if err != nil {
		tb.Fatal(err)
	}
	return codec
}

// codecsOn binds every encoding that fits a size.
func codecsOn(size position.Size) (codecs []*encoding.Codec) {
	for _, e := range encoding.All() {
		if codec, err := e.Bind(size); err == nil {
			codecs = append(codecs, codec)
		}
	}
	return codecs
}

// testSizes returns every size, or in a short run those at the edges.
func testSizes(tb testing.TB) (sizes []position.Size) {
	tb.Helper()
	if !testing.Short() {
		return slices.Collect(position.Sizes())
	}
	for text := range strings.FieldsSeq("4x4 7x6 8x7 7x8 8x8 9x6 16x4 16x7") {
		sizes = append(sizes, mustSize(tb, text))
	}
	return sizes
}

// all4x4 maps every 4x4 position to a game that reaches it.
var all4x4 = sync.OnceValue(func() map[position.Position][]int {
	size, _ := position.NewSize(4, 4)
	games := map[position.Position][]int{}
	var walk func(position.Position, []int)
	walk = func(p position.Position, moves []int) {
		if _, seen := games[p]; !seen {
			games[p] = slices.Clone(moves)
			for column, child := range p.Children {
				walk(child, append(moves, column))
			}
		}
	}
	walk(position.New(size), nil)
	return games
})

// sameBoard reports whether a decoded board is p, or may stand for it.
func sameBoard(codec *encoding.Codec, board position.Board, p position.Position) bool {
	return board == p.Board() || codec.Encoding().Folds() && board == p.Mirror().Board()
}

// Since each key decodes to its own position, no two positions share one.
func TestEvery4x4PositionRoundTrips(t *testing.T) {
	if testing.Short() {
		t.Skip("exhaustive")
	}
	if len(all4x4()) != 161029 {
		t.Fatalf("found %d positions", len(all4x4()))
	}
	for _, codec := range codecsOn(mustSize(t, "4x4")) {
		e := codec.Encoding()
		for p, moves := range all4x4() {
			if !e.Decodable() || e.Folds() && p.Finished() {
				continue
			}
			key, err := codec.Encode(p)
			if !e.KeysTable() {
				key, err = codec.EncodeGame(moves)
			}
			if board, decodeErr := codec.DecodeBoard(key); err != nil || decodeErr != nil || !sameBoard(codec, board, p) {
				t.Fatalf("%s: %v does not come back (%v, %v)", e.Name(), moves, err, decodeErr)
			}
		}
	}
}

// Of all the numbers that a dense key can hold, exactly the legal ones decode.
func TestOnlyLegal4x4KeysDecode(t *testing.T) {
	if testing.Short() {
		t.Skip("exhaustive")
	}
	for _, name := range []string{"rank", "folded"} {
		codec := mustBind(t, name, "4x4")
		legal := map[encoding.Key]bool{}
		for p := range all4x4() {
			if key, err := codec.Encode(p); err == nil {
				legal[key] = true
			}
		}
		for number := range uint64(1) << codec.MaxBits() {
			key, _ := encoding.NewKey(0, number, codec.MaxBits())
			if _, err := codec.Decode(key); (err == nil) != legal[key] {
				t.Fatalf("%s %v: legal is %v, but the error is %v", name, key, legal[key], err)
			}
		}
	}
}

func TestSamplesOfEverySize(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for _, size := range testSizes(t) {
		games := [][]int{nil}
		for range 6 {
			_, short := playout.Random(rng, size, rng.IntN(size.Cells()))
			_, finished := playout.Random(rng, size, size.Cells())
			games = append(games, short, finished)
		}
		for _, codec := range codecsOn(size) {
			for _, moves := range games {
				checkGame(t, codec, moves)
			}
			if keyer, err := codec.TableKeyer(); err == nil {
				checkFullBoards(t, rng, codec, keyer)
			}
		}
	}
}

// checkGame checks all that a codec promises about one game.
func checkGame(t *testing.T, codec *encoding.Codec, moves []int) {
	t.Helper()
	e := codec.Encoding()
	fail := func(what string, details ...any) {
		t.Helper()
		t.Fatalf("%s on %v after %v: %s %v", e.Name(), codec.Size(), moves, what, details)
	}
	p, _ := position.FromMoves(codec.Size(), moves...)
	key, err := codec.EncodeGame(moves)
	switch {
	case e.Folds() && p.Finished():
		if !errors.Is(err, encoding.ErrFinished) {
			fail("a finished game gives", err)
		}
		return
	case errors.Is(err, encoding.ErrGameTooLong) && len(moves) > 31: // 16^32 is 2^128
		return
	case err != nil || key.Len() > codec.MaxBits() || e.FixedLength() && key.Len() != codec.MaxBits():
		fail("the key is", key, err)
	}
	if want, defined := definitions[e.Name()]; defined && key.String() != want(p) {
		fail("the key is not as defined", key, want(p))
	}
	if mirrored, _ := codec.Encode(p.Mirror()); e.Folds() && mirrored != key {
		fail("the mirror image has another key", mirrored, key)
	}
	if groups, err := codec.Groups(key); err != nil || strings.NewReplacer(" ", "", "|", "").Replace(joinGroups(groups)) != key.String() {
		fail("the groups do not spell the key", groups, err)
	}
	if keyer, err := codec.TableKeyer(); err == nil {
		hi, lo := key.Number()
		if got := tableKey(keyer, p.Board()); got != (uint128.Uint128{Lo: lo, Hi: hi}).Shl(codec.MaxBits()-key.Len()) {
			fail("the table key is not the key padded on the right", got, key)
		}
	}
	if e.Decodable() {
		decoded, game, err := codec.DecodeGame(key)
		if again, _ := codec.EncodeGame(game); err != nil || !sameBoard(codec, decoded.Board(), p) || again != key {
			fail("it decodes to", game, err)
		}
	}
}

func tableKey(keyer encoding.TableKeyer, board position.Board) uint128.Uint128 {
	keys := make([]encoding.TableKey, 1)
	keyer.TableKeys(keys, []position.Board{board})
	return uint128.Uint128(keys[0])
}

// checkFullBoards checks boards that random games never reach: tall ones, and
// where the keyer promises it, those with any colouring.
func checkFullBoards(t *testing.T, rng *rand.Rand, codec *encoding.Codec, keyer encoding.TableKeyer) {
	t.Helper()
	size, e := codec.Size(), codec.Encoding()
	for trial := range 20 {
		board := tallBoard(rng, size, keyer.AnyColouring(), trial)
		number := tableKey(keyer, board)
		key, err := encoding.NewKey(number.Hi, number.Lo, keyer.MaxBits())
		if err != nil {
			t.Fatalf("%s on %v: %v", e.Name(), size, err)
		}
		if !e.Decodable() {
			continue
		}
		decoded, err := codec.DecodeBoard(key)
		if err != nil || decoded != board && (!e.Folds() || decoded != mirror(size, board)) {
			t.Fatalf("%s on %v: %x comes back as %x (%v)", e.Name(), size, board, decoded, err)
		}
	}
}

// tallBoard fills every column to the top, or after a few trials to any height.
// Without anyColouring, each pair of discs is one of each colour.
func tallBoard(rng *rand.Rand, size position.Size, anyColouring bool, trial int) (board position.Board) {
	owner, discs := position.Yellow, 0
	var last [2]int
	for column := range size.Width() {
		height := size.Height()
		if trial >= 8 {
			height -= rng.IntN(height + 1)
		}
		for row := range height {
			switch {
			case anyColouring && trial < 2:
				owner = position.Yellow + position.Player(trial)
			case anyColouring || discs%2 == 0:
				owner = position.Yellow + position.Player(rng.IntN(2))
			default:
				owner = owner.Opponent()
			}
			board, discs, last = board.With(size, column, row, owner), discs+1, [2]int{column, row}
		}
	}
	if !anyColouring && discs%2 == 1 {
		board = board.With(size, last[0], last[1], position.Yellow)
	}
	return board
}

func mirror(size position.Size, board position.Board) (mirrored position.Board) {
	for column := range size.Width() {
		for row := range size.Height() {
			switch bit := column*size.Stride() + row; {
			case uint128.Uint128(board.Yellow).Has(bit):
				mirrored = mirrored.With(size, size.Width()-1-column, row, position.Yellow)
			case uint128.Uint128(board.Red).Has(bit):
				mirrored = mirrored.With(size, size.Width()-1-column, row, position.Red)
			}
		}
	}
	return mirrored
}

// The solver recolours dead discs, so its boards have any counts and any lines.
func TestRecolouredBoardsKeepTheirOwnKeys(t *testing.T) {
	size := mustSize(t, "4x4")
	boards := []position.Board{{}}
	for column := range size.Width() - 1 {
		for level, row := boards, 0; row < size.Height(); row++ {
			var next []position.Board
			for _, board := range level {
				next = append(next, board.With(size, column, row, position.Yellow), board.With(size, column, row, position.Red))
			}
			boards, level = append(slices.Clip(boards), next...), next
		}
	}
	for _, codec := range codecsOn(size) {
		keyer, err := codec.TableKeyer()
		name := codec.Encoding().Name()
		if promised := err == nil && keyer.AnyColouring(); promised == slices.Contains([]string{"moves", "rank", "folded"}, name) {
			t.Fatalf("%s: AnyColouring is %v", name, promised)
		} else if !promised {
			continue
		}
		keys, distinct := make([]encoding.TableKey, len(boards)), map[encoding.TableKey]bool{}
		keyer.TableKeys(keys, boards)
		for _, key := range keys {
			distinct[key] = true
		}
		if len(distinct) != 31*31*31 {
			t.Errorf("%s gives %d keys to the %d boards of three columns", name, len(distinct), len(boards))
		}
	}
}

func TestEncodingAllocatesNothing(t *testing.T) {
	for _, size := range []position.Size{position.Standard(), mustSize(t, "9x7")} {
		p, _ := position.FromMoves(size, 3, 3, 4, 2, 6)
		boards, keys := []position.Board{p.Board(), p.Mirror().Board()}, make([]encoding.TableKey, 2)
		for _, codec := range codecsOn(size) {
			keyer, err := codec.TableKeyer()
			if err != nil {
				continue
			}
			allocations := testing.AllocsPerRun(10, func() {
				keyer.TableKeys(keys, boards)
				if key, _ := codec.Encode(p); codec.Encoding().Decodable() {
					_, _ = codec.DecodeBoard(key)
				}
			})
			if allocations != 0 {
				t.Errorf("%s on %v allocates %v times", codec.Encoding().Name(), size, allocations)
			}
		}
	}
}

// FuzzDecode checks that a key is either refused or the key of what it decodes to.
func FuzzDecode(f *testing.F) {
	var codecs []*encoding.Codec
	for text := range strings.FieldsSeq("7x6 4x4 5x5 8x8 9x6 4x16 16x7") {
		codecs = append(codecs, codecsOn(mustSize(f, text))...)
	}
	for i, codec := range codecs {
		key, _ := codec.EncodeGame([]int{3, 3, 2, 1, 0, 3})
		hi, lo := key.Number()
		f.Add(uint8(i), hi, lo, uint8(key.Len()))
	}
	f.Fuzz(func(t *testing.T, which uint8, hi, lo uint64, length uint8) {
		codec := codecs[int(which)%len(codecs)]
		number := uint128.Uint128{Lo: lo, Hi: hi}.And(uint128.Ones(int(length)))
		key, err := encoding.NewKey(number.Hi, number.Lo, int(length))
		if err != nil {
			return
		}
		if parsed, err := encoding.ParseKey(key.String()); parsed != key {
			t.Fatalf("%v parses as %v (%v)", key, parsed, err)
		}
		_, _ = codec.Groups(key) // must not panic
		if _, moves, err := codec.DecodeGame(key); err == nil {
			if again, err := codec.EncodeGame(moves); again != key {
				t.Fatalf("%s on %v: %v decodes to %v, whose key is %v (%v)", codec.Encoding().Name(), codec.Size(), key, moves, again, err)
			}
		}
	})
}
