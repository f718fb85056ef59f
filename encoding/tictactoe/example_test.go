package tictactoe_test

import (
	"fmt"
	"log"

	"github.com/c4solve/c4solve/encoding/tictactoe"
)

func Example() {
	p, err := tictactoe.FromMoves(0, 3, 1, 4, 2)
	if err != nil {
		log.Fatal(err)
	}
	record := tictactoe.Default()
	key := record.Encode(p)
	fmt.Println(p)
	fmt.Println(key, record.HasWon(key, tictactoe.X))
	// Output:
	// xxx
	// oo.
	// ...
	// 101010111100000000101 true
}
