//go:build !purego

package kernel

import (
	"golang.org/x/sys/cpu"

	"github.com/c4solve/c4solve/solver/internal/frame"
)

func vectorImplementations() (found []implementation) {
	x86 := cpu.X86
	if x86.HasAVX512F && x86.HasAVX512DQ && x86.HasAVX512VBMI2 && x86.HasAVX512VPOPCNTDQ {
		found = append(found, implementation{
			name:     "avx512",
			expand:   [shapes]expandFunc{expandNarrowAVX512, expandMediumAVX512, expandWideAVX512, expandHugeAVX512},
			describe: [shapes]describeFunc{describeNarrowAVX512, describeMediumAVX512, describeWideAVX512, describeHugeAVX512},
			weigh:    weighAVX2,
		})
	}
	if x86.HasAVX2 {
		found = append(found, implementation{
			name:     "avx2",
			expand:   [shapes]expandFunc{expandNarrowAVX2, expandMediumAVX2, expandWideAVX2, expandHugeAVX2},
			describe: [shapes]describeFunc{describeNarrowAVX2, describeMediumAVX2, describeWideAVX2, describeHugeAVX2},
			weigh:    weighAVX2,
		})
	}
	return found
}

//go:noescape
func expandNarrowAVX512(geometry *frame.Geometry, columns *frame.Columns, parent *frame.Nodes, index uint, children *frame.Nodes, lookup *frame.Lookup) (wins, open uint32)

//go:noescape
func expandMediumAVX512(geometry *frame.Geometry, columns *frame.Columns, parent *frame.Nodes, index uint, children *frame.Nodes, lookup *frame.Lookup) (wins, open uint32)

//go:noescape
func expandWideAVX512(geometry *frame.Geometry, columns *frame.Columns, parent *frame.Nodes, index uint, children *frame.Nodes, lookup *frame.Lookup) (wins, open uint32)

//go:noescape
func expandHugeAVX512(geometry *frame.Geometry, columns *frame.Columns, parent *frame.Nodes, index uint, children *frame.Nodes, lookup *frame.Lookup) (wins, open uint32)

//go:noescape
func expandNarrowAVX2(geometry *frame.Geometry, columns *frame.Columns, parent *frame.Nodes, index uint, children *frame.Nodes, lookup *frame.Lookup) (wins, open uint32)

//go:noescape
func expandMediumAVX2(geometry *frame.Geometry, columns *frame.Columns, parent *frame.Nodes, index uint, children *frame.Nodes, lookup *frame.Lookup) (wins, open uint32)

//go:noescape
func expandWideAVX2(geometry *frame.Geometry, columns *frame.Columns, parent *frame.Nodes, index uint, children *frame.Nodes, lookup *frame.Lookup) (wins, open uint32)

//go:noescape
func expandHugeAVX2(geometry *frame.Geometry, columns *frame.Columns, parent *frame.Nodes, index uint, children *frame.Nodes, lookup *frame.Lookup) (wins, open uint32)

//go:noescape
func describeNarrowAVX512(geometry *frame.Geometry, columns *frame.Columns, parent *frame.Nodes, index uint, children *frame.Nodes, features *frame.Features, open uint32)

//go:noescape
func describeMediumAVX512(geometry *frame.Geometry, columns *frame.Columns, parent *frame.Nodes, index uint, children *frame.Nodes, features *frame.Features, open uint32)

//go:noescape
func describeWideAVX512(geometry *frame.Geometry, columns *frame.Columns, parent *frame.Nodes, index uint, children *frame.Nodes, features *frame.Features, open uint32)

//go:noescape
func describeHugeAVX512(geometry *frame.Geometry, columns *frame.Columns, parent *frame.Nodes, index uint, children *frame.Nodes, features *frame.Features, open uint32)

//go:noescape
func describeNarrowAVX2(geometry *frame.Geometry, columns *frame.Columns, parent *frame.Nodes, index uint, children *frame.Nodes, features *frame.Features, open uint32)

//go:noescape
func describeMediumAVX2(geometry *frame.Geometry, columns *frame.Columns, parent *frame.Nodes, index uint, children *frame.Nodes, features *frame.Features, open uint32)

//go:noescape
func describeWideAVX2(geometry *frame.Geometry, columns *frame.Columns, parent *frame.Nodes, index uint, children *frame.Nodes, features *frame.Features, open uint32)

//go:noescape
func describeHugeAVX2(geometry *frame.Geometry, columns *frame.Columns, parent *frame.Nodes, index uint, children *frame.Nodes, features *frame.Features, open uint32)

//go:noescape
func weighAVX2(network *frame.Network, features *frame.Features, orders *[frame.Lanes]int64, open uint32)
