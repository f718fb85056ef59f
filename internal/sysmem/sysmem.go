// Package sysmem reports how much memory there is, and how much this process used.
package sysmem

import (
	"math"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/pbnjay/memory"
)

// Limit returns the bytes of memory that the machine has or, if that is less,
// that the container (cgroup v1 or v2) allows. If neither is known it returns
// [math.MaxInt64].
func Limit() int64 {
	// Any error means that no cgroup limit applies or can be read.
	container, _ := memlimit.FromCgroup()
	return leastKnown(memory.TotalMemory(), container)
}

// leastKnown returns the least of the limits, of which 0 stands for unknown.
func leastKnown(limits ...uint64) int64 {
	least := uint64(math.MaxInt64)
	for _, limit := range limits {
		if limit != 0 {
			least = min(least, limit)
		}
	}
	return int64(least)
}

// PeakRSS returns the most bytes that this process has had resident, or 0 if
// the system does not say.
func PeakRSS() int64 { return peakRSS() }
