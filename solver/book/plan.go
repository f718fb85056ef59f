package book

import (
	"errors"
	"fmt"
	"math"

	"github.com/c4solve/c4solve/position"
)

// maxSlots keeps a slot and its code within 64 bits. No memory holds as many.
const maxSlots = 1 << 48

// Plan says which book to build, or which part of one.
type Plan struct {
	// Root is the position at which the book starts. It gives the board size.
	Root position.Position
	// Depth is how many moves past the root the book reaches. A depth beyond the
	// full board means to the end of the game.
	Depth int
	// Shards, unless it is 0, splits the work into that many parts for [Merge].
	// Shard, counted from 0, is the one to build.
	Shard, Shards int
}

// check refuses a plan that no file can describe.
func (p Plan) check() error {
	switch {
	case p.Root.Finished():
		return errors.New("the game has ended at the root, so there is nothing to put in a book")
	case p.Depth < 0 || p.Depth > p.movesLeft():
		return fmt.Errorf("the depth is %d, and must be from 0 to %d", p.Depth, p.movesLeft())
	case p.Shards < 0 || p.Shards > math.MaxInt32 || p.Shard < 0 || p.Shard >= max(p.Shards, 1):
		return fmt.Errorf("there is no shard %d of %d: shards count from 0", p.Shard, p.Shards)
	}
	return nil
}

func (p Plan) movesLeft() int { return p.Root.Size().Cells() - p.Root.Discs() }
