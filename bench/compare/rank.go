package compare

import (
	"cmp"
	"slices"
)

// Figure picks what rows are ranked by. Less is better.
type Figure func(*Search) Interval

// Nodes is the [Figure] of the work done.
func Nodes(s *Search) Interval { return s.Nodes }

// Seconds is the [Figure] of the time taken.
func Seconds(s *Search) Interval { return s.Seconds }

// leastGap is the share that must lie between two intervals. A table that is hardly
// used gives intervals of no width, though the choice of positions is luck too.
const leastGap = 0.02

// Ranking divides the finished rows of one size by a figure. Each part is sorted
// by its mean, the least first.
type Ranking struct {
	// Best are the rows that no other beats, and so cannot be told apart. A row
	// beats another if its whole interval lies below the other's.
	Best []Row
	// Beaten are the rest.
	Beaten []Row
}

// Rank ranks those of the rows that have a search.
func Rank(rows []Row, figure Figure) (ranking Ranking) {
	rows = slices.DeleteFunc(slices.Clone(rows), func(row Row) bool { return row.Search == nil })
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(figure(a.Search).Mean, figure(b.Search).Mean) })
	for _, row := range rows {
		beatsRow := func(other Row) bool { return figure(other.Search).High*(1+leastGap) < figure(row.Search).Low }
		if slices.ContainsFunc(rows, beatsRow) {
			ranking.Beaten = append(ranking.Beaten, row)
		} else {
			ranking.Best = append(ranking.Best, row)
		}
	}
	return ranking
}
