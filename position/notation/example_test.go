package notation_test

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/c4solve/c4solve/position/notation"
)

func ExampleParse() {
	record, err := notation.Parse("d1 d2 c1 e1 b1", notation.Options{})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(notation.FormatGrid(record.Position))
	// Output:
	// .......
	// .......
	// .......
	// .......
	// ...o...
	// .xxxo..
}

func ExampleReader() {
	var options notation.Options
	reader := notation.NewReader(strings.NewReader("moves,score\nddee,18\n4444444,0\nstart,1\n"), options)
	for {
		record, err := reader.Read()
		if _, bad := errors.AsType[*notation.ParseError](err); bad {
			fmt.Println(err)
			continue
		}
		if err != nil {
			if !errors.Is(err, io.EOF) {
				fmt.Println("cannot read on:", err)
			}
			return
		}
		fmt.Println(options.FormatMoves(record.Moves), *record.Score)
	}
	// Output:
	// 4455 18
	// line 3: move 7: column 4 is full
	// start 1
}
