package build

import (
	"bytes"
	"errors"
	"io/fs"
	"os"

	"github.com/c4solve/c4solve/internal/occupied"
	"github.com/c4solve/c4solve/solver/book/internal/bookfile"
	"github.com/c4solve/c4solve/solver/book/internal/spec"
)

// output is the file that a build or a merge ends with. It may hold days of other work.
type output struct {
	path  string
	plan  spec.Plan
	force bool
}

// check reports whether the file holds a result of the plan already. It refuses a file
// that holds anything else, unless that may be replaced.
func (o output) check() (finished bool, err error) {
	old, holds := o.read()
	if old != nil && old.Plan == o.plan {
		return true, nil
	}
	return false, o.refuse(holds)
}

// write checks the file once more, since the work may have taken long.
func (o output) write(body []byte) error {
	old, holds := o.read()
	if old != nil && old.Plan == o.plan {
		if bytes.Equal(old.Body, body) {
			return nil
		}
		holds += " with other scores"
	}
	if err := o.refuse(holds); err != nil {
		return err
	}
	return bookfile.Write(o.path, o.plan, body)
}

// read returns the file if it is a sound book or part. It also says in words what
// the file holds, or "" if there is none.
func (o output) read() (old *bookfile.Contents, holds string) {
	if _, err := os.Lstat(o.path); errors.Is(err, fs.ErrNotExist) {
		return nil, ""
	}
	kind, _ := bookfile.Peek(o.path)
	switch kind {
	case bookfile.Journal:
		return nil, kind.Name()
	case bookfile.Book, bookfile.Part:
		file, err := bookfile.Load(o.path, kind)
		if err != nil {
			return nil, kind.Name() + " that cannot be read"
		}
		if file.Root != o.plan.Root && file.String() == o.plan.String() {
			return &file, "a book like this one below another root"
		}
		return &file, file.String()
	default:
		return nil, "no book"
	}
}

func (o output) refuse(holds string) error {
	if holds == "" || o.force {
		return nil
	}
	return occupied.Error{Path: o.path, Holds: holds}
}
