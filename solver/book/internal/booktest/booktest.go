// Package booktest makes positions for the tests of books.
package booktest

import "github.com/c4solve/c4solve/position"

// Play returns the position after moves, whose columns count from 1.
func Play(size, moves string) position.Position {
	board, err := position.ParseSize(size)
	if err != nil {
		panic(err)
	}
	p := position.New(board)
	for _, digit := range moves {
		if p, err = p.Play(int(digit - '1')); err != nil {
			panic(err)
		}
	}
	return p
}

// Reachable returns every position within depth moves of root, with no use of an index.
func Reachable(root position.Position, depth int) map[position.Position]bool {
	found := map[position.Position]bool{}
	var add func(position.Position)
	add = func(p position.Position) {
		if p.Discs()-root.Discs() <= depth && !found[p] {
			found[p] = true
			for _, child := range p.Children {
				add(child)
			}
		}
	}
	add(root)
	return found
}
