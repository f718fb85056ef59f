package book

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"time"
)

const (
	// A record is an entry and its checksum.
	recordLength = entryLength + checksumLength
	// A write outlives the process at once, but a power cut only after a sync.
	syncInterval = 10 * time.Second
)

// journal is the file that keeps each leaf's score from the moment it is solved.
// Its records name their slots, so they hold whatever the order of the work.
type journal struct {
	path     string
	file     *os.File
	warn     func(string) // may be nil
	header   []byte
	end      int64 // of the last whole record; the next one overwrites a torn one
	lastSync time.Time
}

func journalPath(output string) string { return output + ".journal" }

// openJournal starts the journal of a plan, or resumes it and fills in the sheet.
func openJournal(path string, plan Plan, s *sheet, warn func(string)) (*journal, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	j := &journal{path: path, file: file, warn: warn, header: header{Plan: plan, kind: journalFile}.encode(), lastSync: time.Now()}
	if err = j.replay(bufio.NewReader(file), plan, s); errors.Is(err, errCut) {
		err = j.start() // The file is new, or its run died before it solved anything.
	} else if err != nil {
		err = fmt.Errorf("%s: %w; remove it to start afresh", path, err)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return j, nil
}

func (j *journal) start() error {
	if err := j.write(j.header); err != nil {
		return err
	}
	return j.file.Sync()
}

func (j *journal) replay(r io.Reader, plan Plan, s *sheet) error {
	h, err := readHeader(r, journalFile)
	if err != nil {
		return err
	}
	if h.Plan != plan {
		return fmt.Errorf("it holds an unfinished build of %v, not of %s", h.Plan, plan.unlike(h.Plan))
	}
	return j.replayRecords(r, s)
}

// replayRecords passes over any record that fails its checksum: that leaf is solved again.
func (j *journal) replayRecords(r io.Reader, s *sheet) error {
	record, skipped := make([]byte, recordLength), 0
	for j.end = headerLength; ; j.end += recordLength {
		n, err := io.ReadFull(r, record)
		switch entry := record[:entryLength]; {
		case err == nil && bytes.Equal(record[entryLength:], checksum(j.header, entry)):
			err = s.enter(entry)
		case n > 0:
			skipped++
		}
		if isEnd(err) {
			break
		} else if err != nil {
			return err
		}
	}
	if skipped > 0 {
		j.warnf("%s: skipped cut or damaged records: %d", j.path, skipped)
	}
	return nil
}

// add saves the code of a leaf.
func (j *journal) add(slot int, c code) error {
	entry := appendEntry(make([]byte, 0, recordLength), slot, c)
	if err := j.write(append(entry, checksum(j.header, entry)...)); err != nil {
		return err
	}
	if time.Since(j.lastSync) < syncInterval {
		return nil
	}
	j.lastSync = time.Now()
	return j.file.Sync()
}

func (j *journal) write(data []byte) error {
	if _, err := j.file.WriteAt(data, j.end); err != nil {
		return err
	}
	j.end += int64(len(data))
	return nil
}

func (j *journal) close() error { return errors.Join(j.file.Sync(), j.file.Close()) }

func (j *journal) warnf(format string, args ...any) {
	if j.warn != nil {
		j.warn(fmt.Sprintf(format, args...))
	}
}
