package kernel

import (
	"flag"
	"math/bits"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/playout"
	"github.com/c4solve/c4solve/solver/internal/frame"
)

// expansion is all that a search may use of a call to Expand.
type expansion struct {
	winner int // 32 if no lane wins
	open   [frame.Lanes]openChild
}

type openChild struct {
	boards                 [7]uint128.Uint128
	empties, target, order int64
	cell                   uint64
	features               [frame.FeatureCount]uint8
}

func expand(k *Kernel, parent *frame.Nodes, keys frame.KeyKind) (e expansion) {
	n := new(frame.Nodes)
	wins, open := k.Expand(parent, 0, n, &frame.Lookup{Keys: keys})
	e.winner = bits.TrailingZeros32(wins)
	if wins != 0 || open == 0 {
		return e
	}
	features := k.Describe(parent, 0, n, open)
	k.Weigh(testNetwork(), features, n, open)
	for ; open != 0; open &= open - 1 {
		i := frame.Lowest(open)
		e.open[i] = openChild{
			boards:  [...]uint128.Uint128{n.Mover.At(i), n.Waiter.At(i), n.MoverThreats.At(i), n.WaiterThreats.At(i), n.Moves.At(i), n.Key.At(i), n.WaiterKey.At(i)},
			empties: n.Empties[i], target: n.Target[i], order: n.Order[i], cell: n.Cell[i],
		}
		for feature := range uint(frame.FeatureCount) {
			e.open[i].features[feature] = features.At(i, feature)
		}
	}
	return e
}

var emulatedGames = flag.Int("emulated", 0, "games on each size in which to check the interpreted AVX-512 kernel, beside the usual few")

func TestKernelsAgreeOnEverySize(t *testing.T) {
	vectorKernels := Names()[:len(Names())-1]
	if len(vectorKernels) == 0 {
		t.Skip("only the portable kernel runs here")
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for size := range position.Sizes() {
		for _, name := range vectorKernels {
			compareInAGame(t, rng, name, newKernel(t, name, frame.NewGeometry(size, true)))
		}
	}
}

func TestTheInterpretedAVX512KernelAgrees(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("the kernel's offsets are those of amd64")
	}
	avx512, rng := readProgram(t, "avx512_amd64.s"), rand.New(rand.NewPCG(7, 8))
	for size := range position.Sizes() {
		games := *emulatedGames
		if slices.Contains([]string{"7x6", "9x5", "5x13", "14x5"}, size.String()) {
			games++
		}
		for range games {
			compareInAGame(t, rng, "avx512", avx512.kernel(frame.NewGeometry(size, true)))
		}
	}
}

// compareInAGame holds a kernel to the portable one at each move of a random game.
func compareInAGame(t *testing.T, rng *rand.Rand, name string, k *Kernel) {
	t.Helper()
	size, portable := k.geometry.Size(), newKernel(t, "portable", k.geometry)
	_, moves := playout.Quiet(rng, size, size.Cells()*5/6)
	for discs := range moves {
		p, _ := position.FromMoves(size, moves[:discs]...)
		for _, target := range []int{0, 1, rng.IntN(size.Cells()-discs) - (size.Cells()-discs)/2} {
			parent, ok := asNode(k.geometry, p, position.Score(target))
			if !ok {
				continue
			}
			keys := frame.KeyKind(rng.IntN(3))
			if got, want := expand(k, parent, keys), expand(portable, parent, keys); got != want {
				t.Fatalf("%s differs at target %d, keys %d\n%v\n%+v\n%+v", name, target, keys, p, got, want)
			}
		}
	}
}

// The children must answer the parent's question as minimax does, on the two
// targets that are hardest to tell apart.
func TestExpandDecidesAsMinimaxDoes(t *testing.T) {
	for _, s := range samples() {
		k := newKernel(t, "", s.geometry)
		for _, p := range s.positions[:min(len(s.positions), 20_000)] {
			for _, target := range []position.Score{s.oracle[p], s.oracle[p] + 1} {
				parent, ok := asNode(s.geometry, p, target)
				if !ok {
					continue
				}
				column, found := s.winningColumn(t, k, parent)
				if child, _ := p.Play(column); found != (s.oracle[p] >= target) || found && -s.oracle.Score(child) < target {
					t.Fatalf("target %d: found %v in column %d, but the score is %d\n%v", target, found, column, s.oracle[p], p)
				}
			}
		}
	}
}

// winningColumn expands a node, and leaves its open children to minimax.
func (s sample) winningColumn(t *testing.T, k *Kernel, parent *frame.Nodes) (int, bool) {
	t.Helper()
	children := new(frame.Nodes)
	wins, open := k.Expand(parent, 0, children, &frame.Lookup{Keys: frame.LiveKeys})
	for ; wins == 0 && open != 0; open &= open - 1 {
		lane := uint(bits.TrailingZeros32(open))
		reaches := int64(s.oracle.Score(positionAt(t, s.geometry, children, lane))) >= children.Target[lane]
		if sameMover := (parent.Empties[0]-children.Empties[lane])%2 == 0; reaches == sameMover {
			wins = 1 << lane
		}
	}
	if wins == 0 {
		return 0, false
	}
	return k.Column(parent.Moves.At(0), uint(bits.TrailingZeros32(wins))), true
}

func TestAnUnknownKernelIsRefusedWithTheChoices(t *testing.T) {
	if _, err := New("abacus", frame.NewGeometry(position.Standard(), true)); err == nil || !strings.Contains(err.Error(), "portable") {
		t.Errorf("got %v", err)
	}
}
