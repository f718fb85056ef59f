package book

import (
	"math/bits"

	"github.com/c4solve/c4solve/position"
)

// code is a score as it is stored.
type code uint8

// absent is the code of a slot with no score.
const absent code = 0

// scale maps the scores that can follow a root, -best to best, to the codes
// from 1 up. The largest board has 120 cells, so a code fits in 7 bits.
type scale struct{ best position.Score }

func scaleBelow(root position.Position) scale {
	return scale{root.Size().WinScore(root.Discs() + 1)}
}

func (s scale) bits() int { return bits.Len8(uint8(s.code(s.best))) }

func (s scale) code(score position.Score) code { return code(score + s.best + 1) }

// score returns false for [absent], and for a code that stands for no score.
func (s scale) score(c code) (position.Score, bool) {
	if c == absent || c > s.code(s.best) {
		return 0, false
	}
	return position.Score(c) - s.best - 1, true
}
