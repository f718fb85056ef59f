package compare

import (
	"fmt"
	"math"

	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/encoding/bitpack"
	"github.com/c4solve/c4solve/encoding/tictactoe"
)

// TicTacToeRow is what was measured of a tic-tac-toe encoding, over all positions.
type TicTacToeRow struct {
	Encoding *tictactoe.Encoding
	// OverFloorBits is how much longer a key is than log2 of the positions. It is
	// negative for an encoding that folds symmetries.
	OverFloorBits      float64
	EncodeNs, DecodeNs float64
	// RecordsPerWord is how many keys a 256-bit word takes, and Words how many
	// words hold a record for each position.
	RecordsPerWord, Words int
	// CostPerRecord is the mean price of the writes that fill a word.
	CostPerRecord float64
	// FitsBesideAddress reports whether a key fits a word with a 160-bit address.
	FitsBesideAddress bool
}

// TicTacToe measures an encoding by packing the key of every position into
// words, and reading each back.
func TicTacToe(e *tictactoe.Encoding, prices bitpack.Prices) (TicTacToeRow, error) {
	packer, err := bitpack.New(e.Bits())
	if err != nil {
		return TicTacToeRow{}, err
	}
	positions := tictactoe.Positions()
	row := TicTacToeRow{
		Encoding:          e,
		OverFloorBits:     float64(e.Bits()) - math.Log2(float64(len(positions))),
		RecordsPerWord:    packer.PerWord(),
		FitsBesideAddress: packer.FitsBesideAddress(),
	}
	keys := make([]encoding.Key, len(positions))
	for i, p := range positions {
		keys[i] = e.Encode(p)
		if err := packer.Append(keys[i]); err != nil {
			return row, err
		}
		if packer.Len() == packer.PerWord() {
			row.CostPerRecord = float64(packer.Cost(prices)) / float64(packer.Len())
		}
	}
	for i, key := range keys {
		if stored, err := packer.At(i); err != nil || stored != key {
			return row, fmt.Errorf("encoding %s: record %d did not survive packing", e.Name(), i+1)
		}
	}
	row.Words = len(packer.Words())
	row.EncodeNs = nanosecondsEach(positions, func(p *tictactoe.Position) { e.Encode(*p) })
	row.DecodeNs = nanosecondsEach(keys, func(key *encoding.Key) { _, _ = e.Decode(*key) })
	return row, nil
}
