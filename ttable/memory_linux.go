//go:build !race

package ttable

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

const hugePage = 2 << 20

// memory is a private mapping. It asks for huge pages because a random probe of
// a large table otherwise misses the address cache as well as the data cache.
type memory struct {
	mapping []byte
	table   []byte // within mapping, starting on a huge page
}

func allocate(size int) (memory, error) {
	mapping, err := unix.Mmap(-1, 0, size+hugePage, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS)
	if err != nil {
		return memory{}, err
	}
	skip := int(-uintptr(unsafe.Pointer(&mapping[0])) % hugePage)
	m := memory{mapping: mapping, table: mapping[skip : skip+size]}
	_ = unix.Madvise(m.table, unix.MADV_HUGEPAGE) // only a hint: small pages work too
	return m, nil
}

func (m *memory) words() []uint64 {
	return unsafe.Slice((*uint64)(unsafe.Pointer(&m.table[0])), len(m.table)/8)
}

// zero hands the pages back, so that clearing costs only as much as was used.
func (m *memory) zero() {
	if unix.Madvise(m.table, unix.MADV_DONTNEED) != nil {
		clear(m.table)
	}
}

func (m *memory) free() error {
	mapping := m.mapping
	*m = (memory{})
	if mapping == nil {
		return nil
	}
	return unix.Munmap(mapping)
}
