package checkpoint

import (
	"math/bits"

	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/position"
)

// key names a position and its mirror image, and no other. It owes nothing to a
// table's keys, which differ by encoding and may change from release to release.
//
// Each column takes height+1 bits: from the bottom up 1 for a disc of the player to
// move and 0 for one of the other's, and then a 1.
type key uint128.Uint128

// keyOf also reports whether the key spells out the mirror image of p, and not p.
func keyOf(p position.Position) (k key, mirrored bool) {
	size, board := p.Size(), p.Board()
	mover, waiter := uint128.Uint128(board.Yellow), uint128.Uint128(board.Red)
	if p.ToMove() == position.Red {
		mover, waiter = waiter, mover
	}
	width, height, occupied := size.Width(), size.Height(), mover.Or(waiter)
	var plain, mirror uint128.Uint128
	for column := range width {
		shift, cells := column*size.Stride(), uint64(1)<<height-1
		stack := uint128.From64(mover.Shr(shift).Lo&cells + occupied.Shr(shift).Lo&cells + 1)
		plain = plain.Or(stack.Shl(column * (height + 1)))
		mirror = mirror.Or(stack.Shl((width - 1 - column) * (height + 1)))
	}
	if mirror.Less(plain) {
		return key(mirror), true
	}
	return key(plain), false
}

// position returns the position that the key spells out.
func (k key) position(size position.Size) (position.Position, error) {
	stacks, discs := make([]uint64, size.Width()), 0
	for column := range stacks {
		stacks[column] = uint128.Uint128(k).Shr(column*(size.Height()+1)).Lo & (2<<size.Height() - 1)
		discs += bits.Len64(stacks[column] >> 1)
	}
	owners := [2]position.Player{position.Red, position.Yellow}
	var board position.Board
	for column, stack := range stacks {
		for row := range bits.Len64(stack >> 1) {
			board = board.With(size, column, row, owners[(int(stack>>row)^discs)&1])
		}
	}
	return position.FromBoard(size, board)
}

// question asks whether the player to move scores at least the target.
type question struct {
	key    key
	target position.Score
}
