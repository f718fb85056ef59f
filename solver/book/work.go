package book

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
)

// Work describes what a build has solved towards a book: a part, or a journal.
type Work struct {
	Plan    Plan
	Journal bool
	// Solved of the Total leaves that fall to the plan have a score in the file, and
	// so do Followed positions past the leaves of a lean book.
	Solved, Total, Followed int
	// Bytes is the length of the file.
	Bytes int
}

// OpenWork describes the part or the journal at path, whose build may be running.
// It returns nil if path is anything else, such as a book for [Open].
// Warn is as in [Builder].
func OpenWork(ctx context.Context, path string, warn func(message string)) (*Work, error) {
	kind, length := peek(path)
	if kind != partFile && kind != journalFile {
		return nil, nil
	}
	s, err := readWork(path, kind, warn)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	leaves, err := s.countLeaves(ctx)
	if err != nil {
		return nil, err
	}
	progress, err := builder{plan: s.plan, sheet: s}.survey(ctx, leaves)
	if err != nil {
		return nil, err
	}
	work := &Work{Plan: s.plan, Journal: kind == journalFile, Solved: progress.Done, Total: progress.Total, Bytes: length}
	for _, c := range s.codes[s.start[s.leafPly+1]:] {
		if c != absent {
			work.Followed++
		}
	}
	return work, nil
}

// peek returns the magic and the length of a regular file. It leaves a pipe unread.
func peek(path string) (fileKind, int) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return "", 0
	}
	file, err := os.Open(path)
	if err != nil {
		return "", 0
	}
	defer file.Close() //nolint:errcheck // nothing was written
	magic := make([]byte, len(bookFile))
	n, _ := io.ReadFull(file, magic)
	return fileKind(magic[:n]), int(info.Size())
}

func readWork(path string, kind fileKind, warn func(string)) (*sheet, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // nothing was written
	h, err := readHeader(file, kind)
	if err == nil {
		err = h.checkMemory(0)
	}
	if err != nil {
		return nil, err
	}
	s := newSheet(h.Plan)
	if kind == journalFile {
		j := journal{path: path, warn: warn, header: journalHeader(h.Plan)}
		return s, j.replayRecords(bufio.NewReader(file), s)
	}
	body, err := readBody(file, h)
	for entry := range slices.Chunk(body, entryLength) {
		if err == nil {
			err = s.enter(entry)
		}
	}
	return s, err
}
