package server

import (
	"bytes"
	"io"
	"net/http"
	"time"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/server/api"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/server/scheduler"
)

const (
	// smallBody is more than any position takes in any usual form.
	smallBody = 16 << 10
	// largeBodies is how many larger ones are in memory at once. Reading one makes several copies.
	largeBodies = 2
	largeWait   = 5 * time.Second
)

// bodyReader reads requests in bounded memory, however many clients send long ones.
type bodyReader struct{ large chan struct{} }

func newBodyReader() bodyReader { return bodyReader{make(chan struct{}, largeBodies)} }

// read calls use with the body of r, which must not be kept.
func (b bodyReader) read(w http.ResponseWriter, r *http.Request, use func([]byte) error) error {
	if r.ContentLength > api.MaxBody {
		return &http.MaxBytesError{Limit: api.MaxBody}
	}
	source := http.MaxBytesReader(w, r.Body, api.MaxBody)
	var body bytes.Buffer
	if _, err := body.ReadFrom(io.LimitReader(source, smallBody)); err != nil {
		return api.InputError{Err: err}
	}
	if body.Len() == smallBody {
		select {
		case b.large <- struct{}{}:
			defer func() { <-b.large }()
		case <-time.After(largeWait):
			return scheduler.ErrBusy
		case <-r.Context().Done():
			return r.Context().Err()
		}
		if _, err := body.ReadFrom(source); err != nil {
			return api.InputError{Err: err}
		}
	}
	return use(body.Bytes())
}
