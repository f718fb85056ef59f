package checkpoint

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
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
	// Contradicted are those of them whose bounds exclude each other, as after a run
	// with a wrong book. Nothing is known of them, so they are left out of Asked.
	Contradicted []position.Position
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
	f := newFolder(dir, formatOf(size), newLedger(), warn)
	if err := f.read(); err != nil {
		return Summary{}, err
	}
	summary, best := Summary{Totals: f.ledger.Totals(), Size: size, Runs: len(f.files)}, size.WinScore(1)
	var all []Asked
	for key, known := range f.ledger.asked {
		p, err := key.position(size)
		if err != nil {
			return Summary{}, fmt.Errorf("%s holds an impossible position: %w", dir, err)
		}
		all = append(all, Asked{p, max(position.Score(known.lower), -best), min(position.Score(known.upper), best)})
	}
	slices.SortFunc(all, func(a, b Asked) int {
		if order := cmp.Compare(a.Position.Discs(), b.Position.Discs()); order != 0 {
			return order
		}
		return cmp.Compare(b.Position.String(), a.Position.String())
	})
	for _, asked := range all {
		if asked.Lower > asked.Upper {
			summary.Contradicted = append(summary.Contradicted, asked.Position)
		} else {
			summary.Asked = append(summary.Asked, asked)
		}
	}
	return summary, nil
}

// sizeOf returns the size in the first sound header.
func sizeOf(dir string) (position.Size, error) {
	names, err := listFiles(dir)
	if err != nil {
		return position.Size{}, err
	}
	var unreadable error
	for _, name := range names {
		path := filepath.Join(dir, name)
		size, err := sizeOfFile(path)
		_, failed := errors.AsType[*fs.PathError](err)
		switch {
		case err == nil:
			return size, nil
		case failed:
			unreadable = err
		case !errors.Is(err, errDamaged) && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF):
			return size, fmt.Errorf("%s: %w", path, err)
		}
	}
	return position.Size{}, cmp.Or(unreadable, fmt.Errorf("%s is not a checkpoint: it holds no sound %s file", dir, extension))
}

func sizeOfFile(path string) (position.Size, error) {
	file, err := os.Open(path)
	if err != nil {
		return position.Size{}, err
	}
	defer file.Close() //nolint:errcheck // It is only read.
	return readSize(file)
}
