package dataset

// side is the set that a position goes to.
type side int

const (
	trainSide side = iota
	testSide
	// noSide leaves a position out, to keep the two sets apart.
	noSide
)

// enoughOfShare is the part of its share with which a test set of whole games is left as it is.
const enoughOfShare = 0.9

// split gives each node a side, so that the test set gets about its share of the rows
// and no test position is next to a training one. The labels of a position give away
// those of its parents and children.
//
// Whole games go to one side. But games meet, if only at the empty board, so some
// positions must be left out to part the two sets.
func split(g *graph, games [][]int, share float64) []side {
	s := splitter{graph: g, share: share, sides: make([]side, len(g.nodes))}
	s.rowsOn[trainSide] = len(g.nodeOfRow)
	s.dealGames(games)
	s.separate()
	if !s.hasShare(enoughOfShare * share) {
		s.growTestSet()
	}
	s.takeBack()
	return s.sides
}

type splitter struct {
	*graph
	share  float64
	sides  []side
	rowsOn [noSide + 1]int
}

func (s *splitter) move(n int, to side) {
	s.rowsOn[s.sides[n]] -= s.nodes[n].rows
	s.rowsOn[to] += s.nodes[n].rows
	s.sides[n] = to
}

// rowsBeside counts the rows of a node's neighbours on one side.
func (s *splitter) rowsBeside(n int, on side) (rows int) {
	for _, neighbour := range s.nodes[n].neighbours {
		if s.sides[neighbour] == on {
			rows += s.nodes[neighbour].rows
		}
	}
	return rows
}

// hasShare reports whether the test set has that share, to the nearest row.
func (s *splitter) hasShare(share float64) bool {
	return float64(s.rowsOn[testSide])+0.5 >= share*float64(s.rowsOn[testSide]+s.rowsOn[trainSide])
}

// dealGames gives the test set each game that brings it nearer to its share of the rows so far.
func (s *splitter) dealGames(games [][]int) {
	dealt := 0
	for _, game := range games {
		rows := 0
		for _, n := range game {
			rows += s.nodes[n].rows
		}
		dealt += rows
		if float64(s.rowsOn[testSide])+float64(rows)/2 <= s.share*float64(dealt) {
			for _, n := range game {
				s.move(n, testSide)
			}
		}
	}
}

// separate takes out of the test set every position that is next to a training one.
func (s *splitter) separate() {
	for n := range s.nodes {
		if s.sides[n] == testSide && s.rowsBeside(n, trainSide) > 0 {
			s.move(n, noSide)
		}
	}
	s.takeBack()
}

// takeBack gives the training set the positions that were left out but are next to no test position.
func (s *splitter) takeBack() {
	for n := range s.nodes {
		if s.sides[n] == noSide && s.rowsBeside(n, testSide) == 0 {
			s.move(n, trainSide)
		}
	}
}

// growTestSet adds positions to the test set until it has its share. Each one's
// neighbours must leave the training set, so those that cost the fewest rows go first.
func (s *splitter) growTestSet() {
	for maxCost := 0; !s.hasShare(s.share); maxCost += 1 + maxCost/4 {
		for n := range s.nodes {
			s.growFrom(n, maxCost)
		}
	}
}

// growFrom adds a node to the test set if that leaves out at most maxCost more rows, and
// goes on to the nodes around it as long as they cost nothing.
func (s *splitter) growFrom(first, maxCost int) {
	for queue := []int{first}; len(queue) > 0 && !s.hasShare(s.share); queue, maxCost = queue[1:], 0 {
		n := queue[0]
		cost := s.rowsBeside(n, trainSide)
		if s.sides[n] == noSide {
			cost -= s.nodes[n].rows
		}
		if s.sides[n] == testSide || cost > maxCost {
			continue
		}
		s.move(n, testSide)
		for _, neighbour := range s.nodes[n].neighbours {
			if s.sides[neighbour] == trainSide {
				s.move(neighbour, noSide)
				queue = append(append(queue, neighbour), s.nodes[neighbour].neighbours...)
			}
		}
	}
}
