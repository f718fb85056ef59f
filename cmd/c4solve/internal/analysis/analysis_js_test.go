package analysis

import (
	"testing"
	"time"
)

// Without a yield in both the prover and the estimate, this never ends.
func TestADeadlineFiresWithNoPreemption(t *testing.T) {
	e, r := newEngine(t, "9x8", "start")
	r.Timeout = 100 * time.Millisecond
	if answer, err := e.Analyze(t.Context(), r); err != nil || !answer.Open {
		t.Errorf("got %+v, %v", answer, err)
	}
}
