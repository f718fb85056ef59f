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
	"github.com/c4solve/c4solve/cmd/c4solve/internal/server/scheduler"
)

type serveFlags struct {
	listen         string
	origins, hosts []string
	queue          int
	board          boardFlags
	solver         solverFlags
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
  c4solve serve --listen :8042 --timeout 2s --allow-origin https://example.org
  c4solve serve --allow-host c4.example.org`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return flags.run(cmd.Context(), a) },
	}
	cmd.Flags().StringVar(&flags.listen, "listen", "127.0.0.1:8042", "listen on `HOST:PORT`; port 0 takes a free one")
	cmd.Flags().StringSliceVar(&flags.origins, "allow-origin", nil, "let pages from `ORIGIN` call the API; * for all")
	cmd.Flags().StringSliceVar(&flags.hosts, "allow-host", nil, "accept requests for the host `NAME`, as forwarded by a proxy")
	cmd.Flags().IntVar(&flags.queue, "queue", 64, "refuse a request that needs a search while `N` others are searching or waiting")
	for _, name := range []string{"listen", "allow-origin", "allow-host", "queue"} {
		complete(cmd, name)
	}
	flags.board.addSize(cmd)
	flags.solver.add(cmd, withEngine|withEncoding|withBook|withWeak|withTimeout)
	cmd.Flags().Lookup("timeout").Usage = fmt.Sprintf("most time for one request (default %v)", flags.solver.timeout)
	return cmd
}

func (f *serveFlags) run(ctx context.Context, a *app) error {
	access, err := f.access()
	if err != nil {
		return err
	}
	options, err := f.serviceOptions(a)
	if err != nil {
		return err
	}
	service, err := server.NewService(options)
	if err != nil {
		return err
	}
	defer func() { _ = service.Scheduler.Close() }() // It holds only memory.
	defer service.Scheduler.TuneRuntime()()

	listener, err := net.Listen("tcp", f.listen)
	if err != nil {
		return fmt.Errorf("%w (see --listen)", err)
	}
	fmt.Fprintln(a.out, urlOf(listener.Addr().(*net.TCPAddr)))
	a.stopsOnSignal = true
	return server.Serve(ctx, listener, service, access)
}

func (f *serveFlags) access() (access server.Access, err error) {
	for _, text := range f.origins {
		origin, err := server.ParseOrigin(text)
		if err != nil {
			return access, fmt.Errorf("--allow-origin %w", err)
		}
		access.Origins = append(access.Origins, origin)
	}
	for _, text := range f.hosts {
		host, err := server.ParseHost(text)
		if err != nil {
			return access, fmt.Errorf("--allow-host %w", err)
		}
		access.Hosts = append(access.Hosts, host)
	}
	return access, nil
}

func (f *serveFlags) serviceOptions(a *app) (options server.ServiceOptions, err error) {
	options = server.ServiceOptions{NoBook: f.solver.noBook, Queue: f.queue, MaxTime: f.solver.timeout, Weak: f.solver.weak}
	options.Solver, err = f.solver.options(a, f.board.size)
	if options.Solver.Keyer != nil {
		options.Encoding = f.solver.encoding
	}
	switch {
	case err != nil:
	case options.Solver.Memory < scheduler.MinMemory:
		err = fmt.Errorf("a server keeps several tables, and needs a --memory of at least %s", render.Bytes(scheduler.MinMemory))
	case f.solver.timeout == 0:
		err = errors.New("--timeout cannot be 0: every request needs a limit")
	case f.queue < 1:
		err = errors.New("--queue must be at least 1")
	}
	return options, err
}

// urlOf returns a URL that reaches a listener from this machine.
func urlOf(address *net.TCPAddr) string {
	host := address.IP.String()
	if address.IP.IsUnspecified() {
		host = "localhost"
	}
	return "http://" + net.JoinHostPort(host, strconv.Itoa(address.Port))
}
