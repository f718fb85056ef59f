package guide

import (
	"encoding/binary"
	"math/rand/v2"
	"testing"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/playout"
	"github.com/c4solve/c4solve/solver/internal/frame"
)

func TestTheLearnedWeightsFillTheirFile(t *testing.T) {
	if want := binary.Size(new(Weights)); len(weightsFile) != want {
		t.Errorf("the file has %d bytes, want %d", len(weightsFile), want)
	}
}

func TestVectorsComputeAsPlainNumbersDo(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	random := func() (numbers [Channels]int8) {
		for i := range numbers {
			numbers[i] = int8(rng.Uint32())
		}
		return numbers
	}
	for range 200 {
		inputs, out := random(), random()
		var rows [Channels]vector
		var sums [Channels]int64
		for i, input := range inputs {
			row := random()
			rows[i] = vectorOf(&row)
			for j, weight := range row {
				sums[j] += int64(weight) * max((int64(input)+4)>>3, 0)
			}
		}
		var want int64
		for j, sum := range sums {
			want += int64(out[j]) * max((sum+32)>>6, 0)
		}
		if got := (vector{}).plusProduct(vectorOf(&inputs).rectified(3), rows[:]).rectified(6).dot(vectorOf(&out)); got != want {
			t.Fatalf("got %d, want %d", got, want)
		}
	}
}

func logits(p position.Position, target position.Score) []int64 {
	geometry, nodes, g := frame.NewGeometry(p.Size(), true), new(frame.Nodes), new(Guide)
	root := frame.NewRoot(geometry, p)
	nodes.SetRoot(&root, target)
	node := nodes.At(0)
	g.Look(Learned(), geometry, &node)
	all := make([]int64, p.Size().Width())
	for column := range all {
		all[column] = g.Logit(column, new(frame.Features), 0)
	}
	return all
}

// Mirror images share an entry in the table, so it pays to choose alike in them.
func TestMirrorImagesAreRatedAlikeOnEverySize(t *testing.T) {
	rng, differing := rand.New(rand.NewPCG(3, 4)), 0
	for size := range position.Sizes() {
		for _, discs := range []int{0, size.Cells() / 4, size.Cells() / 2} {
			p, _ := playout.Quiet(rng, size, discs)
			target := position.Score(rng.IntN(2))
			plain, mirrored := logits(p, target), logits(p.Mirror(), target)
			for column, logit := range plain {
				if logit != mirrored[len(plain)-1-column] {
					t.Fatalf("%v, and %v in the mirror image of\n%v", plain, mirrored, p)
				}
				if logit != plain[0] {
					differing++
				}
			}
		}
	}
	if differing == 0 {
		t.Error("every move was rated alike")
	}
}
