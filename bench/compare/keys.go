package compare

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/playout"
	"github.com/c4solve/c4solve/solver"
)

// Keys is what was measured of an encoding's keys over some positions.
type Keys struct {
	// Positions counts those that have a key. An encoding that folds has none for
	// a finished game.
	Positions int
	// SlotBits is the longest key on the board, which a table entry must hold.
	SlotBits int
	// MaxBits and MeanBits are over the positions.
	MaxBits  int
	MeanBits float64
	// MeanBitsByDiscs has an element for each number of discs among the positions.
	MeanBitsByDiscs map[int]float64
	// StoredBits is what each distinct key takes when they are sorted and the gaps
	// between them are coded. It is 0 for an encoding that cannot be decoded.
	StoredBits float64
	// EncodeNs and DecodeNs are the nanoseconds for one key. DecodeNs is 0 for an
	// encoding that cannot be decoded.
	EncodeNs, DecodeNs float64
}

// Sample returns every position of some seeded random games that fill the board,
// so that each number of discs weighs the same. Its cases carry no scores.
func Sample(size position.Size) bench.Suite {
	count := 50
	if size.Cells() > 80 { // few games get that far, and most encodings do not fit
		count = 5
	}
	rng := rand.New(rand.NewPCG(1, 0))
	unknown := solver.Bounds{Lower: -size.WinScore(1), Upper: size.WinScore(1)}
	sample := bench.Suite{Name: "sample", Size: size}
	for range count {
		_, moves := playout.Quiet(rng, size, size.Cells())
		for discs := range len(moves) + 1 {
			sample.Cases = append(sample.Cases, bench.Case{Moves: moves[:discs:discs], Known: unknown})
		}
	}
	return sample
}

// keyed is a position with its moves and its key.
type keyed struct {
	position position.Position
	moves    []int
	key      encoding.Key
}

func measureKeys(codec *encoding.Codec, suite bench.Suite) (*Keys, error) {
	all, err := encodeAll(codec, suite)
	if err == nil {
		err = checkKeys(codec, all)
	}
	if err != nil {
		return nil, err
	}
	keys := &Keys{Positions: len(all), SlotBits: codec.MaxBits(), MeanBitsByDiscs: map[int]float64{}}
	if len(all) == 0 {
		return keys, nil
	}
	countByDiscs := map[int]float64{}
	for _, k := range all {
		keys.MaxBits = max(keys.MaxBits, k.key.Len())
		keys.MeanBits += float64(k.key.Len())
		keys.MeanBitsByDiscs[len(k.moves)] += float64(k.key.Len())
		countByDiscs[len(k.moves)]++
	}
	keys.MeanBits /= float64(len(all))
	for discs, count := range countByDiscs {
		keys.MeanBitsByDiscs[discs] /= count
	}

	// The checks have seen these calls succeed.
	encode := func(k *keyed) { _, _ = codec.Encode(k.position) }
	if !codec.Encoding().KeysTable() { // it stores the game
		encode = func(k *keyed) { _, _ = codec.EncodeGame(k.moves) }
	}
	keys.EncodeNs = nanosecondsEach(all, encode)
	if codec.Encoding().Decodable() {
		keys.StoredBits = storedBits(codec, all)
		keys.DecodeNs = nanosecondsEach(all, func(k *keyed) { _, _ = codec.DecodeBoard(k.key) })
	}
	return keys, nil
}

// encodeAll returns the positions that have a key.
func encodeAll(codec *encoding.Codec, suite bench.Suite) ([]keyed, error) {
	positions, err := suite.Positions()
	if err != nil {
		return nil, err
	}
	all := make([]keyed, 0, len(positions))
	for i, p := range positions {
		key, err := codec.EncodeGame(suite.Cases[i].Moves)
		if errors.Is(err, encoding.ErrFinished) {
			continue
		}
		if err != nil {
			return nil, fmt.Errorf("position %s: %w", movesTo(p), err)
		}
		all = append(all, keyed{p, suite.Cases[i].Moves, key})
	}
	return all, nil
}

// nanosecondsEach returns the time of one call: the mean over the items, in the
// quickest of a few rounds, since interference only ever adds time.
func nanosecondsEach[Item any](items []Item, call func(*Item)) float64 {
	const rounds, roundTime, callsPerClockRead = 3, 2 * time.Millisecond, 1000
	least := math.Inf(1)
	for range rounds {
		began, calls := time.Now(), 0
		for calls == 0 || time.Since(began) < roundTime {
			for until := calls + callsPerClockRead; calls < until; calls += len(items) {
				for i := range items {
					call(&items[i])
				}
			}
		}
		least = min(least, float64(time.Since(began).Nanoseconds())/float64(calls))
	}
	return least
}
