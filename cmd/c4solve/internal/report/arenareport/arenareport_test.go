package arenareport

import "testing"

func TestPercentNeverRoundsUpToAll(t *testing.T) {
	if got := percent(99_999, 100_000); got != "99.9%" {
		t.Errorf("got %s", got)
	}
}
