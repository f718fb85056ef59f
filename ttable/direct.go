package ttable

import "math/bits"

// In the direct layouts a key has a single slot, and its entry has no priority.
// Keys that are short enough take one word, and others two:
//
//	| rest of the key | zeros | 1 | bounds |
//	| high word of the key   | 1 | bounds |    | low word of the key |

const (
	directValueBits = 2*boundBits + 1
	// directMark tells an entry from an empty slot. It is the lowest bit of the priority.
	directMark value = 1 << (directValueBits - 1)
	// maxPairKeyBits is the longest key that two words hold.
	maxPairKeyBits = 128 - directValueBits
)

// isDirectHit reports whether v, an entry with a key cancelled out of it, was that key's.
func (v value) isDirectHit() bool { return v>>(directValueBits-1) == 1 }

// Slots is a view of a direct table whose entries are single words. Its methods
// are small enough to be inlined, which matters in a table that stays in cache.
type Slots Table

// Slots returns that view of the table, or nil if it has another layout.
func (t *Table) Slots() *Slots {
	if t.layout != singleWord {
		return nil
	}
	return (*Slots)(t)
}

// Get is [Table.Get], except that the bounds mean nothing on a miss.
func (s *Slots) Get(key uint64) (Bounds, bool) {
	slot, rest := s.find(key)
	v := value(*slot ^ rest)
	return v.bounds(), v.isDirectHit()
}

// Put is [Table.Put].
func (s *Slots) Put(key uint64, bounds Bounds) {
	slot, rest := s.find(key)
	*slot = rest | uint64(newValue(bounds)|directMark)
}

func (s *Slots) find(key uint64) (slot *uint64, rest uint64) {
	key *= s.mixer.multiplier
	index, _ := bits.Mul64(key, s.buckets)
	return &s.words[index], key << (s.mixer.addressBits & 63)
}

func (t *Table) pair(key Key) *[2]uint64 {
	return (*[2]uint64)(t.words[2*t.bucketOf(t.mixer.mix(key)):])
}

func (t *Table) getPair(key Key) value {
	pair := t.pair(key)
	if v := value(pair[0] ^ key.Hi<<directValueBits); v.isDirectHit() && pair[1] == key.Lo {
		return v
	}
	return 0
}

func (t *Table) putPair(key Key, v value) {
	*t.pair(key) = [2]uint64{key.Hi<<directValueBits | uint64(v|directMark), key.Lo}
}
