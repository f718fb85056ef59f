package ttable

import (
	"math/bits"
	"math/rand/v2"
)

// The multipliers of seed 0. Any odd one would keep the table exact, since
// multiplying by an odd number is a bijection modulo any power of two.
const (
	defaultLowMultiplier  = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio
	defaultHighMultiplier = 0xd1342543de82ef95
)

// mixer splits a key into the part that picks a bucket and the rest.
//
// The mixed keys that fall into one of n buckets are a run of at most 2^64 / n
// numbers. No two in such a run differ only in their top floor(log2 n) bits, so
// an entry need not store those.
type mixer struct {
	multiplier     uint64 // also moves a key of under 64 bits to the top of the word
	highMultiplier uint64 // for the bits of the key above the 64th
	addressBits    uint   // floor(log2 n)
	lowRestBits    uint   // what remains of the mixed word
	restBits       uint   // those, and the bits of the key above the 64th
}

func newMixer(keyBits int, buckets, seed uint64) mixer {
	low, high := uint64(defaultLowMultiplier), uint64(defaultHighMultiplier)
	if seed != 0 {
		rng := rand.NewPCG(seed, 0)
		low, high = rng.Uint64()|1, rng.Uint64()|1
	}
	lowBits, addressBits := min(keyBits, 64), bits.Len64(buckets)-1
	lowRestBits := max(lowBits-addressBits, 0)
	return mixer{
		multiplier:     low << (64 - lowBits),
		highMultiplier: high,
		addressBits:    uint(addressBits),
		lowRestBits:    uint(lowRestBits),
		restBits:       uint(lowRestBits + keyBits - lowBits),
	}
}

// mix is a bijection of key.Lo for each key.Hi, which is stored as it is.
func (m *mixer) mix(key Key) uint64 { return key.Lo*m.multiplier + key.Hi*m.highMultiplier }

// lowRest returns the bits of a mixed key that its bucket does not imply, at the
// top of the word.
func (m *mixer) lowRest(mixed uint64) uint64 { return mixed << (m.addressBits & 63) }
