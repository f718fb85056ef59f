package ttable

// MaxScore is the largest score that a table holds, and -MaxScore the smallest.
const MaxScore = 63

// Bounds says that a score is from Lower to Upper, inclusive.
type Bounds struct{ Lower, Upper int }

// Unknown returns the bounds that say nothing.
func Unknown() Bounds { return Bounds{-MaxScore, MaxScore} }

// value is the part of an entry that is not key. Each bound is kept as its
// distance from the unknown one, so zero is an empty entry and larger is tighter.
//
// The priority decides what is evicted: see [Replacement].
//
//	| priority: 5 bits | lower: 7 bits | upper: 7 bits |
type value uint64

const (
	boundBits    = 7
	priorityBits = 5
	valueBits    = priorityBits + 2*boundBits

	upperField    value = 1<<boundBits - 1
	lowerField          = upperField << boundBits
	priorityField value = (1<<priorityBits - 1) << (2 * boundBits)
	valueField          = priorityField | lowerField | upperField
)

// newValue weakens a bound beyond MaxScore to one that fits.
func newValue(b Bounds) value {
	lower, upper := min(max(b.Lower+MaxScore, 0), 2*MaxScore), min(max(MaxScore-b.Upper, 0), 2*MaxScore)
	return value(lower<<boundBits | upper)
}

// withPriority adds a priority, which is at least 1 so that no entry looks empty.
func (v value) withPriority(priority int) value {
	return v | value(min(priority, 1<<priorityBits-1))<<(2*boundBits)
}

func (v value) bounds() Bounds {
	return Bounds{int(v&lowerField>>boundBits) - MaxScore, MaxScore - int(v&upperField)}
}

// merge returns all that two values for one key know.
func (v value) merge(w value) value {
	return max(v&priorityField, w&priorityField) | max(v&lowerField, w&lowerField) | max(v&upperField, w&upperField)
}
