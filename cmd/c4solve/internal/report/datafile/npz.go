package datafile

import (
	"io"
	"reflect"
	"slices"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/dataset"

	// Later versions of the library inspect each number to find a shape, which takes
	// seconds for 100,000 boards. Run BenchmarkNPZ before an upgrade.
	"github.com/sbinet/npyio/npz"

	"github.com/c4solve/c4solve/position"
)

// npzWriter gathers the arrays, since each must be written whole.
type npzWriter struct {
	out  io.Writer
	size position.Size

	boards []uint8
	scores []int16
	policy []float32
	value  []int8
	moves  []string
}

func (w *npzWriter) Write(x dataset.Example) error {
	w.size = x.Position.Size()
	w.boards = append(w.boards, x.Planes()...)
	for _, score := range x.Scores {
		w.scores = append(w.scores, int16(score))
	}
	w.policy = append(w.policy, x.Policy()...)
	w.value = append(w.value, int8(x.Value()))
	w.moves = append(w.moves, x.Name())
	return nil
}

func (w *npzWriter) Finish() error {
	width, archive := w.size.Width(), npz.NewWriter(w.out)
	for _, array := range []struct {
		name string
		data any
	}{
		{"boards", reshape(w.boards, 2, w.size.Height(), width)},
		{"scores", reshape(w.scores, width)},
		{"policy", reshape(w.policy, width)},
		{"value", w.value},
		{"moves", w.moves},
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
