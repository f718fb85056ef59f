package playout

import (
	"math/rand/v2"
	"testing"

	"github.com/c4solve/c4solve/position"
)

func TestBoardsFillToADraw(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	for _, name := range []string{"4x4", "7x6", "9x7", "4x16", "16x4", "16x7"} {
		size, _ := position.ParseSize(name)
		_, moves := Quiet(rng, size, size.Cells())
		p, err := position.FromMoves(size, moves...)
		if err != nil || !p.Finished() || p.Winner() != position.Nobody {
			t.Errorf("%v: error %v, board\n%v", size, err, p)
		}
	}
}
