package sysmem

import (
	"bytes"
	"math"
	"runtime"
	"testing"
)

func TestLeastKnown(t *testing.T) {
	for _, test := range []struct {
		machine, container uint64
		want               int64
	}{{8, 2, 2}, {8, 0, 8}, {0, 2, 2}, {8, math.MaxUint64, 8}, {0, 0, math.MaxInt64}} {
		if got := leastKnown(test.machine, test.container); got != test.want {
			t.Errorf("%+v: got %d", test, got)
		}
	}
}

func TestPeakCountsTouchedMemory(t *testing.T) {
	const touched = 32 << 20
	block := bytes.Repeat([]byte{1}, touched)
	peak, limit := PeakRSS(), Limit()
	runtime.KeepAlive(block)
	if peak < touched || peak > limit || limit == math.MaxInt64 {
		t.Errorf("peak %d and limit %d after touching %d bytes", peak, limit, touched)
	}
}
