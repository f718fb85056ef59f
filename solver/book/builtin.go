package book

import (
	_ "embed"
	"errors"
	"fmt"
	"sync"

	"github.com/c4solve/c4solve/position"
)

//go:embed builtin/7x6.book
var standardFile []byte

// standardBook is read in place, and shared so that there is one cache of its blocks.
var standardBook = sync.OnceValues(func() (*Book, error) { return fromBytes(standardFile) })

// ErrNoBuiltin reports that no book is built in for a board size.
var ErrNoBuiltin = errors.New("no book is built in for this board size")

// Builtin returns the book that is embedded for a size, or [ErrNoBuiltin].
// With that comes a nil book, which a solver may be given: it holds nothing.
func Builtin(size position.Size) (*Book, error) {
	if size != position.Standard() {
		return nil, ErrNoBuiltin
	}
	b, err := standardBook()
	if err != nil {
		return nil, fmt.Errorf("the built-in %v book: %w", size, err)
	}
	return b, nil
}
