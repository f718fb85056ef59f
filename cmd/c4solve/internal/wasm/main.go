//go:build js

// Command wasm is the engine of the static site. It runs in a web worker, whose
// script is web/site/worker.js, and answers what the server's /api routes do.
package main

import (
	"context"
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

// worker answers the page's requests.
type worker struct {
	service *api.Service
	// running maps a request's id to its [context.CancelFunc].
	running sync.Map
}

func main() {
	builtin, err := book.Builtin(position.Standard())
	if err != nil {
		post(map[string]any{"failure": err.Error()})
		return
	}
	w := &worker{service: &api.Service{MaxTime: maxTime, Scheduler: scheduler.NewSerial(scheduler.Config{
		Memory: memory, Queue: queue, Books: map[position.Size]solver.Book{position.Standard(): builtin},
	})}}
	js.Global().Call("engineReady", map[string]any{
		"ask": js.FuncOf(func(_ js.Value, args []js.Value) any {
			w.ask(args[0].Int(), args[1].String(), args[2].String())
			return nil
		}),
		"cancel": js.FuncOf(func(_ js.Value, args []js.Value) any {
			w.cancel(args[0].Int())
			return nil
		}),
	})
	select {}
}

// ask starts on a request. It must not block, since JavaScript waits for it.
func (w *worker) ask(id int, route, body string) {
	ctx, cancel := context.WithCancel(context.Background())
	w.running.Store(id, cancel)
	go func() {
		defer w.cancel(id)
		reply, err := w.answer(ctx, route, body)
		if err != nil {
			reply = api.Refuse(err.Error())
		}
		post(map[string]any{"id": id, "reply": string(reply)})
	}()
}

func (w *worker) answer(ctx context.Context, route, body string) ([]byte, error) {
	call, err := w.service.Parse(route, []byte(body))
	if err != nil {
		return nil, err
	}
	return call(ctx)
}

func (w *worker) cancel(id int) {
	if cancel, found := w.running.LoadAndDelete(id); found {
		cancel.(context.CancelFunc)()
	}
}

func post(message map[string]any) { js.Global().Call("postMessage", message) }
