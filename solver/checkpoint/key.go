package checkpoint

import (
	"math/bits"

	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/position"
)

// Key names a position and its mirror image, and no other. It owes nothing to a
// table's keys, which differ by encoding and may change from release to release.
//
// Each column takes height+1 bits: from the bottom up 1 for a disc of the player to
// move and 0 for one of the other's, and then a 1.
type Key uint128.Uint128

// KeyOf returns the key of the discs of the player to move and of the other, which
// are laid out as a [position.Bitboard].
func KeyOf(size position.Size, mover, waiter uint128.Uint128) Key {
	width, height, occupied := size.Width(), size.Height(), mover.Or(waiter)
	var key, mirrored uint128.Uint128
	for column := range width {
		shift, cells := column*size.Stride(), uint64(1)<<height-1
		stack := uint128.From64(mover.Shr(shift).Lo&cells + occupied.Shr(shift).Lo&cells + 1)
		key = key.Or(stack.Shl(column * (height + 1)))
		mirrored = mirrored.Or(stack.Shl((width - 1 - column) * (height + 1)))
	}
	if mirrored.Less(key) {
		return Key(mirrored)
	}
	return Key(key)
}

func keyOfPosition(p position.Position) Key {
	yellow, red := uint128.Uint128(p.Board().Yellow), uint128.Uint128(p.Board().Red)
	if p.ToMove() == position.Red {
		return KeyOf(p.Size(), red, yellow)
	}
	return KeyOf(p.Size(), yellow, red)
}

// position returns one of the two positions that have the key.
func (k Key) position(size position.Size) (position.Position, error) {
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

// Question asks whether the player to move scores at least Target.
type Question struct {
	Key    Key
	Target position.Score
}
