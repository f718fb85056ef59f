package checkpoint

// Totals are the figures of a checkpoint, over all its runs.
type Totals struct {
	// Proofs counts the positions with a proven bound.
	Proofs int
	Nodes  uint64
	Bytes  int64
	// Others counts the other runs that are at work.
	Others int
	// JobsDone counts the jobs that were answered or split, and JobsOpen those that wait or
	// run. Some open ones will be split, and some will not be needed.
	JobsDone, JobsOpen int
	// NodesLeft is a rough estimate for the open question that was begun last. It is 0 if
	// there is none, or if too little of it is done to tell.
	NodesLeft uint64
}

// leastShareDone is how much of a question must be done for an estimate.
const leastShareDone = 1e-3

// Totals returns the figures so far.
func (l *ledger) Totals() Totals {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	totals := Totals{Proofs: len(l.proofs), Nodes: l.total.nodes, Bytes: l.bytes.Load(), Others: l.others, JobsDone: int(l.total.jobs)}
	var latest uint64
	for q, nodesBefore := range l.roots {
		p, err := q.key.position(l.size)
		if err != nil || l.proofs.verdict(q) != open {
			continue
		}
		t, s := newTop(l, p, q.target), survey{shareDone: map[*node]float64{}}
		t.update()
		done := s.visit(t.root, evenOdds)
		totals.JobsOpen += s.jobs
		if nodesBefore >= latest {
			latest, totals.NodesLeft = nodesBefore, 0
			if done >= leastShareDone && l.total.nodes > nodesBefore {
				totals.NodesLeft = uint64(float64(l.total.nodes-nodesBefore) * (1 - done) / done)
			}
		}
	}
	return totals
}

// survey is one walk over a top, which counts its jobs.
type survey struct {
	jobs      int
	shareDone map[*node]float64
}

// visit returns the share of a node's work that is done, from 0 to 1.
func (s *survey) visit(n *node, odds float64) float64 {
	if n.verdict != open {
		return 1
	}
	if share, seen := s.shareDone[n]; seen {
		return share
	}
	if n.moves == nil {
		s.jobs++
		s.shareDone[n] = 0
		return 0
	}
	// Each move counts as much as it is likely to be needed.
	forecasts := n.forecasts(odds)
	settled := float64(len(n.moves) - len(forecasts))
	done, all := settled, settled
	for _, m := range forecasts {
		done += m.needed * s.visit(m.node, m.odds)
		all += m.needed
	}
	s.shareDone[n] = done / all
	return done / all
}
