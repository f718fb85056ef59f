package checkpoint

import (
	"math/rand/v2"
	"slices"

	"github.com/c4solve/c4solve/position"
)

// top is the open part of the proof of one question, as the ledger has it. A node reaches
// its target T if any of its children fails the target 1-T, and fails if they all reach that.
// Whoever uses a top holds the ledger's mutex.
type top struct {
	*ledger
	root *node
	// nodes holds the open nodes, so that moves that transpose lead to one node.
	nodes map[question]*node
	// updates counts the calls of update.
	updates int
}

// node is a question in a top. If it is open and has no moves, it is a job.
type node struct {
	question
	position position.Position
	mirrored bool // the key spells out the mirror image of position
	verdict  kind // open, reaches or fails

	order moveOrder
	moves []move // in that order

	// evidence is how many times likelier the verdicts below are if the node reaches its
	// target than if it fails.
	evidence float64
	updated  int // the last update that came here
}

// move leads from a split node to a child.
type move struct {
	*node
	// chance is that of being the first of the parent's moves to reach its target, if any does.
	chance float64
	// whim is a random number from 0 to 1, which differs from run to run.
	whim float64
}

func newTop(l *ledger, p position.Position, target position.Score) *top {
	t := &top{ledger: l, nodes: map[question]*node{}}
	t.root = t.node(p, target)
	return t
}

// node returns the node of a question. The rules settle it at once if they can.
func (t *top) node(p position.Position, target position.Score) *node {
	k, mirrored := keyOf(p)
	q := question{k, target}
	if n := t.nodes[q]; n != nil {
		return n
	}
	n := &node{question: q, position: p, mirrored: mirrored}
	switch score, known := ScoreByRules(p); {
	case !known:
		t.nodes[q] = n
	case score >= target:
		n.verdict = reaches
	default:
		n.verdict = fails
	}
	return n
}

// ScoreByRules returns the score of a game that is over, or that the mover wins at once.
// A checkpoint needs no proof about those.
func ScoreByRules(p position.Position) (position.Score, bool) {
	for _, child := range p.Children {
		if child.Winner() != position.Nobody {
			return p.Size().WinScore(child.Discs()), true
		}
	}
	return p.FinalScore()
}

// storedColumn converts between the columns of the node's position and those of its key.
func (n *node) storedColumn(column int) int {
	if n.mirrored {
		return n.position.Size().Width() - 1 - column
	}
	return column
}

// update takes in the ledger's new proofs and splits, and proves what follows from them.
func (t *top) update() {
	t.updates++
	t.updateFrom(t.root)
}

func (t *top) updateFrom(n *node) {
	if n.verdict != open || n.updated == t.updates {
		return
	}
	n.updated, n.evidence = t.updates, 1
	// That the root reaches its target is not enough: the answer must name a move.
	if known := t.proofs.verdict(n.question); known == fails || known == reaches && n != t.root {
		t.settle(n, known)
		return
	}
	if order, isSplit := t.splits[n.question]; isSplit && (n.moves == nil || order != n.order) {
		t.expand(n, order)
	}
	if n.moves == nil {
		return
	}
	for _, m := range n.moves {
		t.updateFrom(m.node)
		if m.verdict == fails {
			t.prove(n, reaches)
			return
		}
	}
	if !slices.ContainsFunc(n.moves, func(m move) bool { return m.verdict == open }) {
		t.prove(n, fails)
		return
	}
	n.weighEvidence()
}

// expand gives a node all its legal moves: those of the order, and then any others.
func (t *top) expand(n *node, order moveOrder) {
	n.order, n.moves = order, nil
	add := func(child position.Position, chance float64) {
		// Mirror images are one move.
		next := t.node(child, 1-n.target)
		if !slices.ContainsFunc(n.moves, func(m move) bool { return m.question == next.question }) {
			n.moves = append(n.moves, move{next, chance, rand.Float64()})
		}
	}
	for _, column := range order.columns() {
		if child, err := n.position.Play(n.storedColumn(column)); err == nil {
			add(child, chanceOfPlace(len(n.moves)))
		}
	}
	for _, child := range n.position.Children {
		add(child, leastChance)
	}
}

// prove settles a node, and saves that.
func (t *top) prove(n *node, verdict kind) {
	t.add(record{kind: verdict, question: n.question})
	t.settle(n, verdict)
}

func (t *top) settle(n *node, verdict kind) {
	n.verdict, n.moves = verdict, nil
	delete(t.nodes, n.question)
}

// answer returns a move that is proven to reach the root's target, or NoMove if the root
// is proven to fail. It returns false if neither is.
func (t *top) answer() (column int, answered bool) {
	for column, child := range t.root.position.Children {
		if n := t.node(child, 1-t.root.target); n.verdict == fails || t.proofs.verdict(n.question) == fails {
			t.prove(t.root, reaches)
			return column, true
		}
	}
	return NoMove, t.root.verdict == fails
}
