// Package proofreport makes the forms of a proof that has been written or verified.
package proofreport

import (
	"fmt"
	"slices"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/solver/proof/checker"
)

// record is a proof for programs. Lower and Upper bound the exact score, even where
// Score is a weak one.
type record struct {
	Position  string `json:"position"`
	Size      string `json:"size"`
	Score     int    `json:"score"`
	Outcome   string `json:"outcome"`
	Weak      bool   `json:"weak"`
	Lower     int    `json:"lower"`
	Upper     int    `json:"upper"`
	Bytes     int    `json:"bytes"`
	Positions uint64 `json:"positions"`
}

// Proven returns the forms of a proof that the checker has accepted.
func Proven(summary checker.Summary, zeroBased bool) report.Forms {
	options := notationOf(summary.Claim, zeroBased)
	r := record{
		Position: options.FormatMoves(summary.Moves), Size: options.Size.String(),
		Score: summary.Score, Outcome: position.Score(summary.Score).Outcome().String(), Weak: summary.Weak,
		Bytes: summary.Bytes, Positions: summary.Positions,
	}
	r.Lower, r.Upper = summary.Bounds()
	plain := fmt.Sprintln(r.Position, r.Score)
	return report.Forms{
		Text: func() string {
			return plain + fmt.Sprintf("%s. Proven on %s with %s, which cover %s.\n",
				inWords(summary.Claim, options), r.Size, render.Count(r.Bytes, "byte"), render.Count(r.Positions, "position"))
		},
		Plain:   func() string { return plain },
		Records: report.One(r),
	}
}

// Failure says what a false proof claims, and the line of play where it fails.
func Failure(claim checker.Claim, failure *checker.FalseError, zeroBased bool) string {
	options := notationOf(claim, zeroBased)
	return fmt.Sprintf("it claims the score %d for %s on %v, but at %s %s", claim.Score, options.FormatMoves(claim.Moves),
		options.Size, options.FormatMoves(slices.Concat(claim.Moves, failure.Line)), failure.Reason)
}

func notationOf(claim checker.Claim, zeroBased bool) notation.Options {
	size, _ := position.NewSize(claim.Width, claim.Height) // The checker has refused any other size.
	return notation.Options{Size: size, ZeroBased: zeroBased}
}

func inWords(claim checker.Claim, options notation.Options) string {
	root, _ := position.FromMoves(options.Size, claim.Moves...) // The checker has played them.
	score := position.Score(claim.Score)
	return render.View{Notation: options}.Proven(root, solver.Bounds{Lower: score, Upper: score}, claim.Weak)
}
