package position

// Score is the value of a position for the player to move, under perfect play.
// 0 is a draw. A win on the game's move m scores (cells + 2 - m) / 2, rounded
// down, so a quicker win scores more. A loss is the negative of the winner's score.
type Score int

// Outcome is how a game ends for the player to move. As a [Score] it is the
// weak score.
type Outcome int

// The three outcomes, worst first.
const (
	Loss Outcome = iota - 1
	Draw
	Win
)

// Outcome returns the sign of the score.
func (s Score) Outcome() Outcome { return Outcome(min(max(s, -1), 1)) }

// String returns "win", "draw" or "loss".
func (o Outcome) String() string {
	switch {
	case o > Draw:
		return "win"
	case o < Draw:
		return "loss"
	default:
		return "draw"
	}
}

// WinScore returns the score of a win on that move of the game, counted from 1.
func (s Size) WinScore(move int) Score { return Score((s.Cells() + 2 - move) / 2) }

// FinalScore returns the score of a finished game, and false if it goes on.
func (p Position) FinalScore() (Score, bool) {
	if p.won {
		return -p.size.WinScore(p.Discs()), true
	}
	return 0, p.Finished()
}

// LastMove returns the move of the game, counted from 1, on which perfect play
// ends if p has that strong score.
func (p Position) LastMove(score Score) int {
	if score == 0 {
		return p.size.Cells()
	}
	// Two moves in a row share a score, and only one of them is the winner's.
	move := p.size.Cells() + 2 - 2*int(max(score, -score))
	if moversTurn := (move-p.Discs())%2 != 0; moversTurn != (score > 0) {
		move--
	}
	return move
}

// MovesToWin returns how many more moves the winner makes if p has that strong score.
func (p Position) MovesToWin(score Score) int { return (p.LastMove(score) - p.Discs() + 1) / 2 }
