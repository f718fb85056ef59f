package compare

import (
	"math"

	"github.com/c4solve/c4solve/position"
)

// legalPositions has the counts published by Markus Böck, in
// github.com/markus7800/Connect4-Strong-Solver.
var legalPositions = map[string]float64{
	"4x4": 161_029,
	"4x5": 1_706_255,
	"5x4": 3_945_711,
	"5x5": 69_763_700,
	"6x4": 94_910_577,
	"7x6": 4_531_985_219_092,
}

// Floor returns the bits that it takes to number all legal positions on a board,
// and false if their count is not known.
func Floor(size position.Size) (float64, bool) {
	count, known := legalPositions[size.String()]
	if !known {
		return 0, false
	}
	return math.Log2(count), true
}
