package encoding_test

import (
	"fmt"
	"log"

	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/position"
)

func Example() {
	prefix, err := encoding.Lookup("prefix")
	if err != nil {
		log.Fatal(err)
	}
	codec, err := prefix.Bind(position.Standard())
	if err != nil {
		log.Fatal(err)
	}
	key, err := codec.EncodeGame([]int{3, 3, 4, 2})
	if err != nil {
		log.Fatal(err)
	}
	p, err := codec.Decode(key)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(key, "is", key.Len(), "bits of at most", codec.MaxBits())
	fmt.Println(p)
	// Output:
	// 001110100000011 is 15 bits of at most 84
	// .......
	// .......
	// .......
	// .......
	// ...o...
	// ..oxx..
}
