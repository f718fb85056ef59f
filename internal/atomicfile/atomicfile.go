// Package atomicfile writes a file so that readers, and a crash, see either
// its old content or all of the new.
package atomicfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Write replaces the file at path with what fill writes, which is buffered. On
// any error the old file stays as it was. A symbolic link is followed and an
// existing file keeps its permissions. A device or a pipe cannot be replaced,
// so it is written to directly.
func Write(path string, fill func(io.Writer) error) error {
	err := write(path, fill)
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

// WriteBytes is [Write] for content that is already in memory.
func WriteBytes(path string, content []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

func write(path string, fill func(io.Writer) error) error {
	old, err := os.Stat(path)
	if err != nil {
		return replace(path, nil, fill)
	}
	if !old.Mode().IsRegular() {
		return writeInPlace(path, fill)
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	return replace(target, old, fill)
}

func writeInPlace(path string, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return withoutPath(err)
	}
	return errors.Join(writeBuffered(file, fill), withoutPath(file.Close()))
}

// replace fills a new file beside path and renames it over old, which may be nil.
func replace(path string, old fs.FileInfo, fill func(io.Writer) error) (err error) {
	// Not os.CreateTemp, whose mode 0600 would ignore the user's umask.
	name := filepath.Join(filepath.Dir(path), fmt.Sprintf(".c4solve-%016x.tmp", rand.Uint64()))
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return withoutPath(err)
	}
	defer func() {
		if err != nil { // The first error is the one to report.
			_ = file.Close()
			_ = os.Remove(name)
		}
	}()

	if old != nil {
		if err := file.Chmod(old.Mode().Perm()); err != nil {
			return withoutPath(err)
		}
	}
	if err := writeBuffered(file, fill); err != nil {
		return err
	}
	if err := file.Sync(); err != nil {
		return withoutPath(err)
	}
	if err := file.Close(); err != nil {
		return withoutPath(err)
	}
	return os.Rename(name, path)
}

func writeBuffered(file *os.File, fill func(io.Writer) error) error {
	buffer := bufio.NewWriter(file)
	err := fill(buffer)
	if err == nil {
		err = buffer.Flush()
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok && pathErr.Path == file.Name() {
		return pathErr.Err
	}
	return err
}

// withoutPath drops the temporary file's name, which means nothing to the user.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
