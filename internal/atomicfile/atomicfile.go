// Package atomicfile writes a file so that readers, and a crash, see either
// its old content or all of the new.
//
//	file, err := atomicfile.Create(path)
//	if err != nil {
//		return err
//	}
//	defer file.Discard()
//	if err := work(file); err != nil {
//		return err
//	}
//	return file.Commit()
//
// The libraries for this either leave out Windows (google/renameio), or replace
// links and devices and ignore the umask (natefinch/atomic).
package atomicfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// File is new content for a path. Its writes are buffered, and its errors name the
// path. The first error stays, so it is enough to check that of [File.Commit].
type File struct {
	path   string
	buffer *bufio.Writer
	target target
}

// target is where the content goes: a [draft], or a [stream].
type target interface {
	io.Writer
	// finish does all that can fail for lack of space.
	finish() error
	// publish replaces the old content.
	publish() error
	discard()
}

// Create starts new content for path, and leaves the old as it is. A path that
// cannot be written fails here, before any long work.
//
// A symbolic link is followed, and an existing file keeps its permissions. A device,
// a pipe, or a file that the shell has opened for this process is written to directly.
// A kill leaves a hidden file only after the first write, and the next Create of the
// same path removes it.
func Create(path string) (*File, error) {
	f := &File{path: path}
	var err error
	if f.target, err = openTarget(path); err != nil {
		return nil, f.named(err)
	}
	f.buffer = bufio.NewWriter(f.target)
	return f, nil
}

func openTarget(path string) (target, error) {
	old, err := os.Stat(path)
	if err != nil {
		return newDraft(path, nil)
	}
	if standard := standardStreamOf(old); standard != nil {
		return &stream{file: standard, borrowed: true}, nil
	}
	if !old.Mode().IsRegular() || namesDescriptor(path) {
		return openStream(path)
	}
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		return nil, err
	}
	return newDraft(resolved, old)
}

func (f *File) Write(data []byte) (int, error) {
	n, err := f.buffer.Write(data)
	return n, f.named(err)
}

// Commit replaces the old content with what was written.
func (f *File) Commit() error { return CommitAll(f) }

// CommitAll commits files that belong together. It replaces none until all are
// whole on disk, so a full disk leaves every old one as it was.
func CommitAll(files ...*File) error {
	for _, f := range files {
		defer f.Discard()
	}
	for _, f := range files {
		if err := f.buffer.Flush(); err != nil {
			return f.named(err)
		}
		if err := f.target.finish(); err != nil {
			return f.named(err)
		}
	}
	for _, f := range files {
		if err := f.target.publish(); err != nil {
			return f.named(err)
		}
	}
	return nil
}

// Discard drops what was written. After a commit it does nothing.
func (f *File) Discard() { f.target.discard() }

// WriteBytes creates, writes and commits a file whose content is already in memory.
func WriteBytes(path string, content []byte) error {
	f, err := Create(path)
	if err != nil {
		return err
	}
	_, _ = f.Write(content) // Commit reports the error.
	return f.Commit()
}

// named puts the file's path in an error, in place of the draft's, which means
// nothing to the user.
func (f *File) named(err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", f.path, err)
}
