package bookfile

import (
	"io/fs"
	"strings"
	"testing"
)

// hugeFile claims a length that no memory holds.
type hugeFile struct {
	fs.File
	fs.FileInfo
}

func (f hugeFile) Stat() (fs.FileInfo, error) { return f, nil }
func (hugeFile) Size() int64                  { return 1 << 50 }

func TestFileLargerThanMemoryIsRefused(t *testing.T) {
	_, err := ReadBody(hugeFile{}, Header{bodyLength: 1 << 50})
	if err == nil || !strings.Contains(err.Error(), "1.0 PiB do not fit") {
		t.Errorf("got %v", err)
	}
}
