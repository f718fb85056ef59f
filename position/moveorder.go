package position

import (
	"errors"
	"fmt"
	"math/bits"

	"github.com/c4solve/c4solve/internal/uint128"
)

const (
	// moveOrderLimit is how many dead ends the search from one end of the game
	// visits before it gives up. A 7x6 board has only 7^7 sets of column heights,
	// so there it always finishes.
	moveOrderLimit = 1 << 20
	// firstAttempt is how many of them the first attempt may take.
	firstAttempt = 64
	// saltMultiplier is that of Knuth's linear congruential generator.
	saltMultiplier = 6364136223846793005
)

// The reasons for which [Position.MoveOrder] finds no moves.
var (
	ErrUnreachable    = errors.New("no order of moves reaches this board")
	ErrMoveOrderLimit = errors.New("the search for an order of moves that reaches this board passed its limit of a million dead ends")
)

// MoveOrder returns columns that, played in order, build the position. The same
// position always gets the same moves. Its error matches [ErrUnreachable] or,
// only on boards larger than 7x6, [ErrMoveOrderLimit].
func (p Position) MoveOrder() ([]int, error) { return p.moveOrder(moveOrderLimit) }

func (p Position) moveOrder(limit int) ([]int, error) {
	var lastMoves uint16
	if p.won {
		lastMoves = p.winningTops()
		if lastMoves == 0 {
			return nil, fmt.Errorf("%w: a move was played after the game ended", ErrUnreachable)
		}
	}
	// A board that is hard to take apart from the top is often easy to build from
	// the bottom, and a search that began badly does better to begin again. So
	// the two take turns, and keep their dead ends from one attempt to the next.
	searches := [...]*dealer{newDealer(p, lastMoves, false), newDealer(p, lastMoves, true)}
	for budget := firstAttempt; ; budget = min(budget+budget/2, limit) {
		for _, d := range searches {
			d.budget, d.salt = budget, d.salt*saltMultiplier+1
			if d.deal(0) {
				return d.moves, nil
			}
			if len(d.deadEnds) < budget {
				return nil, ErrUnreachable
			}
		}
		if budget == limit {
			return nil, ErrMoveOrderLimit
		}
	}
}

// winningTops returns a bit for each column whose top disc is in every four.
func (p Position) winningTops() (columns uint16) {
	winner := p.Winner()
	for column := range p.size.Width() {
		top := p.ColumnHeight(column) - 1
		if p.At(column, top) == winner && !hasFour(p.size, p.discsOf(winner).AndNot(uint128.Bit(p.size.bit(column, top)))) {
			columns |= 1 << column
		}
	}
	return columns
}

// dealer sees each column as a pile, and deals from the piles so that the
// colours alternate: from the bottom for the first move, or from the top for the last.
type dealer struct {
	// piles has a set bit for each yellow disc, the next to deal lowest, and one
	// more set bit after the last disc.
	piles      []uint32
	fromBottom bool
	lastMoves  uint16 // the columns in which a won game may end, else 0
	moves      []int

	dealt     uint64 // how many discs each pile has given, in countBits each
	countBits int
	deadEnds  map[uint64]struct{}
	budget    int
	salt      uint64 // varies the order of equal choices between attempts
}

func newDealer(p Position, lastMoves uint16, fromBottom bool) *dealer {
	d := &dealer{
		piles: make([]uint32, p.size.Width()), fromBottom: fromBottom, lastMoves: lastMoves,
		moves: make([]int, p.Discs()), countBits: bits.Len(uint(p.size.Height())), deadEnds: map[uint64]struct{}{},
	}
	for column := range d.piles {
		height, yellow := p.ColumnHeight(column), uint32(p.size.column(p.yellow, column))
		if !fromBottom {
			yellow = bits.Reverse32(yellow) >> (32 - height)
		}
		d.piles[column] = yellow | 1<<height
	}
	return d
}

// deal reports whether the piles can be emptied once that many discs are dealt.
func (d *dealer) deal(count int) bool {
	if count == len(d.moves) {
		return true
	}
	if _, known := d.deadEnds[d.dealt]; known {
		return false
	}
	move := len(d.moves) - 1 - count
	if d.fromBottom {
		move = count
	}
	for choices := d.choices(move); choices != 0; {
		column := d.mostUrgent(choices)
		choices &^= 1 << column
		pile, dealt := d.piles[column], d.dealt
		d.piles[column], d.dealt = pile>>1, dealt+1<<(d.countBits*column)
		found := d.deal(count + 1)
		d.piles[column], d.dealt = pile, dealt
		if found || len(d.deadEnds) >= d.budget {
			d.moves[move] = column
			return found
		}
	}
	d.deadEnds[d.dealt] = struct{}{}
	return false
}

// choices returns a bit for each pile whose next disc can be that move, from 0.
func (d *dealer) choices(move int) (columns uint16) {
	var endings uint16 // the columns in which the game can still end
	for column, pile := range d.piles {
		if pile > 1 {
			endings |= d.lastMoves & (1 << column)
			if int(pile&1) != move%2 {
				columns |= 1 << column
			}
		}
	}
	switch {
	case d.lastMoves == 0:
		return columns
	case move == len(d.moves)-1:
		return columns & endings
	case d.fromBottom && bits.OnesCount16(endings) == 1 && d.piles[bits.TrailingZeros16(endings)] < 4:
		return columns &^ endings // the winning disc must wait
	default:
		return columns
	}
}

// mostUrgent picks the pile that will need the most help from the others: each
// two like discs in a row need an unlike one from elsewhere between them.
func (d *dealer) mostUrgent(choices uint16) (best int) {
	bestUrgency := -1
	for ; choices != 0; choices &= choices - 1 {
		column := bits.TrailingZeros16(choices)
		pile := d.piles[column]
		length := bits.Len32(pile) - 1
		repeats := bits.OnesCount32(^(pile ^ pile>>1) & (1<<(length-1) - 1))
		urgency := 4*repeats + length + int(d.salt>>(4*column)&7)
		if urgency > bestUrgency {
			best, bestUrgency = column, urgency
		}
	}
	return best
}
