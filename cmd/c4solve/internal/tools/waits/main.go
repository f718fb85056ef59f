// Waits measures how long analyze keeps a player waiting, by the number of discs.
//
// It plays seeded games in which each move is a random one of those that keep the
// game close, and runs the program anew, on one thread, for every position.
package main

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strconv"
	"time"

	"github.com/dustin/go-humanize"
)

const (
	// closeScore is the most that a move may put either player ahead.
	closeScore = 3
	// fullDiscs is where the built-in book stops holding every move's score.
	fullDiscs = 8
)

// analysis is the part of the program's answer that is used here, and the time that it took.
type analysis struct {
	Scores []*int
	Nodes  int64
	wait   time.Duration
}

func main() {
	program := flag.String("program", "bin/c4solve", "the c4solve to run")
	games := flag.Int("games", 300, "how many games to play")
	lastDiscs := flag.Int("discs", 18, "the most discs in a position")
	seed := flag.Uint64("seed", 1, "picks the moves")
	flag.Parse()

	byDiscs, rng := make([][]analysis, max(*lastDiscs, fullDiscs)+1), rand.New(rand.NewPCG(*seed, 0))
	for range *games {
		if err := playGame(*program, rng, byDiscs); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println("| discs | median, ms | 99th percentile | worst | mean, nodes | 99th percentile | worst |")
	fmt.Println("|--:|--:|--:|--:|--:|--:|--:|")
	printRow(fmt.Sprintf("0 to %d", fullDiscs-1), slices.Concat(byDiscs[:fullDiscs]...))
	for discs := fullDiscs; discs < len(byDiscs); discs++ {
		printRow(strconv.Itoa(discs), byDiscs[discs])
	}
}

// playGame adds an analysis to each element of byDiscs. A close position always has a close move.
func playGame(program string, rng *rand.Rand, byDiscs [][]analysis) error {
	moves := ""
	for discs := range byDiscs {
		a, err := analyze(program, moves)
		if err != nil {
			return fmt.Errorf("analyzing %q: %w", moves, err)
		}
		byDiscs[discs] = append(byDiscs[discs], a)
		for _, column := range rng.Perm(len(a.Scores)) {
			if score := a.Scores[column]; score != nil && max(*score, -*score) <= closeScore {
				moves += strconv.Itoa(column + 1)
				break
			}
		}
	}
	return nil
}

func analyze(program, moves string) (a analysis, err error) {
	started := time.Now()
	output, err := exec.Command(program, "analyze", "--threads", "1", "--format", "json", cmp.Or(moves, "start")).Output()
	if a.wait = time.Since(started); err != nil {
		return a, err
	}
	err = json.Unmarshal(output, &a)
	return a, err
}

func printRow(label string, analyses []analysis) {
	count := len(analyses)
	if count == 0 {
		return
	}
	var waits []float64
	var nodes []int64
	var sum int64
	for _, a := range analyses {
		waits, nodes, sum = append(waits, a.wait.Seconds()*1000), append(nodes, a.Nodes), sum+a.Nodes
	}
	slices.Sort(waits)
	slices.Sort(nodes)
	percentile, worst := (count*99+99)/100-1, count-1
	fmt.Printf("| %s | %.0f | %.0f | %.0f | %s | %s | %s |\n", label, waits[count/2], waits[percentile], waits[worst],
		humanize.Comma(sum/int64(count)), humanize.Comma(nodes[percentile]), humanize.Comma(nodes[worst]))
}
