package treereport

import (
	"fmt"
	"slices"
	"strings"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/keyreport"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/encoding/tree"
	"github.com/c4solve/c4solve/position"
)

// Node is a position as a stored tree holds it.
type Node struct {
	Position string          `json:"position"`
	Key      string          `json:"key"`
	ToMove   string          `json:"to_move"`
	Finished bool            `json:"finished"`
	Score    *position.Score `json:"score,omitzero"`

	board position.Position
}

// Child is a node, and the move that leads to it.
type Child struct {
	Column int `json:"column"`
	Node
}

// Parent is a node with its children.
type Parent struct {
	Node
	Children []Child `json:"children"`

	tree summary
	view render.View
}

// NewParent looks up the position after some moves, and its children, in the tree of a file.
func NewParent(file string, t *tree.Tree, moves []int, view render.View) (Parent, error) {
	parent := Parent{Children: []Child{}, tree: newSummary(file, t), view: view}
	node, edges, err := lookUp(t, moves, view)
	if err != nil {
		return Parent{}, err
	}
	parent.Node = node
	for _, edge := range edges {
		child, _, err := lookUp(t, append(slices.Clip(moves), edge.Column), view)
		if err != nil {
			return Parent{}, err
		}
		parent.Children = append(parent.Children, Child{view.Notation.ColumnNumber(edge.Column), child})
	}
	return parent, nil
}

func lookUp(t *tree.Tree, moves []int, view render.View) (Node, []tree.Edge, error) {
	p, err := position.FromMoves(t.Codec().Size(), moves...)
	if err != nil {
		return Node{}, nil, err
	}
	stored, err := t.Node(p)
	if err != nil {
		return Node{}, nil, err
	}
	node := Node{Position: view.Notation.FormatMoves(moves), Key: stored.Key.String(), ToMove: "yellow", Finished: stored.Finished, board: p}
	if stored.ToMove == position.Red {
		node.ToMove = "red"
	}
	if t.Scored() {
		node.Score = &stored.Score
	}
	return node, stored.Children, nil
}

// Print prints the parent. Plain and CSV have its children alone.
func (p Parent) Print(output report.Output) error {
	header := report.Header{Records: []any{Node{}, Child{}}}
	if !p.tree.Scored {
		header.Without = []string{"score"}
	}
	return output.Printer(header).Print(report.Forms{
		Text: func() string { return p.text(output.Width) },
		Plain: func() string {
			var lines strings.Builder
			for _, child := range p.Children {
				lines.WriteString(report.Line(report.Values(child.Node)...))
			}
			return lines.String()
		},
		Records: report.One(p),
		Rows:    report.Each(p.Children),
	})
}

func (p Parent) text(width int) string {
	describe := func(label string, n Node) []string {
		heading := p.view.Paint(render.Bold, label) + ": " + n.state(p.view)
		return append([]string{heading}, keyreport.Labelled(p.view.Style, "  key ", n.Key, width)...)
	}
	lines := append([]string{p.tree.title(), "", p.view.Board(p.board)}, describe(p.Position, p.Node)...)
	if len(p.Children) > 0 {
		lines = append(lines, "")
	}
	for _, child := range p.Children {
		column := child.Column - p.view.Notation.ColumnNumber(0)
		lines = append(lines, describe("column "+p.view.Column(column), child.Node)...)
	}
	return strings.Join(lines, "\n") + "\n"
}

// state words the score of a node, or else who is to move.
func (n Node) state(view render.View) string {
	score, known := n.board.FinalScore()
	if n.Score != nil {
		score, known = *n.Score, true
	}
	if !known {
		return view.Name(n.board.ToMove()) + " to move"
	}
	return fmt.Sprintf("%s, score %d", view.Result(n.board, score), score)
}
