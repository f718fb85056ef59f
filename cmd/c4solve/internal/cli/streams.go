package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"sync"
)

// output is standard output. Each write goes out at once, except within
// [output.together]. After an error every write fails with that same error.
type output struct {
	mu     sync.Mutex
	buffer *bufio.Writer
	held   bool
	err    error
}

func newOutput(w io.Writer) *output { return &output{buffer: bufio.NewWriterSize(w, 64<<10)} }

func (o *output) Write(text []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	n, err := o.buffer.Write(text)
	if err == nil && !o.held {
		err = o.buffer.Flush()
	}
	return n, o.keep(err)
}

// together sends all that write writes in as few system calls as it can.
func (o *output) together(write func() error) error {
	o.setHeld(true)
	err := write()
	o.setHeld(false)
	if flushErr := o.failure(); flushErr != nil {
		return flushErr
	}
	return err
}

func (o *output) setHeld(held bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.held = held
}

// failure flushes the output and returns its first error, if any.
func (o *output) failure() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.keep(o.buffer.Flush())
}

func (o *output) keep(err error) error {
	if err != nil && o.err == nil {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		o.err = fmt.Errorf("cannot write the output: %w", err)
	}
	return o.err
}

// afterOutput is standard error. It flushes the results first, so that a
// message appears beside the result that it is about.
type afterOutput struct {
	out *output
	to  io.Writer
}

func (w afterOutput) Write(text []byte) (int, error) {
	w.out.mu.Lock()
	defer w.out.mu.Unlock()
	_ = w.out.keep(w.out.buffer.Flush()) // It is reported at the end of the run.
	return w.to.Write(text)
}

// interruptible returns a reader that stops waiting for r when ctx ends.
func interruptible(ctx context.Context, r io.Reader) io.Reader {
	return &interruptibleReader{ctx: ctx, from: r}
}

type interruptibleReader struct {
	ctx  context.Context
	from io.Reader
	// buffer is not the caller's, since an abandoned read may yet fill it.
	buffer []byte
}

func (r *interruptibleReader) Read(into []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	if len(r.buffer) < len(into) {
		r.buffer = make([]byte, len(into))
	}
	var n int
	done := make(chan error, 1)
	go func(buffer []byte) {
		var err error
		n, err = r.from.Read(buffer)
		done <- err
	}(r.buffer[:len(into)])

	select {
	case err := <-done:
		return copy(into, r.buffer[:n]), err
	case <-r.ctx.Done():
		return 0, r.ctx.Err()
	}
}
