package solver

import (
	"math/bits"

	"github.com/c4solve/c4solve/solver/checkpoint"
	"github.com/c4solve/c4solve/solver/internal/frame"
	"github.com/c4solve/c4solve/ttable"
)

// Runs that share a checkpoint divide a search as threads do, but see each other's
// claims late and may rank children differently. So at each fork a run judges whether
// every child will be needed. If so the runs spread over them, and if not they keep
// to one, to divide it further down.

// fork is a node on a worker's path that has a choice of children.
type fork struct {
	children *frame.Nodes
	depth    int // of the children
	table    *ttable.Table
	target   int64
	// Of the choices, open is those that have not failed, fit those of them that this
	// run may search now, and won one that the checkpoint has proven to win.
	choices, open, fit, won lanes
	lane                    uint // being searched
	// The worker's node counts when it entered the fork, and the lane.
	entered, enteredLane uint64
	// costly is true once the checkpoint has been asked about this node. claimed is true
	// while this run holds a claim on the current child.
	costly, claimed bool
	// doubt is what the forks above suggest: 1 that the mover fails, -1 that it does not.
	doubt int
}

// standings holds what a checkpoint knows of each child.
type standings [frame.Lanes]checkpoint.Standing

// outlook is positive if the mover is likely to fail, so that every child is needed.
func (f *fork) outlook() int { return f.doubt + bits.OnesCount32(f.choices&^f.open) }

func (f *fork) inherit(above *fork) {
	f.doubt = min(max(above.outlook(), -1), 1)
	if f.target != above.target {
		f.doubt = -f.doubt // The other player is to move.
	}
}

// settle takes up a child's proof, if it has one.
func (f *fork) settle(lane uint, standing checkpoint.Standing, work uint64) {
	v, target, proven := reaches, f.children.Target[lane], ttable.Unknown()
	switch {
	case standing.Reaches:
		proven.Lower = int(target)
	case standing.Fails:
		v, proven.Upper = fails, int(target)-1
	default:
		return
	}
	f.table.Put(ttable.Key(f.children.Key.At(lane)), proven, work)
	if v.forParent(target, f.target) == reaches {
		f.won = 1 << lane
	} else {
		f.open &^= 1 << lane
	}
}

// choose returns the open children with the fewest other runs on them, or with the
// most if runs keep together here. Of those it prefers any that were left half done,
// which leads a resumed run back into its saved work.
func (f *fork) choose(all *standings) (fit lanes) {
	best, perRun := 0, 2
	if f.outlook() > 0 {
		perRun = -2
	}
	for rest := f.open; rest != 0; rest &= rest - 1 {
		lane := frame.Lowest(rest)
		merit := perRun * all[lane].Others
		if all[lane].Abandoned {
			merit++
		}
		if fit == 0 || merit > best {
			best, fit = merit, 0
		}
		if merit == best {
			fit |= 1 << lane
		}
	}
	return fit
}

// reconsider returns the child to go on with, now that other runs have made their choices.
func (f *fork) reconsider(all *standings) uint {
	if f.outlook() > 0 {
		return f.placeInLine(all)
	}
	// Join a larger group, or one as large with more runs senior to this.
	lane, group := f.lane, all[f.lane]
	group.Others++
	for rest := f.open &^ (1 << f.lane); rest != 0; rest &= rest - 1 {
		if other := all[frame.Lowest(rest)]; other.Others > group.Others || other.Others == group.Others && other.Seniors > group.Seniors {
			lane, group = frame.Lowest(rest), other
		}
	}
	return lane
}

// placeInLine deals the runs on the fork's lane, senior first, each to the child with
// the fewest. All of them deal alike, so a crowd spreads in one step.
func (f *fork) placeInLine(all *standings) (lane uint) {
	var runs [frame.Lanes]int
	for i := range all {
		runs[i] = all[i].Others
	}
	runs[f.lane] = 0
	for range all[f.lane].Seniors + 1 {
		lane = f.lane
		for rest := f.open; rest != 0; {
			next := f.children.MostPromising(rest)
			rest &^= 1 << next
			if runs[next] < runs[lane] {
				lane = next
			}
		}
		runs[lane]++
	}
	return lane
}
