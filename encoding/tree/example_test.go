package tree_test

import (
	"context"
	"fmt"
	"log"

	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/encoding/tree"
	"github.com/c4solve/c4solve/position"
)

func ExampleBuild() {
	size, err := position.NewSize(4, 4)
	if err != nil {
		log.Fatal(err)
	}
	codec, err := encoding.Default().Bind(size)
	if err != nil {
		log.Fatal(err)
	}
	built, err := tree.Build(context.Background(), codec, tree.Options{Depth: 4, Memory: 1 << 20})
	if err != nil {
		log.Fatal(err)
	}
	root, err := built.Node(position.New(size))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(built.Summary().Positions, "positions under", root.Key)
	for _, child := range root.Children {
		fmt.Println(child.Column, child.Key)
	}
	// Output:
	// 233 positions under 00001000010000100001
	// 0 00010000010000100001
	// 1 00001000100000100001
	// 2 00001000010001000001
	// 3 00001000010000100010
}

func ExampleCount() {
	err := tree.Count(context.Background(), position.Standard(), 3, 1<<20, func(ply tree.Ply) error {
		fmt.Println(ply.Discs, ply.Positions)
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// 0 1
	// 1 7
	// 2 49
	// 3 238
}
