// Simulate estimates how well processes would share the solve of an empty board, and
// prints the table of docs/large-boards.md.
//
//	go run ./cmd/c4solve/internal/tools/simulate -size 7x7 -processes 1,2,16,64
package main

import (
	"flag"
	"fmt"
	"log"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/solver/checkpoint/checkpointtest"
)

func main() {
	sizeText := flag.String("size", "7x7", "the board")
	countsText := flag.String("processes", "1,2,16,64", "the numbers of processes to compare with a plain solve")
	perNode := flag.Duration("node-time", 250*time.Nanosecond, "the simulated time that a node takes")
	mebibytes := flag.Int64("mib", 32, "the table of each process, in MiB")
	flag.Parse()

	size, err := position.ParseSize(*sizeText)
	if err != nil {
		log.Fatal(err)
	}
	counts, err := parseCounts(*countsText)
	if err != nil {
		log.Fatal(err)
	}
	options := solver.Options{Size: size, Memory: *mebibytes << 20, Threads: 1}
	sim := checkpointtest.Simulation{Root: position.New(size), PerNode: *perNode, NewSolver: solversWith(options)}

	// Go lends its simulated clock only to a test, so the work runs as one.
	work := testing.InternalTest{Name: "Simulate", F: func(t *testing.T) { t.Helper(); printTable(t, sim, counts) }}
	matchAll := func(_, _ string) (bool, error) { return true, nil }
	testing.Main(matchAll, []testing.InternalTest{work}, nil, nil)
}

func parseCounts(text string) (counts []int, err error) {
	for word := range strings.SplitSeq(text, ",") {
		count, err := strconv.Atoi(word)
		if err != nil || count < 1 {
			return nil, fmt.Errorf("-processes takes numbers from 1 up, not %q", word)
		}
		counts = append(counts, count)
	}
	return counts, nil
}

func solversWith(options solver.Options) func(*testing.T) *solver.Solver {
	return func(t *testing.T) *solver.Solver {
		t.Helper()
		s, err := solver.New(options)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = s.Close() }) // It holds only memory.
		return s
	}
}

// printTable fails if any process disagrees with a plain solve.
func printTable(t *testing.T, sim checkpointtest.Simulation, counts []int) {
	t.Helper()
	run := func(processes int) checkpointtest.Outcome {
		return sim.Run(t, t.TempDir(), solver.Query{}, slices.Repeat([]time.Duration{checkpointtest.Forever}, processes)...)
	}
	alone := sim.Plain(t, solver.Query{})
	printRow := func(outcome checkpointtest.Outcome) {
		fmt.Printf("| %d | %s | %.2f |\n", len(outcome.Bounds), humanize.Comma(int64(outcome.Nodes)), alone.Took.Seconds()/outcome.Took.Seconds())
	}
	fmt.Println("| simulated processes | nodes in all | simulated speed |\n|--:|--:|--:|")
	fmt.Printf("| 1, with no checkpoint | %s | 1 |\n", humanize.Comma(int64(alone.Nodes)))
	for _, processes := range counts {
		shared := run(processes)
		if slices.ContainsFunc(shared.Bounds, func(b solver.Bounds) bool { return b != alone.Bounds[0] }) {
			t.Fatalf("%d processes got %v, and a plain solve %v", processes, shared.Bounds, alone.Bounds[0])
		}
		printRow(shared)
	}
}
