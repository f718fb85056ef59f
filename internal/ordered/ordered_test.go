package ordered

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func upTo(n int) func(func(int) bool) {
	return func(yield func(int) bool) {
		for i := range n {
			if !yield(i) {
				return
			}
		}
	}
}

func same(_ context.Context, i int) (int, error) { return i, nil }

func collectInto(all *[]int) func([]int) error {
	return func(results []int) error {
		*all = append(*all, results...)
		return nil
	}
}

func TestKeepsOrder(t *testing.T) {
	for _, workers := range []int{0, 1, 7} {
		for _, n := range []int{0, 1, Window, 3*Window + 1} {
			var got []int
			if err := Map(t.Context(), workers, upTo(n), same, collectInto(&got)); err != nil || !slices.Equal(got, slices.Collect(upTo(n))) {
				t.Errorf("%d items on %d workers: %d results, error %v", n, workers, len(got), err)
			}
		}
	}
}

func TestSlowItemHoldsBackExactlyOneWindow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var started atomic.Int64
		var got []int
		err := Map(t.Context(), 2, upTo(2*Window), func(_ context.Context, i int) (int, error) {
			started.Add(1)
			if i == 0 {
				time.Sleep(time.Hour)
				if started.Load() != Window {
					t.Errorf("%d items started during the first, want %d", started.Load(), Window)
				}
			}
			return i, nil
		}, collectInto(&got))
		if err != nil || len(got) != 2*Window {
			t.Errorf("%d results, error %v", len(got), err)
		}
	})
}

func TestEmitsBeforeTheNextItemAndLeavesABlockedSource(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancelCause(t.Context())
		unblock := make(chan struct{})
		defer close(unblock)
		oneThenBlock := func(yield func(int) bool) {
			yield(0)
			<-unblock
		}
		err := Map(ctx, 2, oneThenBlock, same, func([]int) error {
			cancel(errors.New("a signal"))
			return nil
		})
		if !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	})
}

func TestErrorsStopTheWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		failure := errors.New("failure")
		var got []int
		err := Map(t.Context(), 3, upTo(10*Window), func(ctx context.Context, i int) (int, error) {
			switch {
			case i == 5:
				time.Sleep(time.Second)
				return 0, failure
			case i > 5:
				<-ctx.Done()
				return 0, ctx.Err()
			}
			return i, nil
		}, collectInto(&got))
		if !errors.Is(err, failure) || !slices.Equal(got, []int{0, 1, 2, 3, 4}) {
			t.Errorf("a failure of work: %v, error %v", got, err)
		}
		if err := Map(t.Context(), 3, upTo(10*Window), same, func([]int) error { return failure }); !errors.Is(err, failure) {
			t.Errorf("a failure of emit: error %v", err)
		}
	})
}

func BenchmarkMap(b *testing.B) {
	if err := Map(b.Context(), 2, upTo(b.N), same, func([]int) error { return nil }); err != nil {
		b.Fatal(err)
	}
}
