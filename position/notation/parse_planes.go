package notation

import (
	"errors"
	"fmt"
	"slices"
)

var errNotPlanes = errors.New("the array is neither one board nor two planes of one")

// splitPlanes returns the planes of bits in an array's innermost rows, and how long
// a plane's rows are. Blocks is how many lists of rows there are. It returns nil for
// an array that has no planes.
func (o Options) splitPlanes(rows [][]string, nested bool, blocks int) (planes [][]string, length int) {
	inner := len(rows[0])
	switch {
	case nested && (inner == 2 || inner == 3 && len(rows) > longestRow-1): // H x W x 2, as in PettingZoo
		planes = make([][]string, inner)
		for _, bits := range rows {
			for i, bit := range bits {
				planes[i] = append(planes[i], bit)
			}
		}
		return planes, max(len(rows)/blocks, 1)
	case blocks > 1: // 2 x H x W
		bits := slices.Concat(rows...)
		return slices.Collect(slices.Chunk(bits, max(len(bits)/blocks, 1))), inner
	case nested && (len(rows) == 2 || len(rows) == 3 && inner > longestRow): // Each plane is flat.
		return rows, inner
	case len(rows) == 1 && inner == 3*o.Size.Cells(): // So is the whole.
		if planes := slices.Collect(slices.Chunk(rows[0], o.Size.Cells())); areOneHot(planes) {
			return planes, o.Size.Cells()
		}
	}
	return nil, 0
}

// areOneHot reports that each cell is 1 in just one of three planes.
func areOneHot(planes [][]string) bool {
	for i := range planes[0] {
		if bits := planes[0][i] + planes[1][i] + planes[2][i]; bits != "100" && bits != "010" && bits != "001" {
			return false
		}
	}
	return true
}

// joinPlanes makes one board of a plane for each player, and perhaps one for the
// empty cells. That is the first or the last: the one that leaves a more legal board.
func (o Options) joinPlanes(planes [][]string, length int) (board, error) {
	sameLength := !slices.ContainsFunc(planes, func(plane []string) bool { return len(plane) != len(planes[0]) })
	switch {
	case !sameLength:
		return board{}, errNotPlanes
	case len(planes) == 2:
		return joinPlayers(planes[0], planes[1], length)
	case len(planes) != 3 || !areOneHot(planes):
		return board{}, errNotPlanes
	}
	emptyLast, _ := joinPlayers(planes[0], planes[1], length) // One-hot planes always join.
	emptyFirst, _ := joinPlayers(planes[1], planes[2], length)
	emptyLast.planes, emptyFirst.planes = 3, 3
	if o.fewestFaults(emptyFirst) < o.fewestFaults(emptyLast) {
		return emptyFirst, nil
	}
	emptyLast.said.wayUp, emptyLast.said.wayUpReason = bottomFirst, "OpenSpiel writes three planes"
	return emptyLast, nil
}

func joinPlayers(first, second []string, length int) (board, error) {
	cells := make([]string, len(first))
	for i := range cells {
		switch first[i] + second[i] {
		case "00":
			cells[i] = "."
		case "10":
			cells[i] = "1"
		case "01":
			cells[i] = "2"
		default:
			return board{}, fmt.Errorf("cell %d of the observation is not [0,0], [1,0] or [0,1]", i+1)
		}
	}
	return board{rows: slices.Collect(slices.Chunk(cells, length)), planes: 2}, nil
}
