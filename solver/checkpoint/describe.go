package checkpoint

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/c4solve/c4solve/position"
)

// Summary describes a checkpoint.
type Summary struct {
	Totals
	Size position.Size
	// Runs counts the processes that have worked in it.
	Runs int
	// Asked are the costly positions that they were asked to solve, fewest discs first.
	Asked []Asked
}

// Asked is a position, or its mirror image, and the bounds of its score so far.
type Asked struct {
	Position     position.Position
	Lower, Upper position.Score
}

// Describe reads the checkpoint in dir, which may be in use, and changes nothing.
// Warn is as in [Options].
func Describe(dir string, warn func(message string)) (Summary, error) {
	size, err := sizeOf(dir)
	if err != nil {
		return Summary{}, err
	}
	f := folder{dir: dir, format: formatOf(size), ledger: newLedger(), warn: warn}
	if err := f.read(); err != nil {
		return Summary{}, err
	}
	summary, best := Summary{Totals: f.ledger.Totals(), Size: size, Runs: len(f.files)}, size.WinScore(1)
	for key, known := range f.ledger.asked {
		p, err := key.position(size)
		if err != nil {
			return Summary{}, fmt.Errorf("%s holds an impossible position: %w", dir, err)
		}
		summary.Asked = append(summary.Asked, Asked{p, max(position.Score(known.lower), -best), min(position.Score(known.upper), best)})
	}
	slices.SortFunc(summary.Asked, func(a, b Asked) int {
		if order := cmp.Compare(a.Position.Discs(), b.Position.Discs()); order != 0 {
			return order
		}
		return cmp.Compare(b.Position.String(), a.Position.String())
	})
	return summary, nil
}

// sizeOf returns the size in the first sound header.
func sizeOf(dir string) (position.Size, error) {
	names, err := listFiles(dir)
	if err != nil {
		return position.Size{}, err
	}
	for _, name := range names {
		file, err := os.Open(filepath.Join(dir, name))
		if err != nil {
			return position.Size{}, err
		}
		size, err := readSize(file)
		_ = file.Close() // It was only read.
		if err == nil {
			return size, nil
		}
		if !errors.Is(err, errDamaged) && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
			return size, fmt.Errorf("%s: %w", file.Name(), err)
		}
	}
	return position.Size{}, fmt.Errorf("%s is not a checkpoint: it holds no sound %s file", dir, extension)
}
