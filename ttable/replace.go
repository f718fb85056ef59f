package ttable

import (
	"fmt"
	"math/bits"
	"strings"
)

// Replacement is the rule by which a new key gets a place in its bucket. Under
// every rule, a key that is already stored keeps its place and gains the new bounds.
type Replacement uint8

const (
	// ReplaceWork overwrites the bucket's entry that took the least work.
	ReplaceWork Replacement = iota
	// ReplaceAlways gives each key one place, and overwrites whatever is there.
	ReplaceAlways
	// ReplaceDepth gives each key one place, and drops the new entry if a deeper
	// one is there. This is known as depth-preferred.
	ReplaceDepth
	// ReplaceTwoTier gives each key two places. The first is depth-preferred, and
	// the second takes whatever the first turns away.
	ReplaceTwoTier
)

var replacementNames = [...]string{ReplaceWork: "work", ReplaceAlways: "always", ReplaceDepth: "depth", ReplaceTwoTier: "two-tier"}

// Replacements returns every rule, the default first.
func Replacements() []Replacement {
	return []Replacement{ReplaceWork, ReplaceAlways, ReplaceDepth, ReplaceTwoTier}
}

// ParseReplacement returns the rule that [Replacement.String] calls name.
func ParseReplacement(name string) (Replacement, error) {
	for _, r := range Replacements() {
		if strings.EqualFold(name, r.String()) {
			return r, nil
		}
	}
	return 0, fmt.Errorf("unknown replacement policy %q: choose from %s", name, strings.Join(replacementNames[:], ", "))
}

// String returns "work", "always", "depth" or "two-tier".
func (r Replacement) String() string {
	if !r.valid() {
		return fmt.Sprintf("Replacement(%d)", uint8(r))
	}
	return replacementNames[r]
}

func (r Replacement) valid() bool { return int(r) < len(replacementNames) }

// priority returns the measure of an entry that the rule compares.
func (r Replacement) priority(work uint64, depth int) int {
	if r == ReplaceWork {
		return bits.Len64(work | 1)
	}
	return 1 + max(depth, 0)/2 // in pairs of moves, so that 60 moves fit the field
}

// place returns the way of a bucket that a new entry overwrites, and false if the
// entry is dropped. The tag is the first byte of the key's rest. It serves every
// rule but [ReplaceWork], for which each layout has faster code.
func (r Replacement) place(v value, tag uint64, ways uint, valueAt func(way uint) value) (uint, bool) {
	outranks := func(way uint) bool { return v&priorityField >= valueAt(way)&priorityField }
	switch r {
	case ReplaceDepth:
		way := wayOf(tag, ways)
		return way, outranks(way)
	case ReplaceTwoTier:
		firstTier := ways / 2
		if way := wayOf(tag, firstTier); outranks(way) {
			return way, true
		}
		return firstTier + wayOf(tag, ways-firstTier), true
	default:
		return wayOf(tag, ways), true
	}
}

// wayOf spreads tags evenly over some ways. The low half of the tag leads, since
// its top bit depends on the bucket.
func wayOf(tag uint64, ways uint) uint {
	return uint(bits.RotateLeft8(uint8(tag), 4)) * ways >> tagBits
}
