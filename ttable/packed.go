package ttable

import (
	"math/bits"
	"runtime"
	"sync/atomic"
)

// In the packed layout a bucket is one cache line, with as many entries as fit
// at the width that the key needs. From its lowest bit:
//
//	| a tag for each entry | value, low rest, high rest, for each entry | ... | lock |
//
// The tag is the first byte of the key's rest. Comparing eight at once turns
// most misses away without unpacking anything, and without the lock.
type packing struct {
	ways              uint
	lowBits, highBits uint      // of the rest, after the tag
	entryBits         uint      // value and both rests
	tagsInUse         [2]uint64 // the top bit of each tag byte
	direct            bool      // the tag picks the entry
}

type packedBucket [cacheLine / 8]uint64

const (
	tagBits  = 8
	maxWays  = 16
	lockWord = len(packedBucket{}) - 1
	lockBit  = 1 << 63

	everyByte = 0x0101010101010101
)

func newPacking(m mixer, direct bool) *packing {
	l := &packing{direct: direct, lowBits: max(m.lowRestBits, tagBits) - tagBits, highBits: m.restBits - m.lowRestBits}
	l.entryBits = valueBits + l.lowBits + l.highBits
	l.ways = min((8*cacheLine-1)/(tagBits+l.entryBits), maxWays)
	for way := range l.ways {
		l.tagsInUse[way/8] |= 0x80 << (way % 8 * 8)
	}
	return l
}

// packedKey is the part of a key that an entry stores.
type packedKey struct{ tag, low, high uint64 }

func (t *Table) packedBucket(index uint64) *packedBucket {
	return (*packedBucket)(t.words[index*uint64(len(packedBucket{})):])
}

func (t *Table) findPacked(key Key) (*packedBucket, packedKey) {
	mixed := t.mixer.mix(key)
	rest := t.mixer.lowRest(mixed)
	return t.packedBucket(t.bucketOf(mixed)), packedKey{rest >> (64 - tagBits), rest << tagBits >> (64 - t.packing.lowBits), key.Hi}
}

func (t *Table) getPacked(key Key) value {
	b, k := t.findPacked(key)
	candidates := t.packing.candidates(b, k.tag)
	if candidates == 0 {
		return 0
	}
	if t.shared {
		snapshot := b.lock()
		b.unlock(&snapshot)
		b, candidates = &snapshot, t.packing.candidates(&snapshot, k.tag)
	}
	_, v := t.packing.match(b, candidates, k)
	return v
}

func (t *Table) putPacked(key Key, v value) {
	b, k := t.findPacked(key)
	if !t.shared {
		t.putInBucket(b, k, v)
		return
	}
	edited := b.lock()
	t.putInBucket(&edited, k, v)
	b.unlock(&edited)
}

func (t *Table) usedPacked(bucket uint64) (used int) {
	b := t.packedBucket(bucket)
	snapshot := b.lock()
	b.unlock(&snapshot)
	for way := range t.packing.ways {
		if t.packing.valueAt(&snapshot, way) != 0 {
			used++
		}
	}
	return used
}

// candidates returns a bit for every entry with that tag.
func (l *packing) candidates(b *packedBucket, tag uint64) uint {
	equalBytes := func(word int) uint {
		const low7, gather = 0x7f * everyByte, 0x0102040810204080
		differences := atomic.LoadUint64(&b[word]) ^ tag*everyByte
		zeros := l.tagsInUse[word] &^ (differences&low7 + low7 | differences)
		return uint(zeros >> 7 * gather >> 56)
	}
	return equalBytes(0) | equalBytes(1)<<8
}

// match returns the candidate that holds the key and its value, which is 0 if none does.
func (l *packing) match(b *packedBucket, candidates uint, k packedKey) (uint, value) {
	for ; candidates != 0; candidates &= candidates - 1 {
		way := uint(bits.TrailingZeros(candidates))
		at := l.offset(way)
		if b.read(at+valueBits, l.lowBits) == k.low && b.read(at+valueBits+l.lowBits, l.highBits) == k.high {
			// An empty entry looks like that of the key whose rest is 0.
			if v := l.valueAt(b, way); v != 0 {
				return way, v
			}
		}
	}
	return 0, 0
}

// putInBucket needs the bucket to itself.
func (t *Table) putInBucket(b *packedBucket, k packedKey, v value) {
	l := t.packing
	if l.direct {
		l.write(b, wayOf(k.tag, l.ways), k, v)
		return
	}
	way, known := l.match(b, l.candidates(b, k.tag), k)
	if known != 0 {
		b.write(l.offset(way), valueBits, uint64(v.merge(known)))
		return
	}

	keep := true
	if t.replace == ReplaceWork {
		way = l.leastWork(b)
	} else {
		way, keep = t.replace.place(v, k.tag, l.ways, func(way uint) value { return l.valueAt(b, way) })
	}
	if t.evictions != nil && l.valueAt(b, way) != 0 {
		t.evictions.Add(1)
	}
	if keep {
		l.write(b, way, k, v)
	}
}

func (l *packing) valueAt(b *packedBucket, way uint) value {
	return value(b.read(l.offset(way), valueBits))
}

func (l *packing) leastWork(b *packedBucket) (way uint) {
	least := ^uint64(0)
	for way := range l.ways {
		least = min(least, uint64(l.valueAt(b, way)&priorityField)|uint64(way))
	}
	return uint(least % maxWays)
}

func (l *packing) write(b *packedBucket, way uint, k packedKey, v value) {
	at := l.offset(way)
	b.write(way*tagBits, tagBits, k.tag)
	b.write(at, valueBits, uint64(v))
	b.write(at+valueBits, l.lowBits, k.low)
	b.write(at+valueBits+l.lowBits, l.highBits, k.high)
}

// offset returns the bit at which an entry's value starts.
func (l *packing) offset(way uint) uint { return l.ways*tagBits + way*l.entryBits }

// read returns a field of up to 64 bits, which may straddle two words. The index
// of the second wraps only where the field has no bits there.
func (b *packedBucket) read(at, width uint) uint64 {
	word, shift := at/64, at%64
	return (b[word%8]>>shift | b[(word+1)%8]<<1<<(63-shift)) & (1<<width - 1)
}

func (b *packedBucket) write(at, width uint, field uint64) {
	word, shift := at/64, at%64
	changes := b.read(at, width) ^ field
	b[word%8] ^= changes << shift
	b[(word+1)%8] ^= changes >> 1 >> (63 - shift)
}

// lock takes the bucket's lock and returns its contents. It is a true lock
// because a sequence counter could wrap around under a sleeping reader.
func (b *packedBucket) lock() (contents packedBucket) {
	for {
		last := atomic.LoadUint64(&b[lockWord]) &^ lockBit
		if atomic.CompareAndSwapUint64(&b[lockWord], last, last|lockBit) {
			contents[lockWord] = last
			break
		}
		runtime.Gosched()
	}
	for i := range lockWord {
		contents[i] = atomic.LoadUint64(&b[i])
	}
	return contents
}

// unlock replaces the bucket's contents and releases its lock.
func (b *packedBucket) unlock(contents *packedBucket) {
	for i := range b {
		if contents[i] != atomic.LoadUint64(&b[i]) {
			atomic.StoreUint64(&b[i], contents[i])
		}
	}
}
