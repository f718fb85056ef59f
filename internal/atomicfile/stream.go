package atomicfile

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// stream is a target that cannot be replaced, and so is written to as it stands.
type stream struct {
	file *os.File
	// borrowed is set for a file that must stay open afterwards.
	borrowed bool
}

func openStream(path string) (*stream, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	return &stream{file: file}, err
}

// standardStreamOf returns standard output or error if it is redirected to that file,
// and otherwise nil. Replacing the file would lose what `>> log` has collected there.
func standardStreamOf(file fs.FileInfo) *os.File {
	for _, standard := range []*os.File{os.Stdout, os.Stderr} {
		info, err := standard.Stat()
		if err == nil && info.Mode().IsRegular() && os.SameFile(info, file) {
			return standard
		}
	}
	return nil
}

// namesDescriptor reports whether path is a file that is open already, as /dev/fd/3 is.
func namesDescriptor(path string) bool {
	folder := filepath.Dir(path)
	return folder == "/dev/fd" || strings.HasPrefix(folder, "/proc/") && filepath.Base(folder) == "fd"
}

func (s *stream) Write(data []byte) (int, error) { return s.file.Write(data) }

func (s *stream) finish() error {
	if s.borrowed {
		return nil
	}
	return s.file.Close()
}

func (s *stream) publish() error { return nil }

func (s *stream) discard() { _ = s.finish() }
