package checker

import (
	"errors"
	"flag"
	"math/rand/v2"
	"strings"
	"testing"

	game "github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/minimax"
	"github.com/c4solve/c4solve/position/playout"
)

var wholeBoards = flag.String("boards", "4x4", "the boards on which the rules are tried in every position")

func TestRulesInEveryPosition(t *testing.T) {
	for name := range strings.FieldsSeq(*wholeBoards) {
		size, err := game.ParseSize(name)
		if err != nil {
			t.Fatal(err)
		}
		tight := checkRulesBelow(t, game.New(size))
		t.Logf("%v: the pairing rule gave the exact score %v times, by outcome", size, tight)
		if len(tight) != 3 {
			t.Errorf("%v: the pairing rule was not met in wins, draws and losses alike", size)
		}
	}
}

// Small boards have no tall empty columns under a stack of discs, and no second word of bits.
func TestRulesLateInGames(t *testing.T) {
	rng, tight := rand.New(rand.NewPCG(1, 1)), 0
	for size := range game.Sizes() {
		root, _ := playout.Quiet(rng, size, size.Cells()-11)
		tight += len(checkRulesBelow(t, root))
	}
	if tight < 100 {
		t.Errorf("the pairing rule was met only %d times", tight)
	}
}

// checkRulesBelow holds the rules to minimax in every position that can follow the root,
// and with every pairing. It counts the pairings that prove the exact score.
func checkRulesBelow(t *testing.T, root game.Position) map[game.Outcome]int {
	t.Helper()
	b, oracle, tight := newBoard(root.Size().Width(), root.Size().Height()), minimax.Oracle{}, map[game.Outcome]int{}
	oracle.Score(root)
	rng := rand.New(rand.NewPCG(2, 2))
	for at, score := range oracle {
		p, waiters := convert(b, at), -int(score)
		if lower, upper := countRule(&p); int(score) < lower || int(score) > upper {
			t.Fatalf("the count rule gives %d..%d, but the score is %d:\n%v", lower, upper, score, at)
		}
		try := func(upper cells) {
			if b.pairingRule(&p, upper, waiters+1) {
				t.Fatalf("the pairing %x gives the waiter more than the true %d:\n%v", upper, waiters, at)
			}
			if b.pairingRule(&p, upper, waiters) {
				tight[score.Outcome()]++
			}
		}
		eachPairing(cells{}, p.empty.without(p.playable), try)
		try(cells{rng.Uint64(), rng.Uint64()}.and(p.empty))
		try(cells{rng.Uint64(), rng.Uint64()})
	}
	return tight
}

// eachPairing adds to upper every set of the open cells in which no two touch.
func eachPairing(upper, open cells, try func(cells)) {
	if !open.any() {
		try(upper)
		return
	}
	lowest := open.without(open.minus(cell(0)))
	eachPairing(upper, open.without(lowest), try)
	eachPairing(upper.or(lowest), open.without(lowest.or(lowest.up(1))), try)
}

func convert(b *board, at game.Position) position {
	discs := map[game.Player]cells{}
	for column := range b.width {
		for row := range at.ColumnHeight(column) {
			owner := at.At(column, row)
			discs[owner] = discs[owner].or(cell(column*(b.height+1) + row))
		}
	}
	return b.position(discs[at.ToMove()], discs[at.ToMove().Opponent()])
}

func TestGameAgreesWithPackagePosition(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for size := range game.Sizes() {
		b, keys := newBoard(size.Width(), size.Height()), map[Key]game.Position{}
		for range 10 {
			_, moves := playout.Random(rng, size, size.Cells())
			at, p := game.New(size), b.position(cells{}, cells{})
			for _, column := range moves {
				before, move := p, p.playable.and(b.columns[column])
				b.play(&p, &before, move)
				at, _ = at.Play(column)
				won := at.Winner() != game.Nobody
				other, seen := keys[b.key(&p)]
				keys[b.key(&p)] = at
				if p != convert(b, at) || b.hasFour(p.waiter) != won || before.moverThreats.and(move).any() != won ||
					b.symmetric(&p) != (at == at.Mirror()) || seen && other != at {
					t.Fatalf("%v, after %d of the moves %v", size, at.Discs(), moves)
				}
			}
		}
	}
}

// With perfect moves, a walk must pass exactly if its target is true.
func TestWalkPassesOnlyTrueTargets(t *testing.T) {
	rng, oracle := rand.New(rand.NewPCG(4, 4)), minimax.Oracle{}
	check := func(root game.Position, moves []int) {
		score := int(oracle.Score(root))
		for claimed := score - 2; claimed <= score+2; claimed++ {
			walks, err := Claim{Width: root.Size().Width(), Height: root.Size().Height(), Moves: moves, Score: claimed}.Walks()
			if err != nil {
				t.Fatal(err)
			}
			for i, isTrue := range []bool{score >= claimed, score <= claimed} {
				err := runPerfectly(walks[i], root, oracle)
				if _, failed := errors.AsType[*FalseError](err); failed == isTrue {
					t.Fatalf("%v %v scores %d, but walk %d for %d gave: %v", root.Size(), moves, score, i, claimed, err)
				}
			}
		}
	}
	for size := range game.Sizes() {
		check(playout.Quiet(rng, size, size.Cells()-10))
	}
	smallest, _ := game.NewSize(4, 4)
	for i := range 500 {
		check(playout.Random(rng, smallest, i%(smallest.Cells()+1)))
	}
}

func runPerfectly(w *Walk, root game.Position, oracle minimax.Oracle) error {
	w.Enter = func(Key) error { return nil }
	w.Choose = func(choices []Choice) (best int, _ error) {
		at := root
		for _, column := range w.Line {
			at, _ = at.Play(column)
		}
		for i, choice := range choices {
			if after, _ := at.Play(choice.Column); -oracle.Score(after) == oracle.Score(at) {
				best = i
			}
		}
		return best, nil
	}
	return w.Run()
}
