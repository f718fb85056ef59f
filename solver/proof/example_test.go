package proof_test

import (
	"bytes"
	"context"
	"fmt"
	"log"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/solver/proof"
	"github.com/c4solve/c4solve/solver/proof/checker"
)

func Example() {
	ctx := context.Background()
	s, err := solver.New(solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = s.Close() }()

	proven, err := proof.Prove(ctx, s, position.Standard(), []int{3, 3, 4, 4}, proof.Options{})
	if err != nil {
		fmt.Println(err)
		return
	}

	// Whoever gets the file needs only the checker.
	const memory = 1 << 30
	summary, err := checker.Verify(ctx, bytes.NewReader(proven.File), memory)
	fmt.Println(summary.Moves, summary.Score, err)
	// Output: [3 3 4 4] 18 <nil>
}
