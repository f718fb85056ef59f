package datafile

import (
	"io"
	"reflect"
	"slices"

	// Later versions of the library inspect each number to find a shape, which takes
	// seconds for 100,000 boards. Run BenchmarkNPZ before an upgrade.
	"github.com/sbinet/npyio/npz"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/dataset"
	"github.com/c4solve/c4solve/position"
)

// npzEncoder gathers the arrays, since each must be written whole.
type npzEncoder struct {
	out  io.Writer
	size position.Size

	boards []uint8
	scores []int16
	policy []float32
	value  []int8
	moves  []string
}

func newNPZ(out io.Writer) encoder { return &npzEncoder{out: out} }

func (e *npzEncoder) encode(x dataset.Example) error {
	e.size = x.Position.Size()
	e.boards = append(e.boards, x.Planes()...)
	for _, score := range x.Scores {
		e.scores = append(e.scores, int16(score))
	}
	e.policy = append(e.policy, x.Policy()...)
	e.value = append(e.value, int8(x.Value()))
	e.moves = append(e.moves, x.Name())
	return nil
}

func (e *npzEncoder) finish() error {
	width, archive := e.size.Width(), npz.NewWriter(e.out)
	for _, array := range []struct {
		name string
		data any
	}{
		{"boards", reshape(e.boards, 2, e.size.Height(), width)},
		{"scores", reshape(e.scores, width)},
		{"policy", reshape(e.policy, width)},
		{"value", e.value},
		{"moves", e.moves},
	} {
		if err := archive.Write(array.name+".npy", array.data); err != nil {
			return err
		}
	}
	return archive.Close()
}

// reshape views numbers as a slice of arrays of that shape, such as [][2][6][7]T.
// The library takes an array's shape from its Go type.
func reshape[T any](numbers []T, shape ...int) any {
	row, rows := reflect.TypeFor[T](), len(numbers)
	for _, length := range slices.Backward(shape) {
		row, rows = reflect.ArrayOf(length, row), rows/length
	}
	return reflect.SliceAt(row, reflect.ValueOf(numbers).UnsafePointer(), rows).Interface()
}
