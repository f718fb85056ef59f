package dense_test

import (
	"fmt"
	"log"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/c4solve/c4solve/encoding/dense"
)

// squarePairs is the span of a chess butterfly index: from x 64 + to.
const squarePairs = 64 * 64

// chessMoves returns the pairs of squares that a queen or a knight can move between.
func chessMoves() (moves []int) {
	for pair := range squarePairs {
		from, to := pair/64, pair%64
		files, ranks := max(from%8-to%8, to%8-from%8), max(from/8-to/8, to/8-from/8)
		if queen, knight := files == 0 || ranks == 0 || files == ranks, files*ranks == 2; from != to && (queen || knight) {
			moves = append(moves, pair)
		}
	}
	return moves
}

// A chess engine's history tables need a place only for the pairs of squares
// that can be a move.
func Example_butterfly() {
	index, err := dense.New[uint16](squarePairs, chessMoves())
	if err != nil {
		log.Fatal(err)
	}
	const g1f3, a1b4 = 6*64 + 21, 0*64 + 25
	history := make([]int32, index.Len())
	history[index.Slot(g1f3)]++
	fmt.Println(index.Len(), "moves;", "g1-f3:", index.Contains(g1f3), "a1-b4:", index.Contains(a1b4))

	for _, use := range []struct{ tables, entryBytes int }{{1, 4}, {1, 8}, {64, 4}} {
		sparse := use.tables * use.entryBytes * squarePairs
		packed := use.tables*use.entryBytes*index.Len() + index.VectorBytes()
		fmt.Printf("%d x %d-bit entries: %.2f%% saved\n", use.tables, 8*use.entryBytes, 100-100*float64(packed)/float64(sparse))
	}
	// Output:
	// 1792 moves; g1-f3: true a1-b4: false
	// 1 x 32-bit entries: 6.25% saved
	// 1 x 64-bit entries: 31.25% saved
	// 64 x 32-bit entries: 55.47% saved
}

func TestSlotsFollowTheOrderGiven(t *testing.T) {
	members := rand.New(rand.NewPCG(1, 2)).Perm(1000)
	index, err := dense.New[uint8](1000, members[:255])
	if err != nil {
		t.Fatal(err)
	}
	for i, sparse := range members {
		switch {
		case index.Contains(sparse) != (i < 255):
			t.Errorf("Contains(%d) is wrong", sparse)
		case i < 255 && (index.Slot(sparse) != i || index.Member(i) != sparse):
			t.Errorf("member %d has slot %d, want %d", sparse, index.Slot(sparse), i)
		case i >= 255 && index.Slot(sparse) < index.Len():
			t.Errorf("gap %d has slot %d", sparse, index.Slot(sparse))
		}
	}
	if index.Contains(-1) || index.Contains(1000) {
		t.Error("it contains a value outside the span")
	}
}

func TestBadMembers(t *testing.T) {
	tooMany := rand.New(rand.NewPCG(1, 2)).Perm(256)
	for _, members := range [][]int{{-1}, {256}, {3, 4, 3}, tooMany} {
		if _, err := dense.New[uint8](256, members); err == nil {
			t.Errorf("%v was accepted", members)
		}
	}
	if _, err := dense.New[uint8](-1, nil); err == nil {
		t.Error("a negative span was accepted")
	}
}

// BenchmarkButterfly asks whether the extra load pays. An operation reads the
// entry of a random move in a random table. The reads are independent of each
// other, as when an engine scores a list of moves.
func BenchmarkButterfly(b *testing.B) {
	moves := chessMoves()
	index, _ := dense.New[uint16](squarePairs, moves)
	rng := rand.New(rand.NewPCG(1, 2))
	asked := make([]uint16, 1<<12)
	for i := range asked {
		asked[i] = uint16(moves[rng.IntN(len(moves))])
	}

	for _, tables := range []int{1, 4, 64, 4096} {
		// Zeros would leave the pages unmapped.
		sparse, packed := slices.Repeat([]int32{1}, tables*squarePairs), slices.Repeat([]int32{1}, tables*index.Len())
		table := func(i int) int { return int(uint64(i)*0x9E3779B97F4A7C15>>40) & (tables - 1) }
		run := func(name string, sum func(reads int) int) {
			b.Run(fmt.Sprintf("tables=%d/index=%s", tables, name), func(b *testing.B) {
				if got := sum(b.N); got != b.N {
					b.Fatalf("%d reads sum to %d", b.N, got)
				}
			})
		}
		run("sparse", func(reads int) (sum int) {
			for i := range reads {
				sum += int(sparse[table(i)*squarePairs+int(asked[i&(len(asked)-1)])])
			}
			return sum
		})
		run("dense", func(reads int) (sum int) {
			for i := range reads {
				sum += int(packed[table(i)*index.Len()+index.Slot(int(asked[i&(len(asked)-1)]))])
			}
			return sum
		})
	}
}
