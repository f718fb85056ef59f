package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"slices"
	"strings"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/server/api"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/server/scheduler"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/web"
)

func routes(service *api.Service) http.Handler {
	mux, bodies := http.NewServeMux(), newBodyReader()
	for _, route := range api.Routes {
		mux.Handle("/api/"+route.Name, only(http.MethodPost, func(w http.ResponseWriter, r *http.Request) {
			if r.URL.RawQuery != "" {
				refuse(w, http.StatusBadRequest, errors.New(r.URL.Path+" takes its fields in the JSON body, and none in the URL"))
				return
			}
			var call api.Call
			err := bodies.read(w, r, func(body []byte) (err error) {
				call, err = service.Parse(route.Name, body)
				return err
			})
			answer(w, r, call, err)
		}))
	}
	mux.Handle("/solve", only(http.MethodGet, func(w http.ResponseWriter, r *http.Request) {
		call, err := service.ParseGamesolver(r.URL.RawQuery)
		answer(w, r, call, err)
	}))
	mux.Handle("/healthz", only(http.MethodGet, func(w http.ResponseWriter, _ *http.Request) {
		reply(w, http.StatusOK, []byte(`{"status":"ok"}`+"\n"))
	}))
	mux.Handle("/openapi.json", only(http.MethodGet, func(w http.ResponseWriter, r *http.Request) {
		answer(w, r, func(context.Context) ([]byte, error) { return openAPI() }, nil)
	}))
	mux.HandleFunc("/", servePage)
	return mux
}

// only refuses other methods. A pattern with a method would too, but not in JSON.
func only(method string, handle http.HandlerFunc) http.HandlerFunc {
	allowed := []string{method}
	if method == http.MethodGet {
		allowed = append(allowed, http.MethodHead)
	}
	return func(w http.ResponseWriter, r *http.Request) {
		if !slices.Contains(allowed, r.Method) {
			w.Header().Set("Allow", strings.Join(allowed, ", "))
			refuse(w, http.StatusMethodNotAllowed, fmt.Errorf("%s takes %s, not %s", r.URL.Path, method, r.Method))
			return
		}
		handle(w, r)
	}
}

func servePage(w http.ResponseWriter, r *http.Request) {
	page, name := web.Page(), cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), "index.html")
	if info, err := fs.Stat(page, name); err != nil || info.IsDir() {
		refuse(w, http.StatusNotFound, fmt.Errorf("there is nothing at %s: /openapi.json lists the routes", r.URL.Path))
		return
	}
	// Scripts of two releases must never meet in one page.
	w.Header().Set("Cache-Control", "no-cache")
	only(http.MethodGet, http.FileServerFS(page).ServeHTTP)(w, r)
}

// answer makes the call, unless reading the request failed with err.
func answer(w http.ResponseWriter, r *http.Request, call api.Call, err error) {
	var body []byte
	if err == nil {
		body, err = call(r.Context())
	}
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	_, badInput := errors.AsType[api.InputError](err)
	switch {
	case err == nil:
		reply(w, http.StatusOK, body)
	case tooLarge:
		refuse(w, http.StatusRequestEntityTooLarge, api.ErrTooLarge)
	case badInput:
		refuse(w, http.StatusBadRequest, err)
	case errors.Is(err, scheduler.ErrBusy), errors.Is(err, api.ErrOutOfTime):
		refuse(w, http.StatusServiceUnavailable, err)
	case errors.Is(err, context.Canceled): // Or the client has left, and hears nothing.
		refuse(w, http.StatusServiceUnavailable, errors.New("the server is shutting down"))
	default:
		refuse(w, http.StatusInternalServerError, err)
	}
}

func refuse(w http.ResponseWriter, status int, cause error) {
	if status == http.StatusServiceUnavailable {
		w.Header().Set("Retry-After", "1")
	}
	reply(w, status, api.RefusalOf(cause))
}

func reply(w http.ResponseWriter, status int, body []byte) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(body) // There is nobody to tell that the client has left.
}
