package cli

import (
	"context"
	"strings"
	"testing"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver/checkpoint"
)

func TestCheckpointInfoWarnsOfContradictoryBounds(t *testing.T) {
	dir, start := t.TempDir(), position.New(position.Standard())
	for _, score := range []position.Score{0, -1} {
		err := checkpoint.Do(t.Context(), checkpoint.Options{Dir: dir, Size: start.Size()}, func(_ context.Context, c *checkpoint.Checkpoint) error {
			c.Note(start, score, score, c.Threshold())
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	var out, messages strings.Builder
	exit := Run(t.Context(), []string{"checkpoint", "info", dir}, Streams{In: strings.NewReader(""), Out: &out, Err: &messages})
	if exit != 0 || strings.Contains(out.String(), "\nstart") || !strings.Contains(messages.String(), "the bounds of start contradict each other") {
		t.Errorf("exit %d with %q and %q", exit, &out, &messages)
	}
}
