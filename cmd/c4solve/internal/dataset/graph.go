package dataset

import (
	"slices"

	"github.com/c4solve/c4solve/position"
)

// graph links the positions of a data set that are one move apart. A position, its
// repeats and its mirror image are one node. Nodes are numbered in the order of the rows.
type graph struct {
	nodes     []node
	nodeOfRow []int
}

type node struct {
	discs, rows int
	// neighbours are its parents and its children.
	neighbours []int
}

func newGraph(rows []Example) *graph {
	g := &graph{nodeOfRow: make([]int, len(rows))}
	numbers := map[position.Board]int{}
	var firstRows []int
	for row, example := range rows {
		key := mirrorKey(example.Position)
		if _, known := numbers[key]; !known {
			numbers[key] = len(g.nodes)
			g.nodes, firstRows = append(g.nodes, node{discs: example.Position.Discs()}), append(firstRows, row)
		}
		g.nodeOfRow[row] = numbers[key]
		g.nodes[numbers[key]].rows++
	}
	for parent, row := range firstRows {
		for _, next := range rows[row].Position.Children {
			// A symmetric position reaches one node by two moves.
			if child, known := numbers[mirrorKey(next)]; known && !slices.Contains(g.nodes[parent].neighbours, child) {
				g.nodes[parent].neighbours = append(g.nodes[parent].neighbours, child)
				g.nodes[child].neighbours = append(g.nodes[child].neighbours, parent)
			}
		}
	}
	return g
}

// findGames groups the nodes into lines of play, for rows that may come in any order.
// Each line starts at the first node that is in none, and grows both ways.
func (g *graph) findGames() (games [][]int) {
	taken := make([]bool, len(g.nodes))
	// extend adds one node after another, each with step more discs than the last.
	extend := func(game []int, step int) []int {
		for last := g.nodes[game[0]]; ; {
			i := slices.IndexFunc(last.neighbours, func(n int) bool { return !taken[n] && g.nodes[n].discs == last.discs+step })
			if i < 0 {
				return game
			}
			next := last.neighbours[i]
			game, last, taken[next] = append(game, next), g.nodes[next], true
		}
	}
	for first := range g.nodes {
		if !taken[first] {
			taken[first] = true
			games = append(games, extend(extend([]int{first}, +1), -1))
		}
	}
	return games
}
