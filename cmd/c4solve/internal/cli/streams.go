package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"sync"
	"time"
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
func interruptible(ctx context.Context, r io.Reader) *interruptibleReader {
	info := fileBehind(r)
	return &interruptibleReader{ctx: ctx, from: r, whole: info != nil && info.Mode().IsRegular()}
}

// A writer that sends bulkBytes at once is copying a file, and not waiting for
// an answer, so the rest gets bulkPatience to arrive.
const (
	bulkBytes    = 4 << 10
	bulkPatience = time.Second / 2
)

type interruptibleReader struct {
	ctx         context.Context
	from        io.Reader
	whole, bulk bool
	// buffer is not the caller's, since an abandoned read may yet fill it.
	buffer []byte
	// done is closed when the read that is under way has set unread and err.
	done   chan struct{}
	unread []byte
	err    error
}

func (r *interruptibleReader) Read(into []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	select {
	case <-r.fill():
	case <-r.ctx.Done():
		return 0, r.ctx.Err()
	}
	r.bulk = r.bulk || len(r.unread) >= bulkBytes
	n := copy(into, r.unread)
	r.unread = r.unread[n:]
	if len(r.unread) > 0 {
		return n, nil
	}
	r.done = nil
	return n, r.err
}

// fill starts a read, unless one is under way or its bytes are not yet taken.
func (r *interruptibleReader) fill() <-chan struct{} {
	if r.buffer == nil {
		r.buffer = make([]byte, 64<<10)
	}
	if r.done == nil {
		r.done = make(chan struct{})
		go func(done chan struct{}) {
			n, err := r.from.Read(r.buffer)
			r.unread, r.err = r.buffer[:n], err
			close(done)
		}(r.done)
	}
	return r.done
}

// ready is [notation.Options.Ready] for this reader.
func (r *interruptibleReader) ready() bool {
	if r.whole || !r.bulk {
		return r.whole
	}
	select {
	case <-r.fill():
	case <-r.ctx.Done():
	case <-time.After(bulkPatience):
		r.bulk = false
	}
	return r.bulk
}
