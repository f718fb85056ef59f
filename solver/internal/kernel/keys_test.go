package kernel

import (
	"testing"

	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/minimax"
	"github.com/c4solve/c4solve/solver/internal/frame"
)

// keyCheck holds the keys and the pruned moves of many nodes to their true scores. It
// counts how often each rule made a difference, since a rule that never fires is not tested.
type keyCheck struct {
	geometry     *frame.Geometry
	live, folded map[[2]uint128.Uint128]keyed
	fired        map[string]int
}

// keyed is the first node that had a key.
type keyed struct {
	position position.Position
	score    position.Score
}

// The rules that a keyCheck counts.
const (
	mergedLive      = "merged by the live key"
	mergedFolded    = "merged by the folded key"
	throughThreat   = "merged although other discs make a threat"
	aboveShared     = "threat dropped above a shared one"
	aboveStacked    = "threat dropped above a stacked pair"
	prunedDeadMoves = "moves pruned among dead columns"
)

var keyRules = []string{mergedLive, mergedFolded, throughThreat, aboveShared, aboveStacked, prunedDeadMoves}

func newKeyCheck(g *frame.Geometry) *keyCheck {
	return &keyCheck{g, map[[2]uint128.Uint128]keyed{}, map[[2]uint128.Uint128]keyed{}, map[string]int{}}
}

// check takes a node whose mover has a choice of safe moves. It leaves the node as it was.
func (c *keyCheck) check(t *testing.T, p position.Position, scoreOf func(position.Position) position.Score, nodes *frame.Nodes, lane uint) { //nolint:thelper // Helper would take longer than the check
	s, node, score := portableSteps[shapeOf(c.geometry)], nodes.At(lane), scoreOf(p)
	meet := func(seen map[[2]uint128.Uint128]keyed, key [2]uint128.Uint128) (position.Position, bool) {
		first, known := seen[key]
		if !known {
			seen[key] = keyed{p, score}
		} else if first.score != score {
			t.Fatalf("scores %d and %d share a key\n%v\n\n%v", score, first.score, p, first.position)
		}
		return first.position, known && first.position != p && first.position != p.Mirror()
	}

	s.foldedKey(c.geometry, nodes, lane)
	_, merged := meet(c.folded, [2]uint128.Uint128{nodes.Key.At(lane)})
	c.count(mergedFolded, merged)
	foldedMoves := nodes.Moves.At(lane)
	nodes.Set(lane, node)

	s.liveKey(c.geometry, nodes, lane)
	other, merged := meet(c.live, [2]uint128.Uint128{nodes.Key.At(lane), nodes.WaiterKey.At(lane)})
	c.count(mergedLive, merged)
	c.count(throughThreat, merged && !c.makeThreats(node.Mover.And(moverOf(other)), node.MoverThreats.And(nodes.Key.At(lane))))
	dropped := !node.MoverThreats.AndNot(nodes.Key.At(lane)).Or(node.WaiterThreats.AndNot(nodes.WaiterKey.At(lane))).IsZero()
	shared := !node.MoverThreats.And(node.WaiterThreats).IsZero()
	c.count(aboveShared, dropped && shared)
	c.count(aboveStacked, dropped && !shared)

	moves := nodes.Moves.At(lane)
	nodes.Set(lane, node)
	if moves != foldedMoves || !moves.AndNot(node.Moves).IsZero() {
		t.Fatalf("the keys keep other moves than each other, or unsafe ones\n%v", p)
	}
	if moves != node.Moves {
		c.count(prunedDeadMoves, true)
		if !c.someMoveScores(p, moves, score, scoreOf) {
			t.Fatalf("every best move was pruned\n%v", p)
		}
	}
}

func (c *keyCheck) count(rule string, fired bool) {
	if fired {
		c.fired[rule]++
	}
}

func (c *keyCheck) someMoveScores(p position.Position, moves uint128.Uint128, score position.Score, scoreOf func(position.Position) position.Score) bool {
	for column, child := range p.Children {
		if !moves.And(c.geometry.Column(column)).IsZero() && -scoreOf(child) == score {
			return true
		}
	}
	return false
}

func (c *keyCheck) makeThreats(discs, threats uint128.Uint128) bool {
	return threats.AndNot(c.geometry.FourthCells(discs)).IsZero()
}

func moverOf(p position.Position) uint128.Uint128 {
	if p.ToMove() == position.Yellow {
		return uint128.Uint128(p.Board().Yellow)
	}
	return uint128.Uint128(p.Board().Red)
}

func TestKeysAndPrunedMovesKeepScoresLateInGamesOfManySizes(t *testing.T) {
	fired := map[string]int{}
	for _, s := range samples() {
		c := newKeyCheck(s.geometry)
		s.eachChild(t, func(p position.Position, nodes *frame.Nodes, lane uint) {
			if !nodes.Moves.At(lane).IsZero() {
				c.check(t, p, s.oracle.Score, nodes, lane)
			}
		})
		for _, rule := range []string{mergedLive, mergedFolded, prunedDeadMoves} {
			if c.fired[rule] < 20 {
				t.Errorf("%v: only %d times %s", s.geometry.Size(), c.fired[rule], rule)
			}
		}
		for rule, times := range c.fired {
			fired[rule] += times
		}
	}
	for _, rule := range keyRules {
		if fired[rule] < 20 {
			t.Errorf("only %d times %s", fired[rule], rule)
		}
	}
}

func foldedKey(g *frame.Geometry, s *steps, p position.Position) uint128.Uint128 {
	root, nodes := frame.NewRoot(g, p), new(frame.Nodes)
	nodes.SetRoot(&root, 0)
	s.foldedKey(g, nodes, 0)
	return nodes.Key.At(0)
}

func TestMirrorFoldingMergesMirrorImagesOnly(t *testing.T) {
	for _, s := range samples() {
		g := frame.NewGeometry(s.geometry.Size(), false)
		for _, p := range s.positions[:min(len(s.positions), 5000)] {
			key := foldedKey(g, s.steps, p)
			if key != foldedKey(g, s.steps, p.Mirror()) || key.Len() > g.KeyBits() {
				t.Fatalf("key %x is too long, or not the mirror image's\n%v", key, p)
			}
			if board := g.Board(key, p.ToMove() == position.Yellow); board != p.Board() && board != p.Mirror().Board() {
				t.Fatalf("key %x stands for another board than\n%v", key, p)
			}
		}
	}
}

// Recolouring dead discs one at a time would merge these two.
func TestTwoDeadDiscsMayBlockOneLine(t *testing.T) {
	one, two := fromDigits(t, "41121111232434333346445655757556776776"), fromDigits(t, "41121111232434333346445655656577576777")
	if oracle := (minimax.Oracle{}); oracle.Score(one) != 1 || oracle.Score(two) != 2 {
		t.Fatalf("the scores are %d and %d, want 1 and 2", oracle.Score(one), oracle.Score(two))
	}
	if g := frame.NewGeometry(position.Standard(), true); foldedKey(g, &narrowSteps, one) == foldedKey(g, &narrowSteps, two) {
		t.Error("they share a key")
	}
}
