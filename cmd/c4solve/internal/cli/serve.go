package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/server"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/server/api"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/server/scheduler"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/solver/book"
)

type serveFlags struct {
	listen  string
	origins []string
	queue   int
	board   boardFlags
	solver  solverFlags
}

func newServeCommand(a *app) *cobra.Command {
	flags := serveFlags{solver: solverFlags{timeout: 10 * time.Second}}
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve an analysis board for the browser, and an HTTP API",
		Long: `Serve an analysis board for the browser, and an HTTP API that /openapi.json
describes. The first line of output is the URL.

--size and --weak apply to a request that names neither, and --timeout is the
most that one may take. Boards of all sizes share --memory.`,
		Example: `  c4solve serve
  curl -d '{"position":"4453"}' http://127.0.0.1:8042/api/analyze
  c4solve serve --listen :8042 --timeout 2s --allow-origin https://example.org`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return flags.run(cmd.Context(), a) },
	}
	cmd.Flags().StringVar(&flags.listen, "listen", "127.0.0.1:8042", "listen on `HOST:PORT`; port 0 takes a free one")
	cmd.Flags().StringSliceVar(&flags.origins, "allow-origin", nil, "let pages from `ORIGIN` call the API; * for all")
	cmd.Flags().IntVar(&flags.queue, "queue", 64, "refuse a request that needs a search while `N` run or wait")
	for _, name := range []string{"listen", "allow-origin", "queue"} {
		complete(cmd, name)
	}
	flags.board.addSize(cmd)
	flags.solver.add(cmd, withEngine|withEncoding|withBook|withWeak|withTimeout)
	cmd.Flags().Lookup("timeout").Usage = fmt.Sprintf("most time for one request (default %v)", flags.solver.timeout)
	return cmd
}

func (f *serveFlags) run(ctx context.Context, a *app) (err error) {
	for i, text := range f.origins {
		if f.origins[i], err = server.ParseOrigin(text); err != nil {
			return fmt.Errorf("--allow-origin %w", err)
		}
	}
	scheduler, err := f.newScheduler(a)
	if err != nil {
		return err
	}
	defer func() { _ = scheduler.Close() }() // It holds only memory.
	defer scheduler.TuneRuntime()()

	listener, err := net.Listen("tcp", f.listen)
	if err != nil {
		return fmt.Errorf("%w (see --listen)", err)
	}
	fmt.Fprintln(a.out, urlOf(listener.Addr().(*net.TCPAddr)))
	a.stopsOnSignal = true
	service := &api.Service{Scheduler: scheduler, MaxTime: f.solver.timeout, Size: f.board.size, Weak: f.solver.weak}
	return server.Serve(ctx, listener, service, f.origins)
}

func (f *serveFlags) newScheduler(a *app) (*scheduler.Scheduler, error) {
	options, err := f.solver.options(a, f.board.size)
	switch {
	case err != nil:
		return nil, err
	case options.Memory < scheduler.MinMemory:
		return nil, fmt.Errorf("a server keeps several tables, and needs a --memory of at least %s", render.Bytes(scheduler.MinMemory))
	case f.solver.timeout == 0:
		return nil, errors.New("--timeout cannot be 0: every request needs a limit")
	case f.queue < 1:
		return nil, errors.New("--queue must be at least 1")
	}

	config := scheduler.Config{Memory: options.Memory, Threads: options.Threads, Queue: f.queue, Books: map[position.Size]solver.Book{}}
	if options.Book != nil {
		config.Books[f.board.size] = options.Book
	}
	if standard := position.Standard(); !f.solver.noBook && f.board.size != standard {
		if config.Books[standard], err = book.Builtin(standard); err != nil {
			return nil, err
		}
	}
	config.Customise = func(each *solver.Options) error {
		if each.Kernel = options.Kernel; options.Keyer == nil {
			return nil
		}
		codec, err := f.solver.encoding.Bind(each.Size)
		if err == nil {
			each.Keyer, err = codec.TableKeyer()
		}
		if err != nil {
			return api.InputError{Err: err} // The encoding does not fit the request's board.
		}
		return nil
	}
	return scheduler.New(config)
}

// urlOf returns a URL that reaches a listener from this machine.
func urlOf(address *net.TCPAddr) string {
	host := address.IP.String()
	if address.IP.IsUnspecified() {
		host = "localhost"
	}
	return "http://" + net.JoinHostPort(host, strconv.Itoa(address.Port))
}
