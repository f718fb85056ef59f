package checkpoint

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/c4solve/c4solve/position"
)

const (
	// firstThreshold is how many nodes make a search worth saving: some 15 ms of them.
	firstThreshold = 100_000
	// proofsPerDoubling raises the threshold as proofs mount. So no proof is ever dropped,
	// and yet their memory grows only with the logarithm of the work.
	proofsPerDoubling = 1 << 19
	// tallyInterval is how often a run records its nodes, which also shows that it lives.
	tallyInterval = time.Second
)

var errContradiction = errors.New("two proofs contradict each other, so a machine or a program that wrote here is faulty: start a new checkpoint")

// bounds are what is known of a score, inclusive.
type bounds struct {
	lower, upper int8
	fromOthers   bool // from another run
}

// scores holds bounds by position.
type scores map[Key]bounds

func (s scores) of(key Key) bounds {
	if known, ok := s[key]; ok {
		return known
	}
	return bounds{lower: math.MinInt8, upper: math.MaxInt8}
}

// learn takes the answer to a question, and reports whether it is news.
func (s scores) learn(q Question, reached, fromOthers bool) bool {
	old := s.of(q.Key)
	known := bounds{old.lower, min(old.upper, int8(q.Target-1)), old.fromOthers || fromOthers}
	if reached {
		known.lower, known.upper = max(old.lower, int8(q.Target)), old.upper
	}
	s[q.Key] = known
	return known != old
}

func (b bounds) reach(target position.Score) bool { return position.Score(b.lower) >= target }
func (b bounds) fail(target position.Score) bool  { return position.Score(b.upper) < target }

// run is another process that works, or worked, in the folder.
type run struct {
	// senior says which of it and this run stays when both take up one question.
	senior, alive bool
}

// ledger is all that a run knows of the folder, and what it has still to write there.
type ledger struct {
	mutex         sync.RWMutex
	proofs, asked scores
	// begun holds the open questions that any run has claimed, each with the other
	// runs that have not released it.
	begun map[Question][]*run
	// held counts this run's threads on each question, and told is those that its file claims.
	held      map[Question]int
	told      map[Question]bool
	unwritten []record
	lastTally time.Time
	tallied   uint64 // nodes, by all runs
	others    int    // alive
	fault     error

	untallied, news, doublings atomic.Uint64
	bytes                      atomic.Int64
}

func newLedger() *ledger {
	return &ledger{proofs: scores{}, asked: scores{}, begun: map[Question][]*run{}, held: map[Question]int{}, told: map[Question]bool{}}
}

// Standing is what a checkpoint knows of a question.
type Standing struct {
	// Reaches and Fails are proven. FromOthers means that another run proved something
	// of the position, which this run's table may never have held.
	Reaches, Fails, FromOthers bool
	// Others counts the other live runs that are searching it, and Seniors those of
	// them that this run gives way to.
	Others, Seniors int
	// Abandoned means that work was begun on it, and that nobody is on it now.
	Abandoned bool
}

// Look returns the standing of a question.
func (l *ledger) Look(q Question) Standing {
	l.mutex.RLock()
	defer l.mutex.RUnlock()
	known := l.proofs.of(q.Key)
	s := Standing{Reaches: known.reach(q.Target), Fails: known.fail(q.Target), FromOthers: known.fromOthers}
	runs, begun := l.begun[q]
	for _, other := range runs {
		if other.alive {
			s.Others++
			if other.senior {
				s.Seniors++
			}
		}
	}
	s.Abandoned = begun && s.Others == 0 && l.held[q] == 0
	return s
}

// News changes whenever another run may have changed a [Standing].
func (l *ledger) News() uint64 { return l.news.Load() }

// Threshold returns how many nodes make a search worth claiming and saving.
func (l *ledger) Threshold() uint64 { return firstThreshold << l.doublings.Load() }

// Spend counts nodes that this run has searched.
func (l *ledger) Spend(nodes uint64) { l.untallied.Add(nodes) }

// Claim tells other runs that a thread is searching a question, until [Checkpoint.Release].
func (l *ledger) Claim(q Question) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.held[q]++
	if _, begun := l.begun[q]; !begun {
		l.begun[q] = nil
	}
}

