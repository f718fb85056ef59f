package scheduler

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
)

// These tests run on a fake clock, with jobs that sleep in place of searching.

const limit = 10 * time.Second

var sizes = slices.Collect(position.Sizes())

type emptyBook struct{}

func (emptyBook) Score(position.Position) (position.Score, bool) { return 0, false }

func newScheduler(t *testing.T, threads, queue int) *Scheduler {
	t.Helper()
	s, err := New(Config{
		Memory: MinMemory, Threads: threads, Queue: queue,
		Books: map[position.Size]solver.Book{position.Standard(): emptyBook{}},
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := s.Close(); err != nil {
			t.Error(err)
		}
	})
	return s
}

// costing returns a job that is settled by one call of that length.
func costing(cost time.Duration) Job {
	return func(ctx context.Context, _ *solver.Solver) (bool, error) {
		if cost == 0 {
			return false, nil
		}
		select {
		case <-time.After(cost):
			return false, nil
		case <-ctx.Done():
			if errors.Is(ctx.Err(), context.Canceled) {
				return true, ctx.Err()
			}
			return true, nil
		}
	}
}

// timed runs a job, and returns how long that took.
func timed(ctx context.Context, s *Scheduler, size position.Size, cost time.Duration) (time.Duration, error) {
	started := time.Now()
	err := s.Run(ctx, size, limit, costing(cost))
	return time.Since(started), err
}

func TestHardJobsDoNotHoldUpEasyOnes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newScheduler(t, 1, 64)
		var hard sync.WaitGroup
		for _, size := range sizes[:5] {
			hard.Go(func() {
				if took, err := timed(t.Context(), s, size, time.Hour); err != nil || took > limit {
					t.Errorf("a hard job took %v: %v", took, err)
				}
			})
		}
		time.Sleep(4 * time.Second)
		for cost, want := range map[time.Duration]time.Duration{
			0: 0, time.Millisecond: time.Millisecond, 300 * time.Millisecond: 300*time.Millisecond + tries[0].limit,
		} {
			if took, err := timed(t.Context(), s, position.Standard(), cost); err != nil || took != want {
				t.Errorf("a job of %v took %v, want %v: %v", cost, took, want, err)
			}
		}
		hard.Wait()
	})
}

func TestFullQueueRefusesAtOnceAndEmptiesWhenClientsLeave(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const queue = 6
		s := newScheduler(t, 1, queue)
		clients, leave := context.WithCancel(t.Context())
		var hard sync.WaitGroup
		for range queue {
			hard.Go(func() {
				if took, err := timed(clients, s, sizes[0], time.Hour); !errors.Is(err, context.Canceled) || took != 0 {
					t.Errorf("an abandoned job took %v: %v", took, err)
				}
			})
		}
		synctest.Wait()
		if took, err := timed(t.Context(), s, position.Standard(), time.Millisecond); !errors.Is(err, ErrBusy) || took != 0 {
			t.Errorf("a job past the queue took %v: %v", took, err)
		}
		if _, err := timed(t.Context(), s, position.Standard(), 0); err != nil {
			t.Errorf("a book answer needs no place in the queue: %v", err)
		}
		leave()
		hard.Wait()
		if took, err := timed(t.Context(), s, sizes[1], 5*time.Second); err != nil || took != 5*time.Second {
			t.Errorf("a job on an idle scheduler took %v: %v", took, err)
		}
	})
}

func TestAllSizesTogetherStayWithinMemory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newScheduler(t, 4, 200)
		var mu sync.Mutex
		seen := map[*solver.Solver]position.Size{}
		check := func(made *solver.Solver, size position.Size) {
			mu.Lock()
			defer mu.Unlock()
			seen[made] = size
			var bytes int64
			for other, size := range seen {
				if _, err := other.Solve(expired, position.New(size), solver.Query{}); errors.Is(err, context.DeadlineExceeded) {
					bytes += other.Setup().TableBytes
				} else if other == made {
					t.Errorf("a job for %v got a solver that says: %v", size, err)
				}
			}
			if bytes > MinMemory {
				t.Errorf("open tables take %d bytes", bytes)
			}
		}

		random := rand.New(rand.NewPCG(1, 2))
		var jobs sync.WaitGroup
		for range 100 {
			size, job := sizes[random.IntN(len(sizes))], costing(time.Duration(random.Int64N(int64(3*time.Second))))
			jobs.Go(func() {
				err := s.Run(t.Context(), size, limit, func(ctx context.Context, made *solver.Solver) (bool, error) {
					check(made, size)
					return job(ctx, made)
				})
				if err != nil {
					t.Error(err)
				}
			})
			time.Sleep(100 * time.Millisecond)
		}
		jobs.Wait()
	})
}
