package bitpack_test

import (
	"fmt"
	"log"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/encoding/bitpack"
	"github.com/c4solve/c4solve/encoding/tictactoe"
	"github.com/c4solve/c4solve/internal/uint128"
)

func Example() {
	for _, e := range tictactoe.All()[:2] {
		packer, err := bitpack.New(e.Bits())
		if err != nil {
			log.Fatal(err)
		}
		for _, p := range tictactoe.Positions()[:84] {
			if err := packer.Append(e.Encode(p)); err != nil {
				log.Fatal(err)
			}
		}
		fmt.Printf("%s: %d a word, %d words, %.1f gas a record\n", e.Name(), packer.PerWord(), len(packer.Words()),
			float64(packer.Cost(bitpack.EVMGas()))/float64(packer.Len()))
	}
	// Output:
	// record: 12 a word, 7 words, 6250.0 gas a record
	// planes: 14 a word, 6 words, 6071.4 gas a record
}

func TestEveryWidthPacksAndReadsBack(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for width := 1; width <= encoding.MaxKeyBits; width++ {
		packer, _ := bitpack.New(width)
		keys, firstWord := make([]encoding.Key, 2*packer.PerWord()+1), ""
		for i := range keys {
			number := uint128.Uint128{Lo: rng.Uint64(), Hi: rng.Uint64()}.And(uint128.Ones(width))
			keys[i], _ = encoding.NewKey(number.Hi, number.Lo, width)
			if err := packer.Append(keys[i]); err != nil {
				t.Fatal(err)
			}
			if (i+1)*width <= bitpack.WordBits {
				firstWord = keys[i].String() + firstWord
			}
		}
		for i, want := range keys {
			if got, err := packer.At(i); got != want {
				t.Fatalf("width %d: record %d is %v (%v), want %v", width, i, got, err, want)
			}
		}
		words := packer.Words()
		want, _ := new(big.Int).SetString(firstWord, 2)
		got := fmt.Sprintf("%016x%016x%016x%016x", words[0][3], words[0][2], words[0][1], words[0][0])
		if len(words) != 3 || got != fmt.Sprintf("%064x", want) {
			t.Fatalf("width %d: the first of %d words is %s, want %x", width, len(words), got, want)
		}
		if packer.FitsBesideAddress() != (width <= 96) {
			t.Errorf("width %d: FitsBesideAddress is wrong", width)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, width := range []int{0, 129} {
		if _, err := bitpack.New(width); err == nil {
			t.Errorf("width %d was accepted", width)
		}
	}
	packer, _ := bitpack.New(3)
	long, _ := encoding.ParseKey("0000")
	if err := packer.Append(long); err == nil {
		t.Error("a long key was accepted")
	}
	if _, err := packer.At(0); err == nil {
		t.Error("an empty packer gave a record")
	}
}
