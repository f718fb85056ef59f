package server

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/server/api"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/server/scheduler"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/solver/book"
)

type client struct {
	url  string
	http *http.Client
}

type response struct {
	status int
	header http.Header
	body   string
}

func newClient(url string) client {
	return client{url, &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 128}}}
}

// send makes a request, with headers given as names and values in turn.
func (c client) send(ctx context.Context, method, path string, body io.Reader, headers ...string) (response, error) {
	request, err := http.NewRequestWithContext(ctx, method, c.url+path, body)
	if err != nil {
		return response{}, err
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	reply, err := c.http.Do(request)
	if err != nil {
		return response{}, err
	}
	defer reply.Body.Close() //nolint:errcheck // it was only read
	text, err := io.ReadAll(reply.Body)
	return response{reply.StatusCode, reply.Header, string(text)}, err
}

func (c client) do(ctx context.Context, method, path, body string, headers ...string) (response, error) {
	return c.send(ctx, method, path, strings.NewReader(body), headers...)
}

const friend, proxy = "https://friend.example", "c4.example"

// testServer is a server in this process, with a queue of one.
type testServer struct {
	client
	t *testing.T
	// stop shuts the server down, and returns what Serve did.
	stop func() error
	// searching gets a value when a table is made for a 9x7 search.
	searching chan struct{}
}

func startServer(t *testing.T, maxTime time.Duration) testServer {
	t.Helper()
	builtin, err := book.Builtin(position.Standard())
	if err != nil {
		t.Fatal(err)
	}
	searching := make(chan struct{}, 8)
	scheduler, err := scheduler.New(scheduler.Config{
		Memory: scheduler.MinMemory, Threads: 1, Queue: 1, Books: map[position.Size]solver.Book{position.Standard(): builtin},
		Customise: func(options *solver.Options) error {
			if options.Size.String() == "9x7" {
				searching <- struct{}{}
			}
			return nil
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}

	ctx, cancel := context.WithCancel(t.Context())
	access := Access{Origins: []string{friend}, Hosts: []string{proxy}}
	served := make(chan error)
	go func() { served <- Serve(ctx, listener, &api.Service{Scheduler: scheduler, MaxTime: maxTime}, access) }()
	stop := sync.OnceValue(func() error {
		cancel()
		return errors.Join(<-served, scheduler.Close())
	})
	t.Cleanup(func() {
		if err := stop(); err != nil {
			t.Error(err)
		}
	})
	return testServer{newClient("http://" + listener.Addr().String()), t, stop, searching}
}

// ask makes a request such as "POST /api/solve", which must get some reply.
func (s testServer) ask(request, body string, headers ...string) response {
	s.t.Helper()
	method, path, _ := strings.Cut(request, " ")
	reply, err := s.do(s.t.Context(), method, path, body, headers...)
	if err != nil {
		s.t.Fatal(err)
	}
	return reply
}
