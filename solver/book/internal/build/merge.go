package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/c4solve/c4solve/solver/book/internal/bookfile"
	"github.com/c4solve/c4solve/solver/book/internal/scores"
	"github.com/c4solve/c4solve/solver/book/internal/slots"
	"github.com/c4solve/c4solve/solver/book/internal/spec"
)

// Merge joins the parts of all shards into the book at path.
func (settings Settings) Merge(ctx context.Context, path string, parts ...string) error {
	if len(parts) == 0 {
		return errors.New("there are no parts to merge")
	}
	unlock, err := lockOutput(path)
	if err != nil {
		return err
	}
	defer unlock()

	m := merger{paths: map[int]string{}}
	for _, part := range parts {
		if err := cmp.Or(ctx.Err(), m.add(part)); err != nil {
			return err
		}
	}
	if err := m.checkComplete(); err != nil {
		return err
	}
	out := output{path: path, plan: m.first.WholeBook(), force: settings.Force}
	if _, err := out.check(); err != nil {
		return err
	}
	body, err := m.table.Finish(ctx)
	if err != nil {
		return err
	}
	return out.write(body)
}

type merger struct {
	first spec.Plan // of the first part, which all others must match
	table *scores.Table
	paths map[int]string // by shard
}

func (m *merger) add(path string) error {
	part, err := bookfile.Load(path, bookfile.Part)
	if err != nil {
		return err
	}
	if m.table == nil {
		if err := part.WholeBook().CheckMemory(int64(len(part.Body))); err != nil {
			return err
		}
		m.first, m.table = part.Plan, scores.NewTable(part.Plan)
	}
	if part.WholeBook() != m.first.WholeBook() || part.Shards != m.first.Shards {
		message := "%s and %s are parts of different builds: %v, and %v"
		if part.Root != m.first.Root && part.Root.Size() == m.first.Root.Size() {
			message = "%s and %s are parts of builds with different roots: %v, and %v"
		}
		return fmt.Errorf(message, m.paths[m.first.Shard], path, m.first, part.Plan)
	}
	for entry := range slices.Chunk(part.Body, slots.EntryLength) {
		if err := m.table.Enter(entry); errors.Is(err, scores.ErrConflict) {
			return fmt.Errorf("%s conflicts with %s: %w", path, cmp.Or(m.paths[part.Shard], "an earlier part"), err)
		} else if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	m.paths[part.Shard] = path
	return nil
}

func (m *merger) checkComplete() error {
	const mostNamed = 20
	count := m.first.Shards - len(m.paths)
	if count == 0 {
		return nil
	}
	var missing []string
	for shard := 0; len(missing) < min(count, mostNamed); shard++ {
		if _, ok := m.paths[shard]; !ok {
			missing = append(missing, strconv.Itoa(shard))
		}
	}
	if count > mostNamed {
		missing = append(missing, fmt.Sprintf("and %d more", count-mostNamed))
	}
	return fmt.Errorf("%d of the %d parts missing: shard %s", count, m.first.Shards, strings.Join(missing, ", "))
}
