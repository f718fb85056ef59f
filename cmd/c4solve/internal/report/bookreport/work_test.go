package bookreport

import (
	"testing"
	"time"

	"github.com/c4solve/c4solve/solver/book"
)

func TestProgressLineEstimatesFromThisRunAlone(t *testing.T) {
	got := ProgressLine(book.Progress{Done: 1100, Resumed: 1000, Total: 1400}, time.Minute)
	if want := "1,100 of 1,400 positions solved after 1m0s, about 3m0s left"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
