// Package ordered spreads a stream of work over goroutines and hands the
// results back in the order of the input.
package ordered

import (
	"cmp"
	"context"
	"iter"
	"sync"
	"sync/atomic"
)

// Window is the most items that are taken but not yet emitted. It is large so
// that one slow item does not leave the other workers idle.
const Window = 4096

// Map calls work for each item, on that many goroutines, and passes the results
// to emit in the order of the items.
//
// emit runs on the caller's goroutine as soon as the next result is ready,
// without waiting for more items. It gets every result that is ready, so it can
// save or flush them in one step, and it must not keep the slice.
//
// Map stops at the first error from work or emit, or when ctx ends, and returns
// that error. By then it has emitted the results up to the first unfinished one,
// and no call of work is running. It does not wait for items, which runs on a
// goroutine of its own and may be blocked on a read.
func Map[Item, Result any](
	ctx context.Context,
	workers int,
	items iter.Seq[Item],
	work func(context.Context, Item) (Result, error),
	emit func([]Result) error,
) error {
	caller := ctx
	ctx, stop := context.WithCancelCause(caller)
	defer stop(nil)

	r := &ring[Item, Result]{
		slots:    make([]slot[Item, Result], Window),
		inUse:    make(chan struct{}, Window),
		waiting:  make(chan *slot[Item, Result], Window),
		finished: make(chan struct{}, 1),
	}
	go r.fill(ctx, items)

	var running sync.WaitGroup
	for range min(max(workers, 1), Window) {
		running.Go(func() {
			if err := r.work(ctx, work); err != nil {
				stop(err)
			}
		})
	}
	go func() {
		running.Wait()
		close(r.finished)
	}()

	if err := r.drain(emit); err != nil {
		stop(err)
		running.Wait()
		return err
	}
	return cmp.Or(caller.Err(), context.Cause(ctx))
}

// ring holds item n in slot n mod Window, from when it is read until it is emitted.
type ring[Item, Result any] struct {
	slots    []slot[Item, Result]
	inUse    chan struct{} // a token for each occupied slot
	waiting  chan *slot[Item, Result]
	finished chan struct{} // signalled after a result, closed after the last
}

type slot[Item, Result any] struct {
	item   Item
	result Result
	ready  atomic.Bool
}

func (r *ring[Item, Result]) fill(ctx context.Context, items iter.Seq[Item]) {
	defer close(r.waiting)
	next := 0
	for item := range items {
		select {
		case r.inUse <- struct{}{}:
		case <-ctx.Done():
			return
		}
		r.slots[next].item = item
		r.waiting <- &r.slots[next]
		next = (next + 1) % Window
	}
}

func (r *ring[Item, Result]) work(ctx context.Context, work func(context.Context, Item) (Result, error)) error {
	for {
		var s *slot[Item, Result]
		select {
		case s = <-r.waiting:
		case <-ctx.Done():
		}
		if s == nil || ctx.Err() != nil {
			return nil //nolint:nilerr // Map reports why ctx ended.
		}
		result, err := work(ctx, s.item)
		if err != nil {
			return err
		}
		s.result = result
		s.ready.Store(true)
		select {
		case r.finished <- struct{}{}:
		default: // A signal is already pending.
		}
	}
}

func (r *ring[Item, Result]) drain(emit func([]Result) error) error {
	var results []Result
	next := 0
	for range r.finished {
		results = results[:0]
		for ; r.slots[next].ready.Load(); next = (next + 1) % Window {
			results = append(results, r.slots[next].result)
			r.slots[next].ready.Store(false)
		}
		if len(results) == 0 {
			continue
		}
		if err := emit(results); err != nil {
			return err
		}
		for range results {
			<-r.inUse
		}
	}
	return nil
}
