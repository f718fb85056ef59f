package keyreport

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/position/playout"
)

func TestKeyDrawingsFitTheTerminal(t *testing.T) {
	const width = 80
	rng := rand.New(rand.NewPCG(1, 2))
	for name := range strings.FieldsSeq("4x4 7x6 8x8 9x7 10x8 12x5 16x4 16x5 16x7 8x15") {
		size, _ := position.ParseSize(name)
		view := render.View{Style: render.Style{Colour: true}, Notation: notation.Options{Size: size}}
		p, moves := playout.Quiet(rng, size, 12)
		for _, e := range encoding.All() {
			codec, err := e.Bind(size)
			if err != nil {
				continue
			}
			key, _ := codec.EncodeGame(moves)
			d, err := ConnectFour(view, codec, key, p, moves).draw()
			if err != nil {
				t.Fatal(err)
			}
			text := d.text(view.Style, width)
			for line := range strings.SplitSeq(text, "\n") {
				if render.Width(line) > width {
					t.Fatalf("%s on %v is too wide:\n%s", e.Name(), size, text)
				}
			}
		}
	}
}
