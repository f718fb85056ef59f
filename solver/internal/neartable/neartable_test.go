package neartable

import (
	"math/rand/v2"
	"testing"

	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver/internal/frame"
)

func newTable(t *testing.T, text string) *Table {
	t.Helper()
	size, err := position.ParseSize(text)
	if err != nil {
		t.Fatal(err)
	}
	return New(frame.NewGeometry(size, true), MinBytes)
}

// lookUp asks about lane 0 as if its mover were the parent's.
func lookUp(table *Table, nodes *frame.Nodes) (reaches, known bool) {
	wins, open, _, _ := table.Probe(nodes, 1, nodes.Target[0])
	return wins != 0, open == 0
}

func TestAResultAnswersTheTargetsThatItImplies(t *testing.T) {
	table, nodes := newTable(t, "7x6"), new(frame.Nodes)
	nodes.WaiterKey.Lo[0] = 1
	for settled := int64(-60); settled <= 61; settled++ {
		for _, reached := range []bool{false, true} {
			nodes.Target[0] = settled
			table.Put(nodes, 0, reached)
			for target := int64(-60); target <= 61; target++ {
				nodes.Target[0] = target
				implied := reached && target <= settled || !reached && target >= settled
				if reaches, known := lookUp(table, nodes); known != implied || known && reaches != reached {
					t.Fatalf("after %v at %d, target %d gives %v, known %v", reached, settled, target, reaches, known)
				}
			}
		}
	}
}

// The smallest table has so few slots that many of the near misses share one.
func TestAKeyThatDiffersInAnyBitMisses(t *testing.T) {
	for text, bits := range map[string]int{"8x7": 64, "16x7": 128} {
		table, nodes, rng := newTable(t, text), new(frame.Nodes), rand.New(rand.NewPCG(1, 2))
		random := func() uint128.Uint128 {
			return uint128.Uint128{Lo: rng.Uint64() | 1, Hi: rng.Uint64()}.And(uint128.Ones(bits))
		}
		for range 200 {
			table.Clear()
			nodes.Key.Set(0, random())
			nodes.WaiterKey.Set(0, random())
			table.Put(nodes, 0, true)
			if _, known := lookUp(table, nodes); !known || table.Used() != 1 {
				t.Fatalf("%s: the only entry is lost, or counted as %d", text, table.Used())
			}
			for _, boards := range []*frame.Boards{&nodes.Key, &nodes.WaiterKey} {
				key := boards.At(0)
				for range 500 {
					boards.Set(0, key.Xor(uint128.Bit(rng.IntN(bits)).Or(uint128.Bit(rng.IntN(bits)))))
					if _, known := lookUp(table, nodes); known {
						t.Fatalf("%s: %x was taken for %x", text, boards.At(0), key)
					}
				}
				boards.Set(0, key)
			}
		}
	}
}
