package server

import (
	"time"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/server/api"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/server/scheduler"
	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/solver/book"
)

// ServiceOptions say what a server answers with.
type ServiceOptions struct {
	// Solver has the board of a request that names none, and that board's book. Its
	// memory and threads are shared by the boards of all sizes.
	Solver solver.Options
	// Encoding keys the tables. Nil means the search's own key.
	Encoding *encoding.Encoding
	// NoBook does without the built-in book, which serves the standard board otherwise.
	NoBook bool
	// Queue is the most requests that search or wait at once.
	Queue int
	// MaxTime and Weak are as in [api.Service].
	MaxTime time.Duration
	Weak    bool
}

// NewService returns the API with a scheduler of its own, which the caller closes.
func NewService(options ServiceOptions) (*api.Service, error) {
	books, err := options.books()
	if err != nil {
		return nil, err
	}
	shared, err := scheduler.New(scheduler.Config{
		Memory: options.Solver.Memory, Threads: options.Solver.Threads, Queue: options.Queue,
		Books: books, Customise: options.customise,
	})
	if err != nil {
		return nil, err
	}
	return &api.Service{Scheduler: shared, MaxTime: options.MaxTime, Size: options.Solver.Size, Weak: options.Weak}, nil
}

func (o ServiceOptions) books() (map[position.Size]solver.Book, error) {
	books := map[position.Size]solver.Book{}
	if o.Solver.Book != nil {
		books[o.Solver.Size] = o.Solver.Book
	}
	standard := position.Standard()
	if o.NoBook || books[standard] != nil {
		return books, nil
	}
	builtin, err := book.Builtin(standard)
	books[standard] = builtin
	return books, err
}

// customise gives the solver of one board size its kernel and its key.
func (o ServiceOptions) customise(each *solver.Options) error {
	each.Kernel = o.Solver.Kernel
	if o.Encoding == nil {
		return nil
	}
	codec, err := o.Encoding.Bind(each.Size)
	if err == nil {
		each.Keyer, err = codec.TableKeyer()
	}
	if err != nil {
		return api.InputError{Err: err} // The encoding does not fit the request's board.
	}
	return nil
}
