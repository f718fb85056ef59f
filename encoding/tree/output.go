package tree

import (
	"context"
	"fmt"
	"os"

	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/internal/atomicfile"
	"github.com/c4solve/c4solve/internal/occupied"
)

// Output is the file that [BuildFile] writes.
type Output struct {
	Path string
	// Force lets it replace a file that holds anything but the same tree. Without
	// Force such a file gives an error that says what it holds.
	Force bool
}

// BuildFile is [Build], and writes the tree to a file. If it fails, an old file is left as it was.
func BuildFile(ctx context.Context, codec *encoding.Codec, options Options, output Output) (*Tree, error) {
	wanted := describe(codec, min(options.Depth, codec.Size().Cells()), options.Solve != nil)
	if err := output.check(wanted); err != nil {
		return nil, err
	}
	file, err := atomicfile.Create(output.Path)
	if err != nil {
		return nil, err
	}
	defer file.Discard()
	built, err := Build(ctx, codec, options)
	if err != nil {
		return nil, err
	}
	// Another command may have written the file in the meantime.
	if err := output.check(wanted); err != nil {
		return nil, err
	}
	if _, err := built.WriteTo(file); err != nil {
		return nil, err
	}
	return built, file.Commit()
}

// check refuses to replace anything but the tree with that description.
func (o Output) check(wanted string) error {
	if info, err := os.Stat(o.Path); o.Force || err != nil || !info.Mode().IsRegular() {
		return nil //nolint:nilerr // With no file there is nothing to lose.
	}
	old, err := Open(o.Path)
	if err != nil {
		return occupied.Error{Path: o.Path, Holds: "no sound tree"}
	}
	if held := describe(old.Codec(), old.Depth(), old.Scored()); held != wanted {
		return occupied.Error{Path: o.Path, Holds: held}
	}
	return nil
}

// describe names all that decides the bytes of a tree.
func describe(codec *encoding.Codec, depth int, scored bool) string {
	text := fmt.Sprintf("the %v tree of depth %d with %s keys", codec.Size(), depth, codec.Encoding().Name())
	if scored {
		text += " and scores"
	}
	return text
}
