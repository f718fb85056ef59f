// Package book reads, builds and checks opening books: the exact score of every
// position that legal play reaches within some moves of a root position.
//
// A book stores no keys. Each board has a slot, computed from its column
// heights and its colours, and the file is the slots' scores, bit-packed. A
// [Lean] book goes on from there with the costly scores only, entropy-coded.
// docs/formats/book.md specifies the files, and docs/internals/books.md maps the
// packages below this one.
package book

import (
	"context"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver/book/internal/bookfile"
	"github.com/c4solve/c4solve/solver/book/internal/lean"
	"github.com/c4solve/c4solve/solver/book/internal/slots"
)

// Book holds the strong scores of its root, of all that follows within its
// depth, and of their mirror images. A [Lean] book holds some deeper ones as well.
// It implements the solver's Book interface and is safe for concurrent use.
type Book struct {
	full slots.Packed
	lean *lean.Reader // nil unless the book is lean
}

// Open reads a book. It refuses a file that is cut, damaged, of a newer format
// or no book at all, with an error that names the file and the cause. The book
// may be for any board: compare [Book.Size] with the size in use.
func Open(path string) (*Book, error) {
	file, err := bookfile.Load(path, bookfile.Book)
	if err != nil {
		return nil, err
	}
	return newBook(file), nil
}

// fromBytes is [Open] for the contents of a file. The book keeps data, which must
// not change afterwards.
func fromBytes(data []byte) (*Book, error) {
	file, err := bookfile.Parse(data, bookfile.Book)
	if err != nil {
		return nil, err
	}
	return newBook(file), nil
}

func newBook(file bookfile.Contents) *Book {
	x := slots.NewIndex(file.Root, file.FullDepth())
	b := &Book{full: slots.Packed{Index: x, Bytes: file.Body[:slots.PackedLength(x)]}}
	if file.IsLean() {
		b.lean = lean.NewReader(file.Plan, file.Body[slots.PackedLength(x):])
	}
	return b
}

// Plan returns the plan that builds the book.
func (b *Book) Plan() Plan {
	if b.lean != nil {
		return b.lean.Plan
	}
	return Plan{Root: b.Root(), Depth: b.Depth()}
}

// Size returns the board that the book is for.
func (b *Book) Size() position.Size { return b.full.Root.Size() }

// Root returns the position at which the book starts.
func (b *Book) Root() position.Position { return b.full.Root }

// Depth returns how many moves past its root the book holds every position. That
// is the FullDepth of a [Lean] book.
func (b *Book) Depth() int { return b.full.Depth }

// Bytes returns the length of the book's file.
func (b *Book) Bytes() int {
	length := bookfile.HeaderLength + len(b.full.Bytes) + bookfile.ChecksumLength
	if b.lean != nil {
		length += len(b.lean.Bytes)
	}
	return length
}

// Score returns the strong score of p, and false if the book does not hold p.
// It does not allocate. A nil book holds nothing.
func (b *Book) Score(p position.Position) (position.Score, bool) {
	if b == nil {
		return 0, false
	}
	if b.lean != nil && b.full.Ply(p) > b.Depth() {
		return b.lean.Score(p)
	}
	slot, ok := b.full.Slot(p)
	if !ok {
		return 0, false
	}
	return b.full.Score(slot)
}

// Plies counts the book's positions by outcome, from its root to its [Book.Depth].
func (b *Book) Plies(ctx context.Context) ([]Ply, error) {
	plies := make([]Ply, b.Depth()+1)
	for i := range plies {
		plies[i].Discs = b.Root().Discs() + i
	}
	err := b.full.Walk(ctx, func(n slots.Node) error {
		if score, ok := b.Score(n.Position); ok {
			plies[b.full.Ply(n.Position)].Add(n.Position, score)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return plies, nil
}

// LeanPlies returns the counts that the build of a lean book recorded, and that
// [Book.Verify] makes again. It returns nil for any other book.
func (b *Book) LeanPlies() []LeanPly {
	if b.lean == nil {
		return nil
	}
	return b.lean.Plies()
}
