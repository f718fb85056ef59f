package progress

import (
	"fmt"
	"time"
)

// stopwatch gives the time spent and an estimate of the time to go. The bar's
// own estimate looks back only five seconds, which is too few when one position
// can take minutes.
type stopwatch struct {
	started time.Time
	// The pace is taken from the first reading, not from zero, since a resumed
	// task starts part of the way along.
	first      time.Time
	firstShare float64
}

// read returns the times in brackets, given the share of the work that is done.
func (s *stopwatch) read(now time.Time, share float64) string {
	spent := now.Sub(s.started).Round(time.Second)
	if share != unknown && s.first.IsZero() {
		s.first, s.firstShare = now, share
	}
	watched := now.Sub(s.first)
	if share <= s.firstShare || watched < time.Second {
		return fmt.Sprintf("(%v)", spent)
	}
	const longest = 1e9 // seconds, well within a Duration
	left := min(watched.Seconds()*(1-share)/(share-s.firstShare), longest)
	return fmt.Sprintf("(%v, %v left)", spent, time.Duration(left+0.5)*time.Second)
}
