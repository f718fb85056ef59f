// Package server is the HTTP door: the API, and the page that uses it.
package server

import (
	"context"
	"errors"
	"net"
	"net/http"
	"time"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/server/api"
)

const (
	// transferTimeout is how long a client has to send a request, or to take a reply.
	transferTimeout = 10 * time.Second
	idleTimeout     = time.Minute
	maxHeaderBytes  = 32 << 10

	// On shutdown, searches have finishGrace to finish. The rest are then refused,
	// and connections that are still open at closeGrace are cut.
	finishGrace = 500 * time.Millisecond
	closeGrace  = 1200 * time.Millisecond
)

// Serve answers on the listener until ctx ends, and then shuts down and returns nil.
func Serve(ctx context.Context, listener net.Listener, service *api.Service, access Access) error {
	requests, stopRequests := context.WithCancel(context.WithoutCancel(ctx))
	defer stopRequests()
	address, isTCP := listener.Addr().(*net.TCPAddr)
	server := &http.Server{
		Handler:        guard{Access: access, next: routes(service), loopback: isTCP && address.IP.IsLoopback()},
		BaseContext:    func(net.Listener) context.Context { return requests },
		ReadTimeout:    transferTimeout,
		WriteTimeout:   service.MaxTime + 2*transferTimeout, // It runs from the end of the header.
		IdleTimeout:    idleTimeout,
		MaxHeaderBytes: maxHeaderBytes,
	}

	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	defer time.AfterFunc(finishGrace, stopRequests).Stop()
	closing, cancel := context.WithTimeout(context.WithoutCancel(ctx), closeGrace)
	defer cancel()
	err := server.Shutdown(closing)
	if errors.Is(err, context.DeadlineExceeded) {
		return server.Close()
	}
	return err
}
