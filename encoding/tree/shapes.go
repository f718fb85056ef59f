package tree

import "github.com/c4solve/c4solve/position"

// shape is the height of every column.
type shape []int

// shapes numbers the shapes that hold a given number of discs, in dictionary order.
type shapes struct {
	size position.Size
	// ways[column][discs] counts the ways to stack that many discs from that
	// column rightwards.
	ways [][]int64
}

func newShapes(size position.Size) shapes {
	ways := make([][]int64, size.Width()+1)
	for column := range ways {
		ways[column] = make([]int64, size.Cells()+1)
	}
	ways[size.Width()][0] = 1
	for column := size.Width() - 1; column >= 0; column-- {
		for discs := range ways[column] {
			for height := range min(discs, size.Height()) + 1 {
				ways[column][discs] += ways[column+1][discs-height]
			}
		}
	}
	return shapes{size, ways}
}

func (s shapes) count(discs int) int64 { return s.ways[0][discs] }

// number returns the place of a shape among those with as many discs.
func (s shapes) number(heights shape, discs int) (number int64) {
	for column, height := range heights {
		for range height {
			number += s.ways[column+1][discs]
			discs--
		}
	}
	return number
}

// find inverts number, into heights.
func (s shapes) find(heights shape, number int64, discs int) {
	clear(heights)
	for column := range heights {
		for number >= s.ways[column+1][discs] {
			number -= s.ways[column+1][discs]
			heights[column]++
			discs--
		}
	}
}

// boards returns how many boards of that many discs obey gravity and the disc
// counts, which bounds the positions from above.
func (s shapes) boards(discs int) float64 {
	boards := float64(s.count(discs))
	for red := range discs / 2 {
		boards *= float64(discs-red) / float64(red+1)
	}
	return boards
}
