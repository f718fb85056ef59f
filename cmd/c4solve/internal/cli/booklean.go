package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/solver/book"
)

const (
	defaultLeanPlies = 4
	// defaultHorizon leaves out what takes a few milliseconds at most on 7x6.
	defaultHorizon = 19
)

// leanFlags ask book build for a lean book.
type leanFlags struct {
	book.Lean
	wanted bool
}

func (f *leanFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.wanted, "lean", false, "past --full-depth, hold only the costly scores")
	flags.IntVar(&f.FullDepth, "full-depth", 0, fmt.Sprintf("with --lean, hold every score to `N` moves (default %d less than --depth)", defaultLeanPlies))
	flags.IntVar(&f.Horizon, "horizon", defaultHorizon, "with --lean, hold draws and games that last `N` more moves")
	flags.IntVar(&f.Follow, "follow", 0, "with --lean, follow the costliest `PERCENT` of the deepest positions two moves further")
}

// resolve returns the zero value for a full book.
func (f *leanFlags) resolve(cmd *cobra.Command, plan book.Plan) (book.Lean, error) {
	given, lean := cmd.Flags().Changed, f.Lean
	switch {
	case !f.wanted && (given("full-depth") || given("horizon") || given("follow")):
		return book.Lean{}, errors.New("--full-depth, --horizon and --follow need --lean")
	case !f.wanted:
		return book.Lean{}, nil
	case lean.Horizon < 1:
		return book.Lean{}, errors.New("--horizon must be 1 or more")
	case !given("full-depth"):
		lean.FullDepth = max(min(plan.Depth, plan.MovesLeft())-defaultLeanPlies, 0)
	}
	return lean, nil
}
