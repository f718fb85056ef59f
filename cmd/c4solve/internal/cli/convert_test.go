package cli

import (
	"math/rand/v2"
	"testing"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/position/playout"
)

func TestTheDrawingReadsBack(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for size := range position.Sizes() {
		for _, symbols := range [][2]notation.Symbol{{}, {'1', '2'}, {'R', 'Y'}, {'🔵', 'R'}} {
			options := notation.Options{Size: size, ZeroBased: rng.IntN(2) == 0}
			if symbols[0] == 'R' {
				options.First = "red"
			}
			p, _ := playout.Random(rng, size, rng.IntN(2*size.Cells()))
			drawing := render.View{Notation: options, Symbols: symbols}.Board(p)
			if rec, err := notation.Parse(drawing, options); err != nil || rec.Position != p {
				t.Fatalf("%v:\n%s\nreads back as\n%v\nerror: %v", size, drawing, rec.Position, err)
			}
		}
	}
}
