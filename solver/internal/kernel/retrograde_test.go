package kernel

import (
	"flag"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver/internal/frame"
)

var wholeBoards = flag.String("boards", "4x4", "sizes on which to check the bounds and keys in every position, of those in reachable")

// reachable is Markus Böck's count of each board's positions.
var reachable = map[string]int{"4x4": 161_029, "5x4": 3_945_711, "4x5": 1_706_255, "4x6": 15_835_683, "5x5": 69_763_700}

// retrograde scores every position that play reaches, from the ends of the games
// back to the start. It prunes nothing and shares no code with the search.
type retrograde struct {
	// scores has a byte for each way to fill the columns: 0, or the score plus offset.
	scores []int8
	visit  func(position.Position, position.Score)
}

const offset = 64

// placeOf returns the index of a position's score. Each column is a field: its discs under a marker bit.
func placeOf(p position.Position) (place int) {
	size, board := p.Size(), p.Board()
	for column := range size.Width() {
		shift := column * size.Stride()
		occupied := (board.Yellow.Lo | board.Red.Lo) >> shift & (1<<size.Height() - 1)
		place = place<<(size.Height()+1) | int(occupied+1+board.Red.Lo>>shift&occupied)
	}
	return place
}

func (r *retrograde) score(p position.Position) position.Score {
	place := placeOf(p)
	if known := r.scores[place]; known != 0 {
		return position.Score(known - offset)
	}
	best, finished := p.FinalScore()
	if !finished {
		best = -offset
		for _, child := range p.Children {
			best = max(best, -r.score(child))
		}
	}
	r.scores[place] = int8(best + offset)
	r.visit(p, best)
	return best
}

func TestEachRuleIsSoundInEveryPosition(t *testing.T) {
	for text := range strings.FieldsSeq(*wholeBoards) {
		t.Run(text, func(t *testing.T) {
			size, err := position.ParseSize(text)
			if err != nil || reachable[text] == 0 {
				t.Fatalf("the count of positions of %s is not known", text)
			}
			positions, fired := checkWholeBoard(t, size)
			if positions != reachable[text] {
				t.Errorf("%d positions, want %d", positions, reachable[text])
			}
			for _, rule := range slices.Sorted(maps.Keys(fired)) {
				t.Logf("%s: %d", rule, fired[rule])
				// 4x4 has no room for a third threat above two.
				if fired[rule] == 0 && (text != "4x4" || rule != aboveStacked) {
					t.Errorf("%s: never", rule)
				}
			}
		})
	}
}

// checkWholeBoard returns how many positions there are, and how often each bound
// and each rule of the keys made a difference.
func checkWholeBoard(t *testing.T, size position.Size) (positions int, fired map[string]int) {
	t.Helper()
	g, nodes := frame.NewGeometry(size, true), new(frame.Nodes)
	keys, proofs := newKeyCheck(g), make([]int, len(rules))
	r := retrograde{scores: make([]int8, 1<<(size.Cells()+size.Width()))}
	r.visit = func(p position.Position, score position.Score) {
		positions++
		if p.Finished() {
			return
		}
		// No rule is asked about a mover who wins at once, or whose move is forced.
		root := frame.NewRoot(g, p)
		if !root.Wins.IsZero() || root.Moves.OnesCount() == 1 {
			return
		}
		nodes.SetRoot(&root, 0)
		for i, rule := range rules {
			proofs[i] += rule.check(t, g, p, score, nodes, 0)
		}
		if !root.Moves.IsZero() {
			keys.check(t, p, r.score, nodes, 0)
		}
	}
	if score := r.score(position.New(size)); score != 0 {
		t.Errorf("the score is %d, want a draw", score)
	}
	fired = map[string]int{}
	for i, rule := range rules {
		fired[rule.name] = proofs[i]
	}
	for _, rule := range keyRules {
		fired[rule] = keys.fired[rule]
	}
	return positions, fired
}
