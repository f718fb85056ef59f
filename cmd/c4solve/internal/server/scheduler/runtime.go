package scheduler

import (
	"runtime"
	"runtime/debug"
)

// tablesOnHeap is false where tables are mappings, which the collector never sees.
const tablesOnHeap = runtime.GOOS != "linux"

const (
	// gcPercent is high because a server's live heap is tiny: at the usual 100 it is
	// collected every few hundred requests.
	gcPercent = 400
	// requestBytes is the heap that requests and their garbage may take, and
	// threadBytes what each search adds for its estimate.
	requestBytes = 20 << 20
	threadBytes  = 1 << 20
)

// TuneRuntime sets the whole process up to answer quickly, and in bounded memory,
// while searches run. It returns the function that undoes that.
func (s *Scheduler) TuneRuntime() (restore func()) {
	threads := len(s.main.slots) * s.main.threads
	for _, try := range s.tries {
		threads += len(try.slots)
	}
	var now runtime.MemStats // It counts the books.
	runtime.ReadMemStats(&now)
	limit := int64(now.Sys-now.HeapReleased) + requestBytes + int64(threads)*threadBytes
	if tablesOnHeap {
		limit += s.memory
	}

	// Go notices a connection late while searches hold all its processors. With
	// more of those, the system's scheduler decides, and it favours who has waited.
	oldProcessors := runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + threads)
	oldPercent, oldLimit := debug.SetGCPercent(gcPercent), debug.SetMemoryLimit(limit)
	return func() {
		runtime.GOMAXPROCS(oldProcessors)
		debug.SetGCPercent(oldPercent)
		debug.SetMemoryLimit(oldLimit)
	}
}

// collectTables frees closed tables before new ones are made.
func collectTables() {
	if tablesOnHeap {
		runtime.GC()
	}
}
