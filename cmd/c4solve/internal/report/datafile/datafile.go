// Package datafile writes labelled positions in the forms that training code loads.
package datafile

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/dataset"
	"github.com/c4solve/c4solve/internal/atomicfile"
)

// File is a [dataset.Writer] of examples of one board size. An old file of its name
// stays as it is until [CommitAll].
type File struct {
	Path string
	// Rows counts the examples written.
	Rows int

	out     *atomicfile.File
	encoder encoder
}

// encoder writes one form of file, which finish completes.
type encoder interface {
	encode(dataset.Example) error
	finish() error
}

var encoders = map[string]func(io.Writer) encoder{".npz": newNPZ, ".csv": newCSV, ".jsonl": newJSONLines}

// Create starts a file in the form that its name asks for. Call [File.Discard] afterwards.
func Create(path string) (*File, error) {
	newEncoder, known := encoders[strings.ToLower(filepath.Ext(path))]
	if !known {
		return nil, fmt.Errorf("the name %q must end in .npz, .csv or .jsonl", path)
	}
	out, err := atomicfile.Create(path)
	if err != nil {
		return nil, err
	}
	return &File{Path: path, out: out, encoder: newEncoder(out)}, nil
}

func (f *File) Write(x dataset.Example) error {
	f.Rows++
	return f.encoder.encode(x)
}

// HoldsRows reports whether the rows stay in memory until the file is committed.
func (f *File) HoldsRows() bool {
	_, isNPZ := f.encoder.(*npzEncoder)
	return isNPZ
}

// Discard drops what was written. After a commit it does nothing.
func (f *File) Discard() { f.out.Discard() }

// CommitAll completes the files. It replaces no old one unless all are whole and have rows.
func CommitAll(ctx context.Context, files ...*File) error {
	var outs []*atomicfile.File
	for _, f := range files {
		if f.Rows == 0 {
			return fmt.Errorf("there are too few positions: %s would get none", f.Path)
		}
		if err := f.encoder.finish(); err != nil {
			return err
		}
		outs = append(outs, f.out)
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return atomicfile.CommitAll(outs...)
}
