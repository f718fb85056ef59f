package ttable_test

import (
	"fmt"
	"log"

	"github.com/c4solve/c4solve/ttable"
)

func Example() {
	table, err := ttable.New(ttable.Config{Bytes: 1 << 20, KeyBits: 49})
	if err != nil {
		log.Fatal(err)
	}
	defer table.Close() //nolint:errcheck // the program is ending

	// Two searches each prove one side of a score.
	key := ttable.Key{Lo: 12345}
	table.Put(key, ttable.Bounds{Lower: 2, Upper: ttable.MaxScore}, 100)
	table.Put(key, ttable.Bounds{Lower: -ttable.MaxScore, Upper: 5}, 100)
	fmt.Println(table.Get(key))
	fmt.Println(table.Get(ttable.Key{Lo: 54321}))
	// Output:
	// {2 5} true
	// {-63 63} false
}
