package checker

// board is the shape of the game.
type board struct {
	width, height int
	columns       []cells
	all, bottom   cells
	overTop       cells  // the spare bit of each column
	topParity     cells  // the top row, and every second row below it
	across        [3]int // the steps of level, falling and rising lines
}

func newBoard(width, height int) *board {
	b := &board{width: width, height: height, columns: make([]cells, width), across: [3]int{height + 1, height, height + 2}}
	for column := range width {
		first := column * (height + 1)
		b.bottom, b.overTop = b.bottom.or(cell(first)), b.overTop.or(cell(first+height))
		b.columns[column] = cell(first + height).minus(cell(first))
		b.all = b.all.or(b.columns[column])
		for row := height - 1; row >= 0; row -= 2 {
			b.topParity = b.topParity.or(cell(first + row))
		}
	}
	return b
}

// upTo returns each column up to and including its lowest cell in stops, or the
// whole column if it has none.
func (b *board) upTo(stops cells) cells {
	stops = stops.or(b.overTop)
	return stops.minus(b.bottom).xor(stops).and(b.all)
}

func (b *board) hasFour(discs cells) bool {
	return discs.lines(1).or(discs.lines(b.across[0])).or(discs.lines(b.across[1])).or(discs.lines(b.across[2])).any()
}

// threats returns the empty cells where one more disc would make four in a row.
func (b *board) threats(discs, empty cells) cells {
	found := discs.up(1).and(discs.up(2)).and(discs.up(3))
	for _, step := range b.across {
		before, after := discs.up(step), discs.down(step)
		twoBefore, twoAfter := before.and(before.up(step)), after.and(after.down(step))
		found = found.or(twoBefore.and(twoBefore.up(step).or(after))).or(twoAfter.and(twoAfter.down(step).or(before)))
	}
	return found.and(empty)
}

// position is a state of the game. The mover is the player to move, and the waiter the other.
type position struct {
	mover, waiter               cells
	moverThreats, waiterThreats cells
	empty, playable             cells
}

func (b *board) position(mover, waiter cells) position {
	empty := b.all.without(mover.or(waiter))
	return position{mover, waiter, b.threats(mover, empty), b.threats(waiter, empty), empty, b.upTo(empty).and(empty)}
}

// play sets next to p after the mover takes a playable cell.
func (b *board) play(next, p *position, move cells) {
	next.mover, next.waiter, next.empty = p.waiter, p.mover.or(move), p.empty.without(move)
	next.moverThreats, next.waiterThreats = p.waiterThreats.without(move), b.threats(next.waiter, next.empty)
	next.playable = p.playable.xor(move).or(move.up(1).and(b.all))
}

// safeMoves returns the moves after which the waiter cannot win at once.
func (p *position) safeMoves() cells {
	moves, blocks := p.playable, p.playable.and(p.waiterThreats)
	if blocks.count() > 1 {
		return cells{}
	}
	if blocks.any() {
		moves = blocks
	}
	return moves.without(p.waiterThreats.down(1))
}

// Key names a position, and no other: it is the waiter's discs, and a mark just over
// the top disc of each column.
type Key cells

func (b *board) key(p *position) Key {
	return Key(p.mover.or(p.waiter).up(1).or(b.bottom).without(p.mover))
}

// symmetric reports whether a position is its own mirror image.
func (b *board) symmetric(p *position) bool {
	for left, right := 0, b.width-1; left < right; left, right = left+1, right-1 {
		for row := range b.height {
			l, r := cell(left*(b.height+1)+row), cell(right*(b.height+1)+row)
			if p.mover.and(l).any() != p.mover.and(r).any() || p.waiter.and(l).any() != p.waiter.and(r).any() {
				return false
			}
		}
	}
	return true
}

// winScore returns the score of a win that leaves so many cells empty. With fewer than
// none the board fills first, and the game is drawn.
func winScore(left int) int { return max(left+2, 0) / 2 }
