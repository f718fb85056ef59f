package checkpoint

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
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
	Asked []Bounds
	// Contradicted are those of them whose bounds exclude each other, as after a run
	// with a wrong book. Nothing is known of them, so they are left out of Asked.
	Contradicted []Bounds

	proofs scores
}

// Bounds are those of the score of a position, and of its mirror image.
type Bounds struct {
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
	f := newFolder(dir, newLedger(size), warn)
	if err := f.read(); err != nil {
		return Summary{}, err
	}
	asked, err := f.ledger.asked.list(size)
	if err != nil {
		return Summary{}, fmt.Errorf("%s: %w", dir, err)
	}
	summary := Summary{Totals: f.ledger.Totals(), Size: size, Runs: len(f.files), proofs: f.ledger.proofs}
	for _, known := range asked {
		if known.Lower > known.Upper {
			summary.Contradicted = append(summary.Contradicted, known)
		} else {
			summary.Asked = append(summary.Asked, known)
		}
	}
	return summary, nil
}

// Proven returns the bounds that searches rely on, fewest discs first.
func (s Summary) Proven() ([]Bounds, error) { return s.proofs.list(s.Size) }

func (s scores) list(size position.Size) ([]Bounds, error) {
	keys := slices.SortedFunc(maps.Keys(s), func(a, b key) int {
		return cmp.Or(cmp.Compare(a.Hi, b.Hi), cmp.Compare(a.Lo, b.Lo))
	})
	all, best := make([]Bounds, len(keys)), size.WinScore(1)
	for i, k := range keys {
		p, err := k.position(size)
		if err != nil {
			return nil, fmt.Errorf("the checkpoint holds an impossible position: %w", err)
		}
		all[i] = Bounds{p, max(position.Score(s[k].lower), -best), min(position.Score(s[k].upper), best)}
	}
	slices.SortStableFunc(all, func(a, b Bounds) int { return cmp.Compare(a.Position.Discs(), b.Position.Discs()) })
	return all, nil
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
	found, err := readFormat(file)
	return found.size, err
}
