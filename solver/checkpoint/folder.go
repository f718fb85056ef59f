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
	own    string // the file that is not read
	ledger *ledger
	warn   func(string) // may be nil
	open   func(path string) (*os.File, error)
	// files is nil until the first reading.
	files    map[string]*file
	unlisted bool // the last attempt to list the folder failed
	buffer   bufio.Reader
}

func newFolder(dir string, ledger *ledger, warn func(string)) *folder {
	return &folder{dir: dir, ledger: ledger, warn: warn, open: os.Open}
}

// file is how far another run's file has been read. Its times are by this machine's
// clock, since those of others may differ.
type file struct {
	run    run
	format format // once the header is read
	offset int64
	// grew is zero for a file that has not grown since this run began.
	found, opened, grew time.Time
	// ignored is set for a damaged header, and unreadable while reading fails.
	ignored, unreadable bool
}

// longestRest is the most time between two looks at the file of a run that seems dead.
const longestRest = 10 * time.Minute

// isDue reports whether the file should be opened now. That of a live run always is.
// Any other rests as long as it has been still, so a dead run costs a cluster's file
// system next to nothing, and one that was only suspended is still noticed.
func (f *file) isDue() bool {
	switch {
	case f.ignored:
		return false
	case f.opened.IsZero() || f.isAlive():
		return true
	}
	stillFor := min(f.opened.Sub(f.found), f.opened.Sub(f.grew))
	return time.Since(f.opened) >= min(stillFor, longestRest)
}

func (f *file) isAlive() bool { return time.Since(f.grew) < silence }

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

// read takes in what is new in the files. On a shared file system an error in reading
// may pass, so it warns once and tries again later. It fails for what cannot pass, such
// as a file for another board.
func (f *folder) read() error {
	first := f.files == nil
	names, err := listFiles(f.dir)
	switch {
	case err != nil && first:
		return err
	case err != nil && !f.unlisted:
		f.warnf("%v; going on without the news of other processes, until it can be read", err)
	case first:
		f.files = map[string]*file{}
	}
	f.unlisted = err != nil
	for _, name := range names {
		if name == f.own {
			continue
		}
		if f.files[name] == nil {
			f.files[name] = &file{found: time.Now()}
		}
		if err := f.readIfDue(filepath.Join(f.dir, name), f.files[name], first); err != nil {
			return err
		}
	}
	for _, file := range f.files {
		f.ledger.setAlive(&file.run, file.isAlive())
	}
	return nil
}

func (f *folder) readIfDue(path string, file *file, first bool) error {
	if !file.isDue() {
		return nil
	}
	file.opened = time.Now()
	err := f.readFile(path, file, first)
	failure, failed := errors.AsType[*fs.PathError](err)
	if failed && !file.unreadable {
		f.warnf("%s: skipped the file for as long as it cannot be read: %v", path, failure.Err)
	}
	file.unreadable = failed
	if err != nil && !failed {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// readFile leaves a cut end for the next time, since its run may be writing it now.
func (f *folder) readFile(path string, file *file, first bool) error {
	opened, err := f.open(path) // Anew each time, which makes NFS look for changes.
	if err != nil {
		return err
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
	found, err := readFormat(&f.buffer)
	if err != nil {
		return err
	}
	if found.size != f.ledger.size {
		return fmt.Errorf("the checkpoint is for the %v board, not for %v", found.size, f.ledger.size)
	}
	file.format, file.offset = found, int64(headerLength)
	return nil
}

// readRecords reads until an error, which at best is the end of the file.
func (f *folder) readRecords(file *file) (damaged int, err error) {
	for data := make([]byte, file.format.recordLength()); ; file.offset += int64(len(data)) {
		if _, err := io.ReadFull(&f.buffer, data); err != nil {
			return damaged, err
		}
		if r, sound := file.format.parseRecord(data); !sound {
			damaged++
		} else if err := f.ledger.hear(&file.run, r); err != nil {
			return damaged, err
		}
	}
}

func (f *folder) warnf(format string, args ...any) {
	if f.warn != nil {
		f.warn(fmt.Sprintf(format, args...))
	}
}
