package main

import "fmt"

// shape is a class of board sizes that one kernel serves.
type shape struct {
	name   string
	words  int
	stride int64 // 0 if it is known only at run time
	swaps  int   // that mirror its widest board
	// lowStarts is set if the high word has only some of the last three columns, where no
	// line across columns starts.
	lowStarts bool
}

var shapes = []shape{
	{name: "Narrow", words: 1, stride: 8, swaps: 3},
	{name: "Medium", words: 1, swaps: 4},
	{name: "Wide", words: 2, swaps: 4, lowStarts: true},
	{name: "Huge", words: 2, swaps: 4},
}

// rules builds the steps of a kernel for one machine and shape.
type rules struct {
	*machine
	shape
	cells, bottom, guards board
}

func newRules(f features, s shape) *rules {
	r := &rules{machine: newMachine(f), shape: s}
	r.cells, r.bottom, r.guards = r.board(geometry, "Cells"), r.board(geometry, "Bottom"), r.board(geometry, "Guards")
	return r
}

// step is straight-line work on one lane. Steps pass values on only through
// memory, so that registers are allocated one step at a time.
type step struct {
	stores  []store
	results []*word
}

type store struct {
	to    field
	value *word
}

func (s *step) store(name string, value *word) {
	s.stores = append(s.stores, store{field{children, name}, value})
}

func (s *step) storeBoard(name string, b board) {
	s.store(name+".Lo", b.lo)
	if b.hi != nil {
		s.store(name+".Hi", b.hi)
	}
}

// roots returns all that the step computes.
func (s *step) roots() []*word {
	roots := append([]*word{}, s.results...)
	for _, store := range s.stores {
		roots = append(roots, store.value)
	}
	return roots
}

func (r *rules) word(of argument, name string) *word { return r.load(field{of, name}) }

func (r *rules) board(of argument, name string) board {
	if r.words == 1 {
		return board{lo: r.word(of, name+".Lo")}
	}
	return board{r.word(of, name+".Lo"), r.word(of, name+".Hi")}
}

func (r *rules) topParity() board { return r.board(geometry, "TopParity") }

// direction is a way in which four cells line up.
type direction struct {
	// steps is the distances in bits from the first cell, which is the leftmost or else
	// the lowest, to the other three.
	steps [3]*word
	// lowStarts is set if the first cell is always in the low word of two.
	lowStarts bool
}

func (r *rules) vertical() direction {
	return direction{steps: [3]*word{r.constant(1), r.constant(2), r.constant(3)}}
}

func (r *rules) falling() direction { return r.sideways(0) }
func (r *rules) level() direction   { return r.sideways(1) }
func (r *rules) rising() direction  { return r.sideways(2) }

// across returns the three directions that span columns.
func (r *rules) across() []direction { return []direction{r.falling(), r.level(), r.rising()} }

func (r *rules) directions() []direction { return append(r.across(), r.vertical()) }

func (r *rules) sideways(slope int64) (d direction) {
	d.lowStarts = r.lowStarts
	for i := range d.steps {
		if r.stride != 0 {
			d.steps[i] = r.constant((r.stride - 1 + slope) * int64(i+1))
		} else {
			d.steps[i] = r.word(geometry, fmt.Sprintf("Steps.%d.%d", slope, i))
		}
	}
	return d
}

// toFirst moves the i-th cell of every line onto the line's first cell, and
// fromFirst moves it back.
func (d direction) toFirst(b board, i int) board {
	if i == 0 {
		return b
	}
	return b.shr(d.steps[i-1])
}

func (d direction) fromFirst(b board, i int) board {
	if i == 0 {
		return b
	}
	return b.shl(d.steps[i-1])
}

// lines returns the first cell of every line of four that lies within b.
func (d direction) lines(b board) board {
	pairs := b.and(b.shr(d.steps[0]))
	firsts := pairs.and(pairs.shr(d.steps[1]))
	if d.lowStarts {
		firsts.hi = b.lo.m.constant(0) // which spares half the work on all that follows from it
	}
	return firsts
}

// cover returns all cells of the lines that start at firsts.
func (d direction) cover(firsts board) board {
	pairs := firsts.or(firsts.shl(d.steps[0]))
	return pairs.or(pairs.shl(d.steps[1]))
}

// threats returns the empty cells that would give the discs four in a row.
func (r *rules) threats(discs, empty board) board {
	cells := discs.up(1).and(discs.up(2)).and(discs.up(3))
	for _, d := range r.across() {
		left, right := discs.shl(d.steps[0]), discs.shr(d.steps[0])
		endOrThird := discs.shl(d.steps[2]).or(right).and(left).and(discs.shl(d.steps[1]))
		startOrSecond := discs.shr(d.steps[2]).or(left).and(right).and(discs.shr(d.steps[1]))
		cells = cells.or(endOrThird).or(startOrSecond)
	}
	return cells.and(empty)
}

// upTo returns, in each column, the bits up to and including the lowest of the
// marked cells, or the whole column if none is marked. Guard bits are arbitrary.
func (r *rules) upTo(marked board) board { return marked.or(r.guards).sub(r.bottom).xor(marked) }

// guardsOver returns the guard of each column that has one of the cells.
func (r *rules) guardsOver(cells board) board {
	return r.board(geometry, "UnderGuards").add(cells).and(r.guards)
}

// toBottom moves guards to the lowest cells of their columns.
func (r *rules) toBottom(guards board) board { return guards.shr(r.falling().steps[0]) }

// union returns the cells that cells yields for any of the directions.
func union(directions []direction, cells func(direction) board) (all board) {
	for _, d := range directions {
		all = all.or(cells(d))
	}
	return all
}
