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
	"sync/atomic"
	"unsafe"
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
	// shorter key gives more of them. Otherwise entries are whole words, which
	// is faster, wherever that is exact.
	Packed bool
	// Shared makes Get, Put and Fill safe for concurrent use, at some cost.
	Shared bool
	// Direct gives each key a single place, which Put overwrites whatever was
	// there. That is faster, and suits a small table that should hold the latest
	// entries rather than the costliest. A direct table cannot be shared, and
	// takes neither Replace nor CountEvictions.
	Direct bool
	// Replace says which entry makes room for a new one.
	Replace Replacement
	// Seed picks the hash, and so which keys compete for a bucket. Every seed
	// keeps the table exact, and all are equally fast.
	Seed uint64
	// CountEvictions turns on [Table.Evictions].
	CountEvictions bool
}

// Table maps keys to bounds.
type Table struct {
	words     []uint64
	buckets   uint64
	mixer     mixer
	layout    layout
	shared    bool
	replace   Replacement
	packing   *packing       // of the packed layout
	evictions *atomic.Uint64 // nil unless they are counted
	memory    memory
}

// layout is how a bucket holds its entries.
type layout uint8

const (
	singleWord layout = iota // direct.go
	wordPair                 // direct.go
	fourWords                // words.go
	packedLine               // packed.go
)

var bucketBytes = [...]uint64{singleWord: 8, wordPair: 16, fourWords: 8 * wordsPerBucket, packedLine: cacheLine}

// chooseLayout returns the fastest layout that is exact for a table of that size.
func chooseLayout(config Config, size uint64) layout {
	fitsWord := func(l layout, valueBits uint) bool {
		return config.KeyBits <= 64 && newMixer(config.KeyBits, size/bucketBytes[l], config.Seed).restBits+valueBits <= 64
	}
	switch {
	case config.Packed:
	case config.Direct && fitsWord(singleWord, directValueBits):
		return singleWord
	case config.Direct && config.KeyBits <= maxPairKeyBits:
		return wordPair
	case !config.Direct && fitsWord(fourWords, valueBits):
		return fourWords
	}
	return packedLine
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
	if !config.Replace.valid() {
		return nil, fmt.Errorf("unknown replacement policy %v", config.Replace)
	}
	if config.Direct && (config.Shared || config.Replace != ReplaceWork || config.CountEvictions) {
		return nil, errors.New("a direct table cannot be shared, take a replacement policy or count evictions")
	}
	size := config.Bytes / cacheLine * cacheLine
	if int64(int(size)) != size {
		return nil, errors.New("the table is larger than this machine can address")
	}

	t := &Table{shared: config.Shared, replace: config.Replace, layout: chooseLayout(config, uint64(size))}
	t.buckets = uint64(size) / bucketBytes[t.layout]
	t.mixer = newMixer(config.KeyBits, t.buckets, config.Seed)
	if t.layout == packedLine {
		t.packing = newPacking(t.mixer, config.Direct)
	}
	if config.CountEvictions {
		t.evictions = new(atomic.Uint64)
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
func (t *Table) Clear() {
	t.memory.zero()
	if t.evictions != nil {
		t.evictions.Store(0)
	}
}

// Get returns what is stored for a key, and false, with [Unknown], if nothing is.
func (t *Table) Get(key Key) (Bounds, bool) {
	var v value
	switch t.layout {
	case singleWord:
		v = t.getSingle(key.Lo)
	case wordPair:
		v = t.getPair(key)
	case fourWords:
		v = t.getWord(key.Lo)
	case packedLine:
		v = t.getPacked(key)
	}
	return v.bounds(), v != 0
}

// Put adds bounds to what is stored for a key; a direct table replaces it. Work
// is what it cost to find them, in any unit, and decides what is evicted.
func (t *Table) Put(key Key, bounds Bounds, work uint64) { t.PutAtDepth(key, bounds, work, 0) }

// PutAtDepth is [Table.Put] with the depth that [ReplaceDepth] and [ReplaceTwoTier]
// go by: how many moves ahead the search looked to find the bounds.
func (t *Table) PutAtDepth(key Key, bounds Bounds, work uint64, depth int) {
	switch v := newValue(bounds); t.layout {
	case singleWord:
		t.putSingle(key.Lo, v)
	case wordPair:
		t.putPair(key, v)
	case fourWords:
		t.putWord(key.Lo, v.withPriority(t.replace.priority(work, depth)))
	case packedLine:
		t.putPacked(key, v.withPriority(t.replace.priority(work, depth)))
	}
}

// Evictions returns how many entries have been lost for want of room since the
// table was made or cleared: overwritten by another key's, or dropped on arrival.
// It is 0 without [Config.CountEvictions].
func (t *Table) Evictions() uint64 {
	if t.evictions == nil {
		return 0
	}
	return t.evictions.Load()
}

// Packed reports whether entries are packed at the key's width, not in whole words.
func (t *Table) Packed() bool { return t.layout == packedLine }

// Bytes returns the table's size.
func (t *Table) Bytes() int64 { return 8 * int64(len(t.words)) }

// Entries returns how many keys the table can hold.
func (t *Table) Entries() int64 { return int64(t.buckets) * int64(t.ways()) }

func (t *Table) ways() int {
	switch t.layout {
	case fourWords:
		return wordsPerBucket
	case packedLine:
		return int(t.packing.ways)
	default:
		return 1
	}
}

// Fill estimates the share of entries in use, from 0 to 1. Keys spread evenly,
// so the first buckets stand for all, and the other pages stay untouched.
func (t *Table) Fill() float64 {
	sample, used := min(t.buckets, 1<<13), 0
	for bucket := range sample {
		used += t.used(bucket)
	}
	return float64(used) / float64(int(sample)*t.ways())
}

func (t *Table) used(bucket uint64) int {
	switch t.layout {
	case fourWords:
		return t.usedWords(bucket)
	case packedLine:
		return t.usedPacked(bucket)
	default:
		return int(min(t.words[bucket*bucketBytes[t.layout]/8], 1))
	}
}

// bucketOf scales a mixed key to the number of buckets, which needs no power of two.
func (t *Table) bucketOf(mixed uint64) uint64 {
	bucket, _ := bits.Mul64(mixed, t.buckets)
	return bucket
}

// Placement says where a table keeps each key, so that a caller can prefetch it.
// With m = Lo*LoFactor + Hi*HiFactor modulo 2^64, a key is in the 64-byte line
// m*Lines / 2^64, counted from Address.
type Placement struct {
	Address                   uintptr
	Lines, LoFactor, HiFactor uint64
}

// Placement returns where the table keeps its keys, until it is closed.
func (t *Table) Placement() Placement {
	return Placement{uintptr(unsafe.Pointer(&t.words[0])), uint64(t.Bytes()) / cacheLine, t.mixer.multiplier, t.mixer.highMultiplier}
}
