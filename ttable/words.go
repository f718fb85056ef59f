package ttable

import "sync/atomic"

// In the word layout an entry is one 64-bit word, so threads need no lock: a
// race can lose a bound but never mix two.
//
//	| rest of the key | zeros | value |

const wordsPerBucket = 4

type wordBucket [wordsPerBucket]uint64

func (t *Table) wordBucket(index uint64) *wordBucket {
	return (*wordBucket)(t.words[index*wordsPerBucket:])
}

// find returns the bucket of a key, and the key's part of its entry.
func (t *Table) find(key uint64) (bucket *wordBucket, rest uint64) {
	mixed := t.mixer.mix(Key{Lo: key})
	return t.wordBucket(t.bucketOf(mixed)), t.mixer.lowRest(mixed)
}

// getWord has no branch to mispredict: once the key is cancelled out, an entry
// that matches is smaller than any that does not. Subtracting 1 sends an empty
// entry to the back when the rest is 0 as well.
func (t *Table) getWord(key uint64) value {
	b, rest := t.find(key)
	distance := func(i int) uint64 { return atomic.LoadUint64(&b[i]) ^ rest - 1 }
	nearest := min(min(distance(0), distance(1)), min(distance(2), distance(3))) + 1
	return value(nearest).ifMatched()
}

// ifMatched returns v if no bits of a key remain above it, and otherwise 0.
func (v value) ifMatched() value {
	return v & value((int64(v>>valueBits)-1)>>63)
}

func (t *Table) putWord(key uint64, v value) {
	b, rest := t.find(key)
	// Rank the entries by priority, the key's own first, with the index in the low bits.
	rank := func(i uint64) uint64 {
		entry := atomic.LoadUint64(&b[i])
		return uint64(value(entry)&priorityField&^value(entry^rest).ifMatched()) | i
	}
	way, keep := uint(min(min(rank(0), rank(1)), min(rank(2), rank(3)))), true
	if t.replace != ReplaceWork {
		way, keep = b.place(t.replace, rest, v)
	}
	slot := &b[way%wordsPerBucket]
	old := atomic.LoadUint64(slot)
	known := value(old ^ rest).ifMatched()
	if t.evictions != nil && old != 0 && known == 0 {
		t.evictions.Add(1)
	}
	if !keep {
		return
	}

	entry := rest | uint64(v.merge(known))
	if t.shared {
		atomic.StoreUint64(slot, entry)
	} else {
		*slot = entry // an atomic store would be an exchange, several times as slow
	}
}

// place is [Replacement.place], unless the bucket already holds the key.
func (b *wordBucket) place(replace Replacement, rest uint64, v value) (uint, bool) {
	entryAt := func(way uint) value { return value(atomic.LoadUint64(&b[way])) }
	for way := range uint(wordsPerBucket) {
		if (entryAt(way) ^ value(rest)).ifMatched() != 0 {
			return way, true
		}
	}
	return replace.place(v, rest>>(64-tagBits), wordsPerBucket, entryAt)
}

func (t *Table) usedWords(bucket uint64) (used int) {
	b := t.wordBucket(bucket)
	for i := range b {
		if atomic.LoadUint64(&b[i]) != 0 {
			used++
		}
	}
	return used
}
