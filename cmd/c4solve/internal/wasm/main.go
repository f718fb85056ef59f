//go:build js

// Command wasm is the engine of the static site and of the JavaScript module,
// web/site/c4solve.js, which starts it. It answers what the server's /api routes do.
package main

import (
	"context"
	"log"
	"sync"
	"syscall/js"
	"time"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/server/api"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/server/scheduler"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
	"github.com/c4solve/c4solve/solver/book"
)

const (
	// memory is little enough for a phone's browser to grant.
	memory  = 64 << 20
	maxTime = time.Minute
	queue   = 1024
)

// engine answers the module's requests.
type engine struct {
	// host has the module's functions ready and reply.
	host    js.Value
	service *api.Service
	// running maps a request's id to its [context.CancelFunc].
	running sync.Map
}

func main() {
	host := js.Global().Get("c4solveHost") // It is there only until this program first waits.
	builtin, err := book.Builtin(position.Standard())
	if err != nil {
		log.Fatal(err)
	}
	e := &engine{host: host, service: &api.Service{MaxTime: maxTime, Scheduler: scheduler.NewSerial(scheduler.Config{
		Memory: memory, Queue: queue, Books: map[position.Size]solver.Book{position.Standard(): builtin},
	})}}
	host.Call("ready", map[string]any{
		"ask": js.FuncOf(func(_ js.Value, args []js.Value) any {
			e.ask(args[0].Int(), args[1].String(), args[2].String())
			return nil
		}),
		"cancel": js.FuncOf(func(_ js.Value, args []js.Value) any {
			e.cancel(args[0].Int())
			return nil
		}),
	})
	select {}
}

// ask starts on a request. It must not block, since JavaScript waits for it.
func (e *engine) ask(id int, route, body string) {
	ctx, cancel := context.WithCancel(context.Background())
	e.running.Store(id, cancel)
	go func() {
		defer e.cancel(id)
		reply, err := e.answer(ctx, route, body)
		if err != nil {
			reply = api.RefusalOf(err)
		}
		e.host.Call("reply", id, string(reply))
	}()
}

func (e *engine) answer(ctx context.Context, route, body string) ([]byte, error) {
	call, err := e.service.Parse(route, []byte(body))
	if err != nil {
		return nil, err
	}
	return call(ctx)
}

func (e *engine) cancel(id int) {
	if cancel, found := e.running.LoadAndDelete(id); found {
		cancel.(context.CancelFunc)()
	}
}
