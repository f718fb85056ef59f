// Package ttable is a fixed-size transposition table: keys in, score bounds out.
//
// It is exact. A key is mixed by a bijection; the top bits of the result pick a
// bucket, and the entry keeps all the others. An entry can be evicted, but it is
// never returned for another key, whatever the size of the table.
package ttable

import (
	"errors"
	"fmt"
	"math/bits"
)

// Key is an unsigned number of up to [Config.KeyBits] bits, Lo holding bits 0 to 63.
type Key struct{ Lo, Hi uint64 }

// Config describes a table.
type Config struct {
	// Bytes is the most memory that the table takes: any amount from 64.
	Bytes int64
	// KeyBits is the length of the longest key, from 1 to 128.
	KeyBits int
	// Packed asks for entries that are only as wide as the key needs, so that a
	// shorter key gives more of them. Otherwise entries are 8-byte words, which
	// is faster, unless a word is too small to be exact.
	Packed bool
	// Shared makes Get, Put and Fill safe for concurrent use, at some cost.
	Shared bool
}

// Table maps keys to bounds. When a bucket is full, the entry that took the
// least work makes room.
type Table struct {
	memory  memory
	words   []uint64
	buckets uint64
	mixer   mixer
	shared  bool
	packed  *packedLayout // nil for 8-byte words
}

const cacheLine = 64

// New returns an empty table. Its pages are touched only when first used.
// Close it to return them.
func New(config Config) (*Table, error) {
	if config.KeyBits < 1 || config.KeyBits > 128 {
		return nil, fmt.Errorf("a table key has 1 to 128 bits, not %d", config.KeyBits)
	}
	if config.Bytes < cacheLine {
		return nil, fmt.Errorf("a table needs at least %d bytes, not %d", cacheLine, config.Bytes)
	}
	size := config.Bytes / cacheLine * cacheLine
	if int64(int(size)) != size {
		return nil, errors.New("the table is larger than this machine can address")
	}

	t := &Table{shared: config.Shared, buckets: uint64(size) / (8 * wordsPerBucket)}
	t.mixer = newMixer(config.KeyBits, t.buckets)
	if config.Packed || config.KeyBits > 64 || t.mixer.restBits+valueBits > 64 {
		t.buckets = uint64(size) / cacheLine
		t.mixer = newMixer(config.KeyBits, t.buckets)
		t.packed = newPackedLayout(t.mixer)
	}

	var err error
	if t.memory, err = allocate(int(size)); err != nil {
		return nil, fmt.Errorf("allocate a table of %d bytes: %w", size, err)
	}
	t.words = t.memory.words()
	return t, nil
}

// Close frees the table's memory. The table must not be used afterwards.
func (t *Table) Close() error {
	t.words = nil
	return t.memory.free()
}

// Clear empties the table. Nothing else may use it meanwhile.
func (t *Table) Clear() { t.memory.zero() }

// Get returns what is stored for a key, and false, with [Unknown], if nothing is.
func (t *Table) Get(key Key) (Bounds, bool) {
	var v value
	if t.packed == nil {
		v = t.getWord(key.Lo)
	} else {
		v = t.getPacked(key)
	}
	return v.bounds(), v != 0
}

// Put adds bounds to what is stored for a key. Work is what it cost to find
// them, in any unit, and decides what is evicted.
func (t *Table) Put(key Key, bounds Bounds, work uint64) {
	if t.packed == nil {
		t.putWord(key.Lo, newValue(bounds, work))
	} else {
		t.putPacked(key, newValue(bounds, work))
	}
}

// Packed reports whether entries are packed at the key's width, not in 8-byte words.
func (t *Table) Packed() bool { return t.packed != nil }

// Bytes returns the table's size.
func (t *Table) Bytes() int64 { return 8 * int64(len(t.words)) }

// Entries returns how many keys the table can hold.
func (t *Table) Entries() int64 { return int64(t.buckets) * int64(t.ways()) }

func (t *Table) ways() int {
	if t.packed == nil {
		return wordsPerBucket
	}
	return int(t.packed.ways)
}

// Fill estimates the share of entries in use, from 0 to 1. Keys spread evenly,
// so the first buckets stand for all, and the other pages stay untouched.
func (t *Table) Fill() float64 {
	sample, used := min(t.buckets, 1<<13), 0
	for bucket := range sample {
		if t.packed == nil {
			used += t.usedWords(bucket)
		} else {
			used += t.usedPacked(bucket)
		}
	}
	return float64(used) / float64(int(sample)*t.ways())
}

// bucketOf scales a mixed key to the number of buckets, which needs no power of two.
func (t *Table) bucketOf(mixed uint64) uint64 {
	bucket, _ := bits.Mul64(mixed, t.buckets)
	return bucket
}
