package ttable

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

// single returns the slot of a key that takes one word, and the key's part of its entry.
func (t *Table) single(key uint64) (slot *uint64, rest uint64) {
	mixed := t.mixer.mix(Key{Lo: key})
	return &t.words[t.bucketOf(mixed)], t.mixer.lowRest(mixed)
}

func (t *Table) getSingle(key uint64) value {
	slot, rest := t.single(key)
	if v := value(*slot ^ rest); v.isDirectHit() {
		return v
	}
	return 0
}

func (t *Table) putSingle(key uint64, v value) {
	slot, rest := t.single(key)
	*slot = rest | uint64(v|directMark)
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
