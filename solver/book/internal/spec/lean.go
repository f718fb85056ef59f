package spec

import (
	"errors"
	"fmt"
	"math"

	"github.com/c4solve/c4solve/position"
)

// followMoves is how far past its leaves a lean book may go.
const followMoves = 2

// Lean describes a book that leaves out what a short search finds. Its rules look
// only at a position and its score, so no setting or speed of a search shows in the file.
type Lean struct {
	// FullDepth is how many moves past the root the book holds every score. It
	// must be less than the depth of the plan.
	FullDepth int
	// Horizon, from 1 up, decides what the book holds after that: the score of a
	// position that is drawn, or whose perfect game lasts that many more moves.
	Horizon int
	// Follow is the percentage of the deepest positions, the likeliest to be met
	// and to be costly, that the book follows for up to two more moves if they are close.
	Follow int
}

func (l Lean) check(depth int) error {
	switch {
	case depth == 0:
		return errors.New("a lean book needs a depth of 1 or more")
	case l.FullDepth < 0 || l.FullDepth >= depth:
		return fmt.Errorf("the full depth is %d, and must be from 0 to %d", l.FullDepth, depth-1)
	case l.Horizon < 1 || l.Horizon > math.MaxUint8:
		return fmt.Errorf("the horizon is %d, and must be from 1 to %d", l.Horizon, math.MaxUint8)
	case l.Follow < 0 || l.Follow > 100:
		return fmt.Errorf("the share to follow is %d%%, and must be from 0 to 100", l.Follow)
	}
	return nil
}

// Band is the scores that a lean ply holds, from -band to band. Any other is a
// quick win or loss, and is stored as the first score past the band.
type Band position.Score

// BandAt returns the band of the lean ply with that many discs.
func (p Plan) BandAt(discs int) Band {
	return Band(max(p.Root.Size().WinScore(discs+p.Lean.Horizon), 0))
}

// Quick is what a quick win is stored as.
func (b Band) Quick() position.Score { return position.Score(b) + 1 }

// Holds reports whether the score is stored as it is.
func (b Band) Holds(score position.Score) bool { return max(score, -score) < b.Quick() }

// Clamp returns the score as it is stored.
func (b Band) Clamp(score position.Score) position.Score {
	return min(max(score, -b.Quick()), b.Quick())
}