// Release ends a claim.
func (l *ledger) Release(q Question) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.held[q]--
	if l.held[q] == 0 {
		delete(l.held, q)
	}
}

// Prove saves the answer to a question if it took many nodes, now or in an earlier attempt.
func (l *ledger) Prove(q Question, reached bool, nodes uint64) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if _, begun := l.begun[q]; !begun && nodes < l.Threshold() {
		return
	}
	r := record{fails, q}
	if reached {
		r.kind = reaches
	}
	delete(l.told, q) // A proof ends a claim.
	news, err := l.enter(r, false)
	l.fault = cmp.Or(l.fault, err)
	if news {
		l.unwritten = append(l.unwritten, r)
	}
}

func (l *ledger) enter(proof record, fromOthers bool) (news bool, err error) {
	delete(l.begun, proof.Question)
	news = l.proofs.learn(proof.Question, proof.kind == reaches, fromOthers)
	l.doublings.Store(uint64(len(l.proofs) / proofsPerDoubling))
	if known := l.proofs[proof.Key]; known.lower > known.upper {
		return news, errContradiction
	}
	return news, nil
}

// Note records for [Describe] the bounds of a position that was asked for, once that
// has taken many nodes.
func (l *ledger) Note(p position.Position, lower, upper position.Score, nodes uint64) {
	key := keyOfPosition(p)
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if _, noted := l.asked[key]; !noted && nodes < l.Threshold() {
		return
	}
	for _, r := range []record{{askedReaches, Question{key, lower}}, {askedFails, Question{key, upper + 1}}} {
		if l.asked.learn(r.Question, r.kind == askedReaches, false) {
			l.unwritten = append(l.unwritten, r)
		}
	}
}

// hear takes a record from another run's file.
func (l *ledger) hear(from *run, r record) (err error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	switch q := r.Question; r.kind {
	case reaches, fails:
		_, err = l.enter(r, true)
	case claims, releases:
		if known := l.proofs.of(q.Key); !known.reach(q.Target) && !known.fail(q.Target) {
			l.begun[q] = slices.DeleteFunc(l.begun[q], func(other *run) bool { return other == from })
			if r.kind == claims {
				l.begun[q] = append(l.begun[q], from)
			}
		}
	case askedReaches, askedFails:
		l.asked.learn(q, r.kind == askedReaches, true)
	case tally:
		l.tallied += q.Key.Lo
	}
	l.news.Add(1)
	return err
}

func (l *ledger) setAlive(other *run, alive bool) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if other.alive == alive {
		return
	}
	other.alive = alive
	if alive {
		l.others++
	} else {
		l.others--
	}
	l.news.Add(1)
}

// takeNews returns the records that this run has to write. Most claims end between
// two calls, and are never written.
func (l *ledger) takeNews(last bool) ([]record, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	records := l.unwritten
	l.unwritten = nil
	for q := range l.told {
		if l.held[q] == 0 {
			records = append(records, record{releases, q})
			delete(l.told, q)
		}
	}
	for q := range l.held {
		if !l.told[q] {
			records = append(records, record{claims, q})
			l.told[q] = true
		}
	}
	if l.untallied.Load() > 0 && (last || time.Since(l.lastTally) >= tallyInterval) {
		nodes := l.untallied.Swap(0)
		records = append(records, record{tally, Question{Key: Key{Lo: nodes}}})
		l.tallied, l.lastTally = l.tallied+nodes, time.Now()
	}
	return records, l.fault
}

// Totals are the figures of a checkpoint, over all its runs.
type Totals struct {
	// Proofs counts the positions with a proven bound.
	Proofs int
	Nodes  uint64
	Bytes  int64
	// Others counts the other runs that are at work.
	Others int
}

// Totals returns the figures so far.
func (l *ledger) Totals() Totals {
	l.mutex.RLock()
	defer l.mutex.RUnlock()
	return Totals{len(l.proofs), l.tallied + l.untallied.Load(), l.bytes.Load(), l.others}
}
