package checkpoint

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// suffixOf returns how the names of an owner's files end.
func suffixOf(owner string) string {
	if owner == "" {
		return extension
	}
	return "." + owner + extension
}

// markerOf returns the path of the empty file which says that an owner made the folder.
func markerOf(dir, owner string) string { return filepath.Join(dir, ".made-by-"+owner) }

func makeFolder(dir, owner string) error {
	_, err := os.Lstat(dir)
	isNew := errors.Is(err, fs.ErrNotExist)
	err = os.MkdirAll(dir, 0o777)
	if err == nil && isNew && owner != "" {
		err = os.WriteFile(markerOf(dir, owner), nil, 0o666)
	}
	return cannotSave(dir, err)
}

// Remove deletes what the runs with an [Options.Owner] saved in dir, and nothing else.
// The folder goes too, if they made it and it is then empty. It returns how many files
// of other runs stay.
func Remove(dir, owner string) (kept int, err error) {
	names, err := listFiles(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	}
	for _, name := range names {
		if owner != "" && strings.HasSuffix(name, suffixOf(owner)) {
			err = errors.Join(err, os.Remove(filepath.Join(dir, name)))
		} else {
			kept++
		}
	}
	if os.Remove(markerOf(dir, owner)) == nil {
		_ = os.Remove(dir) // It fails, as it should, if anything is left.
	}
	return kept, err
}
