package checkpoint

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// folder reads the files of other runs, past and present, into a ledger.
type folder struct {
	dir    string
	format format
	own    string // the file that is not read
	ledger *ledger
	warn   func(string) // may be nil
	// files is nil until the first reading.
	files  map[string]*file
	buffer bufio.Reader
}

// file is how far another run's file has been read.
type file struct {
	run     run
	offset  int64
	grew    time.Time // by this machine's clock: those of others may differ
	ignored bool
}

// listFiles returns the names of the runs' files, oldest first.
func listFiles(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("cannot read the checkpoint %s: %w", dir, pathErr.Err)
	}
	var names []string
	for _, entry := range entries {
		// A hidden file is not ours, but such as the ._NAME that macOS adds to a copy.
		if name := entry.Name(); strings.HasSuffix(name, extension) && name[0] != '.' && !entry.IsDir() {
			names = append(names, name)
		}
	}
	return names, err
}

// read takes in what is new in every file.
func (f *folder) read() error {
	names, err := listFiles(f.dir)
	if err != nil {
		return err
	}
	first := f.files == nil
	if first {
		f.files = map[string]*file{}
	}
	for _, name := range names {
		if name == f.own {
			continue
		}
		if f.files[name] == nil {
			f.files[name] = &file{run: run{senior: name < f.own}}
		}
		path := filepath.Join(f.dir, name)
		if err := f.readFile(path, f.files[name], first); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	for _, file := range f.files {
		f.ledger.setAlive(&file.run, time.Since(file.grew) < silence)
	}
	return nil
}

// readFile leaves a cut end for the next time, since its run may be writing it now.
func (f *folder) readFile(path string, file *file, first bool) error {
	if file.ignored {
		return nil
	}
	opened, err := os.Open(path) // Anew each time, which makes NFS look for changes.
	if err != nil {
		return errors.Unwrap(err)
	}
	defer opened.Close() //nolint:errcheck // It is only read.
	if _, err := opened.Seek(file.offset, io.SeekStart); err != nil {
		return err
	}
	f.buffer.Reset(opened)

	start, damaged := file.offset, 0
	if start == 0 {
		err = f.readHeader(file)
	}
	if err == nil {
		damaged, err = f.readRecords(file)
	}
	f.ledger.bytes.Add(file.offset - start)
	if file.offset > start && !first {
		file.grew = time.Now()
	}
	if damaged > 0 {
		f.warnf("%s: skipped damaged records: %d", path, damaged)
	}
	switch {
	case errors.Is(err, errDamaged):
		file.ignored = true
		f.warnf("%s: skipped the file: %v", path, err)
	case errors.Is(err, io.ErrUnexpectedEOF) && first:
		f.warnf("%s: skipped a cut record at its end", path)
	case !errors.Is(err, io.ErrUnexpectedEOF) && !errors.Is(err, io.EOF):
		return err
	}
	return nil
}

func (f *folder) readHeader(file *file) error {
	size, err := readSize(&f.buffer)
	if err != nil {
		return err
	}
	if size != f.format.size {
		return fmt.Errorf("the checkpoint is for the %v board, not for %v", size, f.format.size)
	}
	file.offset = int64(headerLength)
	return nil
}

// readRecords reads until an error, which at best is the end of the file.
func (f *folder) readRecords(file *file) (damaged int, err error) {
	for data := make([]byte, f.format.recordLength()); ; file.offset += int64(len(data)) {
		if _, err := io.ReadFull(&f.buffer, data); err != nil {
			return damaged, err
		}
		if r, sound := f.format.parseRecord(data); !sound {
			damaged++
		} else if err := f.ledger.hear(&file.run, r); err != nil {
			return damaged, err
		}
	}
}

// Remove deletes the checkpoint in dir, and dir too unless it holds something else.
func Remove(dir string) error {
	names, err := listFiles(dir)
	for _, name := range names {
		err = errors.Join(err, os.Remove(filepath.Join(dir, name)))
	}
	_ = os.Remove(dir)
	return err
}

func (f *folder) warnf(format string, args ...any) {
	if f.warn != nil {
		f.warn(fmt.Sprintf(format, args...))
	}
}
