package build

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/c4solve/c4solve/solver/book/internal/bookfile"
	"github.com/c4solve/c4solve/solver/book/internal/scores"
	"github.com/c4solve/c4solve/solver/book/internal/slots"
	"github.com/c4solve/c4solve/solver/book/internal/spec"
)

// Work describes what a build has solved towards a book: a part, or a journal.
type Work struct {
	Plan    spec.Plan
	Journal bool
	// Solved of the Total leaves that fall to the plan have a score in the file, and
	// so do Followed positions past the leaves of a lean book.
	Solved, Total, Followed int
	// Bytes is the length of the file.
	Bytes int
}

// DescribeWork describes the part or the journal at path, and returns nil for any other file.
func DescribeWork(ctx context.Context, path string, warn func(message string)) (*Work, error) {
	kind, length := bookfile.Peek(path)
	if kind != bookfile.Part && kind != bookfile.Journal {
		return nil, nil
	}
	table, err := readWork(path, kind, warn)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	leaves, err := table.CountLeaves(ctx)
	if err != nil {
		return nil, err
	}
	progress, err := builder{plan: table.Plan, table: table}.survey(ctx, leaves)
	if err != nil {
		return nil, err
	}
	work := &Work{Plan: table.Plan, Journal: kind == bookfile.Journal, Solved: progress.Done, Total: progress.Total, Bytes: length}
	for _, c := range table.Codes[table.Start[table.LeafPly+1]:] {
		if c != slots.Absent {
			work.Followed++
		}
	}
	return work, nil
}

func readWork(path string, kind bookfile.Kind, warn func(string)) (*scores.Table, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // nothing was written
	h, err := bookfile.ReadHeader(file, kind)
	if err == nil {
		err = h.CheckMemory(0)
	}
	if err != nil {
		return nil, err
	}
	table := scores.NewTable(h.Plan)
	if kind == bookfile.Journal {
		j := journal{path: path, warn: warn, header: journalHeader(h.Plan)}
		return table, j.replayRecords(bufio.NewReader(file), table)
	}
	body, err := bookfile.ReadBody(file, h)
	for entry := range slices.Chunk(body, slots.EntryLength) {
		if err == nil {
			err = table.Enter(entry)
		}
	}
	return table, err
}
