package solver_test

import (
	"context"
	"fmt"
	"log"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
)

func Example() {
	s, err := solver.New(solver.Options{Memory: 16 << 20})
	if err != nil {
		log.Fatal(err)
	}
	defer s.Close() //nolint:errcheck // the program is ending

	// Two discs side by side, with room at both ends, win by force.
	p, _ := position.FromMoves(position.Standard(), 3, 3, 2, 2)
	result, err := s.Solve(context.Background(), p, solver.Query{})
	if err != nil {
		fmt.Println("stopped with the bounds", result.Bounds)
		return
	}
	score, _ := result.Score()
	fmt.Println("score", score, "is a", score.Outcome(), "on move", p.LastMove(score))
	// Output: score 18 is a win on move 7
}

func ExampleSolver_Analyze() {
	size, _ := position.NewSize(5, 4)
	s, err := solver.New(solver.Options{Size: size, Memory: solver.MinMemory})
	if err != nil {
		log.Fatal(err)
	}
	defer s.Close() //nolint:errcheck // the program is ending

	analysis, _ := s.Analyze(context.Background(), position.New(size), solver.Query{Weak: true})
	for column, move := range analysis.Columns {
		fmt.Println(column, move.Lower.Outcome())
	}
	fmt.Println("best:", analysis.Best)
	// Output:
	// 0 loss
	// 1 draw
	// 2 draw
	// 3 draw
	// 4 loss
	// best: [1 2 3]
}
