package book

import (
	"context"

	"github.com/c4solve/c4solve/position"
)

// Ply counts the positions of a book that have one number of discs. Mirror images
// count separately.
type Ply struct {
	Discs int
	// Won, Drawn and Lost are for the first player, and include finished games.
	Won, Drawn, Lost int
}

// Plies counts the book's positions by outcome, from its root to its deepest ply.
func (b *Book) Plies(ctx context.Context) ([]Ply, error) {
	plies := make([]Ply, b.Depth()+1)
	for i := range plies {
		plies[i].Discs = b.Root().Discs() + i
	}
	err := b.index.walk(ctx, func(n node) error {
		score, ok := b.Score(n.Position)
		if !ok {
			return nil
		}
		images := 2
		if n.Position == n.Mirror() {
			images = 1
		}
		switch ply := &plies[b.index.ply(n.Position)]; {
		case score == 0:
			ply.Drawn += images
		case score > 0 == (n.ToMove() == position.Yellow):
			ply.Won += images
		default:
			ply.Lost += images
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return plies, nil
}
