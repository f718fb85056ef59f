package solver

import (
	"github.com/c4solve/c4solve/internal/uint128"
	"github.com/c4solve/c4solve/solver/internal/frame"
	"github.com/c4solve/c4solve/solver/internal/neartable"
	"github.com/c4solve/c4solve/ttable"
)

// Where a node's children are stored, and under what key, follows from its [frame.Nodes.Horizon].
const (
	// Up to leafHorizon, a live key takes longer to make than the nodes that it saves.
	leafHorizon = 4
	// Up to nearHorizon, children go to a table of the thread's own, which stays in
	// cache: searching one again costs less than a trip to main memory.
	nearHorizon = 18
)

// The most that a thread's own tables take. Each is a whole number of cache lines.
const (
	nearTableBytes  = 512 << 10
	earlyTableBytes = 128 << 10
	cacheLineBytes  = 64
)

// tables is where one worker stores what it has proven.
type tables struct {
	leaf, near, far tier
	// live is the table of the leaf and near tiers. If it is nil, they use the early one.
	live *neartable.Table
	// early is the far tier's table until the solver has warmed up.
	early *ttable.Table
}

// tier is a table, and how the kernel prepares the keys that go there.
type tier struct {
	table  *ttable.Table // nil for [tables.live]
	lookup frame.Lookup
}

func newTier(table *ttable.Table, keys frame.KeyKind) tier {
	p := table.Placement()
	placement := frame.Placement{Address: p.Address, Lines: p.Lines, Key: uint128.Uint128{Lo: p.LoFactor, Hi: p.HiFactor}}
	return tier{table, frame.Lookup{Keys: keys, Placement: placement}}
}

func newLiveTier(live *neartable.Table, keys frame.KeyKind) tier {
	return tier{lookup: frame.Lookup{Keys: keys, Placement: live.Placement()}}
}

// tierAt returns the tier for the children of a node with that horizon.
func (t *tables) tierAt(horizon int64) *tier {
	switch {
	case horizon > nearHorizon:
		return &t.far
	case horizon > leafHorizon:
		return &t.near
	default:
		return &t.leaf
	}
}

// ownBytes returns the sizes of each thread's own two tables. Those of all threads take at
// most a quarter of the memory, which leaves none if it is tiny and the threads are many.
// An encoding keys whole boards, so with one there is no table of live keys.
func (o Options) ownBytes() (live, early int64) {
	if o.SingleTable {
		return 0, 0
	}
	share := o.Memory / 4 / int64(o.Threads)
	share -= share % cacheLineBytes
	if o.Keyer != nil || share < 2*neartable.MinBytes {
		return 0, min(share, nearTableBytes)
	}
	live = nearTableBytes
	for live > share-cacheLineBytes {
		live /= 2
	}
	return live, min(share-live, earlyTableBytes)
}

// newTables gives a thread its own tables. Without any, it uses the main one for every node.
func (s *Solver) newTables() (tables, error) {
	liveBytes, earlyBytes := s.options.ownBytes()
	t := tables{early: s.main}
	if earlyBytes > 0 {
		var err error
		if t.early, err = s.addTable(ttable.Config{Bytes: earlyBytes, Direct: true}); err != nil {
			return tables{}, err
		}
	}
	t.leaf, t.near = newTier(t.early, frame.PlainKeys), newTier(t.early, frame.PlainKeys)
	if liveBytes > 0 {
		t.live = neartable.New(s.geometry, liveBytes)
		t.leaf, t.near = newLiveTier(t.live, frame.PlainKeys), newLiveTier(t.live, frame.LiveKeys)
		s.setup.TableBytes += t.live.Bytes()
		s.setup.TableEntries += t.live.Entries()
	}
	return t, nil
}

func (s *Solver) addTable(config ttable.Config) (*ttable.Table, error) {
	config.KeyBits, config.Seed = s.geometry.KeyBits(), s.options.HashSeed
	if keyer := s.options.Keyer; keyer != nil {
		config.KeyBits, config.Packed = keyer.MaxBits(), true
	}
	table, err := ttable.New(config)
	if err != nil {
		return nil, err
	}
	s.tables = append(s.tables, table)
	s.setup.TableBytes += table.Bytes()
	s.setup.TableEntries += table.Entries()
	return table, nil
}
