package tree

import (
	"context"
	"fmt"
	"slices"
	"sort"

	"github.com/c4solve/c4solve/position"
)

// score solves the deepest ply, and derives each other from the one after it.
func (b *builder) score(ctx context.Context) error {
	if err := b.each(ctx, "solving", b.plies[b.depth:], b.options.Workers, b.solve); err != nil {
		return err
	}
	upwards := slices.Clone(b.plies[:b.depth])
	slices.Reverse(upwards)
	return b.each(ctx, "deriving scores", upwards, b.options.Workers, b.derive)
}

// solve scores a position and its mirror image, on the visit to the earlier one.
func (b *builder) solve(ctx context.Context, e *entry, p position.Position) error {
	mirror, err := b.entryOf(p.Mirror())
	if err != nil || compareKeys(mirror.key, e.key) < 0 {
		return err
	}
	score, finished := p.FinalScore()
	if !finished {
		if score, err = b.options.Solve(ctx, p); err != nil {
			return err
		}
		if most := p.Size().WinScore(1); score < -most || score > most {
			return fmt.Errorf("%d is no score on a %v board", score, p.Size())
		}
	}
	e.score, mirror.score = score, score
	return nil
}

func (b *builder) derive(_ context.Context, e *entry, p position.Position) error {
	best, finished := p.FinalScore()
	if !finished {
		best = -p.Size().WinScore(1)
	}
	for _, child := range p.Children {
		after, err := b.entryOf(child)
		if err != nil {
			return err
		}
		best = max(best, -after.score)
	}
	e.score = best
	return nil
}

// entryOf returns the entry of a position that a game reaches within the depth.
func (b *builder) entryOf(p position.Position) (*entry, error) {
	key, err := b.codec.Encode(p)
	if err != nil {
		return nil, err
	}
	// Not a search by value, which would read scores that other workers write.
	entries := b.plies[p.Discs()]
	i := sort.Search(len(entries), func(i int) bool { return compareKeys(entries[i].key, key) >= 0 })
	return &entries[i], nil
}
