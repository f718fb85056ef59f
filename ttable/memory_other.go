//go:build !linux || race

package ttable

// memory is a slice on the heap, where the race detector can see it. The runtime
// takes large ones fresh from the system, aligned and untouched.
type memory struct{ table []uint64 }

func allocate(size int) (memory, error) { return memory{make([]uint64, size/8)}, nil }

func (m *memory) words() []uint64 { return m.table }

func (m *memory) zero() { clear(m.table) }

func (m *memory) free() error {
	m.table = nil
	return nil
}
