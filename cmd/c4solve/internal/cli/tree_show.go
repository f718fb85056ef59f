package cli

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/record"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/encoding/tree"
	"github.com/c4solve/c4solve/internal/sysmem"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
)

type treeShowFlags struct {
	input  inputFlags
	output outputFlags
}

func newTreeShowCommand(a *app) *cobra.Command {
	var flags treeShowFlags
	cmd := &cobra.Command{
		Use:   "show FILE [POSITION]",
		Short: "List the children of a position in a stored tree",
		Long: `List the children of a position, by default the empty board, as a file holds
them. Each score belongs to the side to move in its own position. The board size
comes from the file.`,
		Example: `  c4solve tree build --depth 6 -o six.tree
  c4solve tree show six.tree
  c4solve tree show --format json six.tree 4453`,
		Args: cobra.RangeArgs(1, 2),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 0 {
				return nil, cobra.ShellCompDirectiveDefault
			}
			return nil, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			stored, err := openTree(args[0])
			if err != nil {
				return err
			}
			size := stored.Codec().Size()
			if cmd.Flags().Changed("size") && flags.input.size != size {
				return fmt.Errorf("%s is a tree for the %v board, not for %v", args[0], size, flags.input.size)
			}
			flags.input.size = size
			asked, err := notation.Parse(append(args, "start")[1], flags.input.options(a))
			if err != nil {
				return err
			}
			return flags.show(a, args[0], stored, asked)
		},
	}
	flags.input.addReading(cmd)
	flags.output.add(cmd)
	return cmd
}

// openTree refuses a file from a larger machine, which would not fit in memory.
func openTree(path string) (*tree.Tree, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > sysmem.Limit() {
		takes, there := sysmem.Contrast(info.Size(), sysmem.Limit())
		return nil, fmt.Errorf("%s takes %s, and this machine or container has %s of memory", path, takes, there)
	}
	return tree.Open(path)
}

// shownNode is a node of the tree. Its JSON form is that of a child.
type shownNode struct {
	Column   int             `json:"column"`
	Position string          `json:"position"`
	Key      string          `json:"key"`
	ToMove   string          `json:"to_move"`
	Finished bool            `json:"finished"`
	Score    *position.Score `json:"score,omitempty"`
}

func (f *treeShowFlags) show(a *app, path string, stored *tree.Tree, asked notation.Record) error {
	names := f.input.notation()
	lookUp := func(moves []int) (shownNode, []tree.Edge, error) {
		p, err := position.FromMoves(names.Size, moves...)
		if err != nil {
			return shownNode{}, nil, err
		}
		node, err := stored.Node(p)
		if err != nil {
			return shownNode{}, nil, fmt.Errorf("%s: %w", path, err)
		}
		shown := shownNode{Position: names.FormatMoves(moves), Key: node.Key.String(), ToMove: "yellow", Finished: node.Finished}
		if node.ToMove == position.Red {
			shown.ToMove = "red"
		}
		if stored.Scored() {
			shown.Score = &node.Score
		}
		return shown, node.Children, nil
	}

	parent, edges, err := lookUp(asked.Moves)
	if err != nil {
		return err
	}
	children := make([]shownNode, len(edges))
	for i, edge := range edges {
		if children[i], _, err = lookUp(append(slices.Clip(asked.Moves), edge.Column)); err != nil {
			return err
		}
		children[i].Column = names.ColumnNumber(edge.Column)
	}

	switch format := f.output.format(a); format {
	case record.Text:
		fmt.Fprintf(a.out, "%s\n\n", describeTree(path, stored))
		printTreeNode(a, a.view(f.input.boardFlags, asked.Symbols), asked.Position, parent, children)
	case record.JSON:
		err = record.NewWriter(a.out, format).Write(append(parent.fields(), record.F("children", children))...)
	default:
		out := record.NewWriter(a.out, format)
		for _, child := range children {
			err = cmp.Or(err, out.Write(child.fields()...))
		}
	}
	if len(children) == 0 && !parent.Finished {
		a.notef("the tree ends at depth %d, so it holds no children of %s", stored.Depth(), parent.Position)
	}
	return err
}

func (n shownNode) fields() []record.Field {
	fields := []record.Field{record.F("position", n.Position), record.F("key", n.Key), record.F("to_move", n.ToMove), record.F("finished", n.Finished)}
	if n.Score != nil {
		fields = append(fields, record.F("score", *n.Score))
	}
	return fields
}

func printTreeNode(a *app, view render.View, p position.Position, parent shownNode, children []shownNode) {
	// state is what the flags and the score of a node come to.
	state := func(p position.Position, n shownNode) string {
		score, known := p.FinalScore()
		if n.Score != nil {
			score, known = *n.Score, true
		}
		if !known {
			return view.Name(p.ToMove()) + " to move"
		}
		return view.Result(p, score) + ", score " + strconv.Itoa(int(score))
	}
	printNode := func(label string, p position.Position, n shownNode) {
		fmt.Fprintf(a.out, "%s: %s\n", a.style.Paint(render.Bold, label), state(p, n))
		for _, line := range hanging(a.style, "  key ", n.Key, a.width) {
			fmt.Fprintln(a.out, line)
		}
	}

	fmt.Fprintln(a.out, view.Board(p))
	printNode(parent.Position, p, parent)
	if len(children) > 0 {
		fmt.Fprintln(a.out)
	}
	for column, child := range p.Children {
		if len(children) > 0 {
			printNode("column "+view.Column(column), child, children[0])
			children = children[1:]
		}
	}
}
