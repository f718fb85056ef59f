package ttable

// In the direct layouts a key has a single slot, and its entry has no work field.
// Keys that are short enough take one word, and others two:
//
//	| rest of the key | zeros | 1 | bounds |
//	| high word of the key   | 1 | bounds |    | low word of the key |

const (
	directValueBits = 2*boundBits + 1
	// directMark tells an entry from an empty slot. It is the lowest bit of the work.
	directMark value = 1 << (directValueBits - 1)
	// maxPairKeyBits is the longest key that two words hold.
	maxPairKeyBits = 128 - directValueBits
)

func (v value) withoutWork() uint64 { return uint64(v&(lowerField|upperField) | directMark) }

// directValue returns what is left of an entry once the key is cancelled out, or
// 0 if the key was another.
func directValue(remainder uint64) value {
	if remainder >= 1<<directValueBits {
		remainder = 0
	}
	return value(remainder)
}

func (t *Table) getSingle(key Key) value {
	mixed := key.Lo * t.mixer.multiplier
	return directValue(t.words[t.bucketOf(mixed)] ^ t.mixer.lowRest(mixed))
}

func (t *Table) putSingle(key Key, v value) {
	mixed := key.Lo * t.mixer.multiplier
	t.words[t.bucketOf(mixed)] = t.mixer.lowRest(mixed) | v.withoutWork()
}

func (t *Table) pair(key Key) *[2]uint64 {
	return (*[2]uint64)(t.words[2*t.bucketOf(t.mixer.mix(key)):])
}

func (t *Table) getPair(key Key) value {
	pair := t.pair(key)
	remainder := pair[0] ^ key.Hi<<directValueBits
	if pair[1] != key.Lo {
		remainder = 0
	}
	return directValue(remainder)
}

func (t *Table) putPair(key Key, v value) {
	*t.pair(key) = [2]uint64{key.Hi<<directValueBits | v.withoutWork(), key.Lo}
}
