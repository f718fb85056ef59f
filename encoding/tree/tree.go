// Package tree counts the positions of Connect Four, and stores its game tree.
//
// A [Tree] maps the key of each position, up to some depth, to the keys of the
// positions one move later. Transpositions share a node. In memory it is the
// bit-packed file itself, with a sparse index.
package tree

import (
	"errors"
	"fmt"
	"slices"
	"sort"

	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/position"
)

// ErrTooDeep is why a tree has no node for a position with too many discs.
var ErrTooDeep = errors.New("the position is deeper than the tree")

// Tree is a stored game tree. It is safe for concurrent use.
type Tree struct {
	layout  layout
	summary Summary
	// data is the whole file, and body the part between header and checksum.
	data, body []byte
	plies      []plyIndex
}

// markEvery is the most records that a look-up reads.
const markEvery = 64

type plyIndex struct {
	records int64
	marks   []mark
}

// mark is the bit of the body at which a key's record starts.
type mark struct {
	key encoding.Key
	at  int64
}

// Summary is how much a tree holds.
type Summary struct {
	Positions, Edges int64
	// Bytes is the size of the file. KeyBytes is the size of each position's key
	// alone, packed in the same way: the rest can be derived from those.
	Bytes, KeyBytes int64
}

// Node is what a tree holds about a position.
type Node struct {
	Key      encoding.Key
	ToMove   position.Player
	Finished bool
	// Score is the strong score if [Tree.Scored] holds, and otherwise 0.
	Score position.Score
	// Children is empty for a finished game, and at the depth of the tree.
	Children []Edge
}

// Edge is a move, and the key of the position after it.
type Edge struct {
	Column int
	Key    encoding.Key
}

// Codec returns the encoding and the board size of the keys.
func (t *Tree) Codec() *encoding.Codec { return t.layout.codec }

// Depth returns the number of discs in the deepest positions.
func (t *Tree) Depth() int { return t.layout.depth }

// Scored reports whether the nodes have scores.
func (t *Tree) Scored() bool { return t.layout.scored }

// Summary returns how much the tree holds.
func (t *Tree) Summary() Summary { return t.summary }

// Node returns the node of a position.
func (t *Tree) Node(p position.Position) (Node, error) {
	if size := t.Codec().Size(); p.Size() != size {
		return Node{}, fmt.Errorf("the position is on a %v board and the tree on %v", p.Size(), size)
	}
	if p.Discs() > t.Depth() {
		return Node{}, fmt.Errorf("%w: it has %d discs, and the tree ends at %d", ErrTooDeep, p.Discs(), t.Depth())
	}
	moves, err := p.MoveOrder()
	if err != nil {
		return Node{}, err
	}
	// Follow edges rather than encode p: the moves encoding has many keys for a
	// position, and only the file knows which it used.
	at := position.New(p.Size())
	node, err := t.checkedNode(at, t.plies[0].marks[0].key)
	for _, column := range moves {
		if err != nil {
			break
		}
		edge := slices.IndexFunc(node.Children, func(e Edge) bool { return e.Column == column })
		at, _ = at.Play(column) // MoveOrder gives legal moves
		node, err = t.checkedNode(at, node.Children[edge].Key)
	}
	if err != nil {
		return Node{}, corrupted(err)
	}
	return node, nil
}

// checkedNode returns the node with a key, if all that it says is true of p.
func (t *Tree) checkedNode(p position.Position, key encoding.Key) (Node, error) {
	r, err := t.find(p.Discs(), key)
	if err != nil {
		return Node{}, err
	}
	describes := func(key encoding.Key, p position.Position) bool {
		board, err := t.Codec().DecodeBoard(key)
		return err == nil && board == p.Board()
	}
	sound := describes(key, p) && r.finished == p.Finished() && r.redToMove == (p.ToMove() == position.Red)
	edges := r.children
	if p.Discs() < t.Depth() {
		for column, child := range p.Children {
			sound = sound && len(edges) > 0 && edges[0].Column == column && describes(edges[0].Key, child)
			if sound {
				edges = edges[1:]
			}
		}
	}
	if !sound || len(edges) > 0 {
		return Node{}, fmt.Errorf("node %v does not match its position", key)
	}
	return Node{Key: key, ToMove: p.ToMove(), Finished: r.finished, Score: r.score, Children: r.children}, nil
}

func (t *Tree) find(discs int, key encoding.Key) (r record, err error) {
	ply := t.plies[discs]
	after := sort.Search(len(ply.marks), func(i int) bool { return compareKeys(ply.marks[i].key, key) > 0 })
	if after > 0 {
		from := bitReader{t.body, ply.marks[after-1].at}
		for range min(markEvery, ply.records-int64(after-1)*markEvery) {
			if err := t.layout.read(&from, &r, discs); err != nil || r.key == key {
				return r, err
			}
		}
	}
	return record{}, fmt.Errorf("node %v is missing", key)
}
