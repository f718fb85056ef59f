package book_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/solver/book"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Build a small book, then let a solver answer from it.
func Example() {
	folder, err := os.MkdirTemp("", "book")
	check(err)
	defer func() { check(os.RemoveAll(folder)) }()
	path := filepath.Join(folder, "4x4.book")
	size, err := position.NewSize(4, 4)
	check(err)

	builder, err := solver.New(solver.Options{Size: size, Memory: solver.MinMemory})
	check(err)
	_, err = book.Build(context.Background(), builder, book.Plan{Root: position.New(size), Depth: 2}, path, nil)
	check(err)
	check(builder.Close())

	openings, err := book.Open(path)
	check(err)
	s, err := solver.New(solver.Options{Size: openings.Size(), Book: openings})
	check(err)
	result, err := s.Solve(context.Background(), position.New(size), solver.Query{})
	check(err)
	check(s.Close())
	fmt.Printf("a %v, after searching %d nodes\n", result.Lower.Outcome(), result.Nodes)
	// Output: a draw, after searching 0 nodes
}
