package bench_test

import (
	"context"
	"fmt"
	"log"

	"github.com/c4solve/c4solve/bench"
)

// A second run of the same build passes the gate: on one thread, nodes repeat.
func Example() {
	suite, err := bench.LoadSuite("quick")
	if err != nil {
		log.Fatal(err)
	}
	suite.Cases = suite.Cases[:10]

	var reports [2]bench.Report
	for i := range reports {
		if reports[i], err = bench.Run(context.Background(), suite, bench.Config{}); err != nil {
			log.Fatal(err)
		}
	}
	changes, err := bench.Gate{Baseline: reports[:1]}.Check(reports[1])
	if err != nil {
		log.Fatal(err)
	}
	for _, change := range changes {
		fmt.Println(change.Figure, "regressed:", change.Regressed())
	}
	// Output: nodes regressed: false
}
