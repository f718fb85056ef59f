package cli

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/solver/book"
)

// lyingBook gives every position one score.
type lyingBook position.Score

func (b lyingBook) Score(position.Position) (position.Score, bool) { return position.Score(b), true }

// buildTinyBook builds the 4x4 book of depth 2 with a solver that trusts another book.
func buildTinyBook(ctx context.Context, path string, trusted solver.Book, report func(book.Progress)) error {
	size, err := position.NewSize(4, 4)
	if err != nil {
		return err
	}
	s, err := solver.New(solver.Options{Size: size, Memory: solver.MinMemory, Threads: 1, Book: trusted})
	if err != nil {
		return err
	}
	_, err = book.Build(ctx, s, book.Plan{Root: position.New(size), Depth: 2}, path, report)
	return errors.Join(err, s.Close())
}

func runBook(ctx context.Context, args ...string) (exit int, messages string) {
	var out, errs strings.Builder
	exit = Run(ctx, append([]string{"book"}, args...), Streams{In: strings.NewReader(""), Out: &out, Err: &errs})
	return exit, errs.String()
}

func TestBookVerifyExitsOneOnAMismatch(t *testing.T) {
	path := filepath.Join(t.TempDir(), "wrong.book")
	if err := buildTinyBook(t.Context(), path, lyingBook(3), nil); err != nil {
		t.Fatal(err)
	}
	exit, messages := runBook(t.Context(), "verify", "--threads", "1", path)
	if want := "wrong.book is wrong at "; exit != 1 || !strings.Contains(messages, want) || !strings.Contains(messages, "has score 3, but a search gives") {
		t.Errorf("exit %d with %q", exit, messages)
	}
}

func TestBookBuildSaysThatItResumes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "4x4.book")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := buildTinyBook(ctx, path, nil, func(p book.Progress) {
		if p.Done == 3 {
			cancel()
		}
	})
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want the build cancelled", err)
	}
	exit, messages := runBook(t.Context(), "build", "--size", "4x4", "--depth", "2", "--threads", "2", "-o", path)
	if exit != 0 || !strings.HasPrefix(messages, "c4solve: resuming with ") || !strings.HasSuffix(messages, " of 8 positions solved\n") {
		t.Errorf("exit %d with %q", exit, messages)
	}
}
