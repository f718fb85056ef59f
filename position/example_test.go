package position_test

import (
	"fmt"
	"log"

	"github.com/c4solve/c4solve/position"
)

func Example() {
	size, err := position.ParseSize("5x4")
	if err != nil {
		log.Fatal(err)
	}
	p, err := position.FromMoves(size, 0, 0, 1, 1, 2, 2)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p)
	for column, child := range p.Children {
		if child.Finished() {
			fmt.Println(child.Winner(), "wins in column", column)
		}
	}
	// Output:
	// .....
	// .....
	// ooo..
	// xxx..
	// Yellow wins in column 3
}
