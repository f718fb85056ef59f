package estimate

import "github.com/c4solve/c4solve/position"

// When the board fills up, whoever runs out of safe moves loses, and parity says
// who that is. So the players' roles differ. The closer would play the last disc
// of a full board, and can claim every second row from the top by always replying
// in the same column. The opener needs a threat on the other rows to break that.
// On 7x6 the first player is the opener, and on 9x7 the closer.

// A feature is something to count for one player.
const (
	singles       = iota // lines, not upright, with one disc of theirs and none of the other's
	pairs                // the same with two
	ownRowSingles        // those of each whose empty cells are all on the player's rows
	ownRowPairs
	ownRowThreats // threats that do not lie right above one of the other's
	otherRowThreats
	lowestThreats  // those that are the lowest threat in their column
	stackedThreats // those right above another of theirs, with none of the other's below
	winsZugzwang   // 1 if the threats on the board would win once it fills
	toMove         // 1 for the player to move
	featureCount
)

// features are the counts for one player, or their weights.
type features = [featureCount]int32

// Counts are the features of the opener, and then those of the closer.
type Counts = [2]features

// Count returns what a position is rated by, for fitting the weights. It is false
// unless the position is quiet, as the search's leaves are: no win in one, and no forced move.
func Count(p position.Position) (counts Counts, quiet bool) {
	g := newGeometry(p.Size())
	b := g.boardOf(p)
	g.count(&b, &counts)
	return counts, g.safeMoves(&b).OnesCount() > 1 && g.playable(&b).And(b.mover.threats).IsZero()
}

const (
	opener = iota
	closer
)

// Unit is the value at which the odds of winning are e to 1.
const Unit = 256

// evaluate guesses the value of a quiet board for its mover.
func (g *geometry) evaluate(b *board) (value int32) {
	var counts Counts
	mover := g.count(b, &counts)
	for i := range featureCount {
		value += weights[opener][i]*counts[opener][i] - weights[closer][i]*counts[closer][i]
	}
	if mover == closer {
		return -value
	}
	return value
}

// count fills in the features of both roles, and returns the mover's role.
func (g *geometry) count(b *board, counts *Counts) (mover int) {
	open, closing := &b.mover, &b.waiter
	mover = b.empties % 2
	if mover == closer {
		open, closing = closing, open
	}
	counts[mover][toMove] = 1
	g.countLines(open.discs, closing.discs, g.openerRows, &counts[opener])
	g.countLines(closing.discs, open.discs, g.closerRows, &counts[closer])
	if open.threats.Or(closing.threats).IsZero() {
		return mover
	}

	openers, closers := open.threats.AndNot(up(closing.threats, 1)), closing.threats.AndNot(up(open.threats, 1))
	g.countThreats(openers, closers, g.openerRows, &counts[opener])
	g.countThreats(closers, openers, g.closerRows, &counts[closer])
	if winner, decided := g.zugzwang(openers, closers); decided {
		counts[winner][winsZugzwang] = 1
	}
	return mover
}

func (g *geometry) countLines(own, others, ownRows cells, counts *features) {
	free := g.all.AndNot(others)
	claimable := own.Or(free.And(ownRows))
	for _, step := range &g.steps {
		// Each line stands at its first cell, and is counted in two halves.
		open, claimed := linesWithin(free, step), linesWithin(claimable, step)
		next := down(own, step)
		oneNear, twoNear := own.Xor(next), own.And(next)
		oneFar, twoFar := down(oneNear, 2*step), down(twoNear, 2*step)
		one := oneNear.Xor(oneFar).AndNot(twoNear.Or(twoFar))
		two := oneNear.And(oneFar).Or(twoNear.Xor(twoFar).AndNot(oneNear.Or(oneFar)))

		counts[singles] += int32(one.And(open).OnesCount())
		counts[pairs] += int32(two.And(open).OnesCount())
		counts[ownRowSingles] += int32(one.And(claimed).OnesCount())
		counts[ownRowPairs] += int32(two.And(claimed).OnesCount())
	}
}

// linesWithin returns the first cells of the lines of four that lie in a set.
func linesWithin(set cells, step uint) cells {
	set = set.And(down(set, step))
	return set.And(down(set, 2*step))
}

func (g *geometry) countThreats(own, others, ownRows cells, counts *features) {
	counts[ownRowThreats] = int32(own.And(ownRows).OnesCount())
	counts[otherRowThreats] = int32(own.AndNot(ownRows).OnesCount())
	counts[lowestThreats] = int32(own.And(g.upToLowest(own.Or(others))).OnesCount())
	counts[stackedThreats] = int32(own.And(up(own, 1)).And(g.upToLowest(others)).OnesCount())
}

// zugzwang returns the role that would win if the board filled with no new threat.
//
// A threat on the opener's rows keeps an odd number of cells from being played,
// and so turns over who runs out of moves. Only the lowest in a column counts,
// and none that lies above a threat of the other player's on the closer's rows.
func (g *geometry) zugzwang(openers, closers cells) (winner int, decided bool) {
	openersOdd := openers.And(g.openerRows).And(g.upToLowest(closers.And(g.closerRows)))
	closersOdd := closers.And(g.openerRows).And(g.upToLowest(openers.And(g.closerRows)))
	lowest := g.upToLowest(openersOdd.Or(closersOdd))
	openersOdd, closersOdd = openersOdd.And(lowest), closersOdd.And(lowest)

	shared, lead := openersOdd.And(closersOdd).OnesCount(), openersOdd.OnesCount()-closersOdd.OnesCount()
	switch {
	case lead > 0, lead == 0 && shared%2 == 1:
		return opener, true
	case lead < -1, shared > 0:
		return closer, true
	default:
		return closer, !closers.And(g.closerRows).And(lowest).IsZero()
	}
}
