package server

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/server/api"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/server/scheduler"
)

// endless is a request that only its time limit or its client can end.
const endless = `{"position":"5","size":"9x7"}`

func TestStatusesAndBodies(t *testing.T) {
	s := startServer(t, time.Hour)
	for _, test := range []struct {
		request, body string
		status        int
		want          string
	}{
		{"POST /api/solve", `{"position":"4453"}`, 200, `{"position":"4453","score":-2,"outcome":"loss","move":`},
		{"POST /api/solve", `{"position":"4444444"}`, 400, `{"error":"move 7: column 4 is full"}`},
		{"POST /api/solve", strings.Repeat(" ", api.MaxBody-16) + `{"position":"4"}`, 200, `"score":-1`},
		{"POST /api/solve", strings.Repeat(" ", api.MaxBody+1), 413, "1 MiB"},
		{"GET /api/solve", "", 405, `{"error":"/api/solve takes POST, not GET"}`},
		{"POST /api/analyse", "{}", 404, "/openapi.json lists the routes"},
		{"GET /solve?pos=4453", "", 200, `{"pos":"4453","score":[-5,-5,-2,-3,-4,-2,-2]}`},
		{"GET /solve?pos=", "", 200, `{"pos":"","score":[-2,-1,0,1,0,-1,-2]}`},
		{"GET /solve?pos=444444", "", 200, `{"pos":"444444","score":[-1,0,1,100,1,0,-1]}`},
		{"GET /solve?pos=1212121", "", 200, `"score":[100,100,100,100,100,100,100]}`},
		{"GET /solve?pos=48", "", 400, "move 2: the column is not on the board"},
		{"GET /solve?pos=44+5", "", 400, "digits"},
		{"GET /solve?pos=%zz", "", 400, "escape"},
		{"GET /solve?position=44", "", 400, "pos"},
		{"GET /solve?pos=1212&size=4x4", "", 200, `{"pos":"1212","score":[0,0,0,0]}`},
		{"GET /solve?pos=4453&sise=9x7", "", 400, "takes only pos and size"},
		{"GET /solve?pos=4453&size=3x3", "", 400, "3x3"},
		{"POST /api/solve?size=9x7", `{"position":"4453"}`, 400, "JSON body"},
		{"POST /api/puzzle", `{"position":"4453"}`, 400, "chooses its own position"},
		{"GET /healthz", "", 200, `{"status":"ok"}`},
		{"GET /?pos=44", "", 200, "<title>c4solve"},
		{"GET /js/main.js", "", 200, "import"},
		{"GET /js/", "", 404, "nothing"},
		{"POST /", "", 405, "takes GET"},
	} {
		reply := s.ask(test.request, test.body)
		if reply.status != test.status || !strings.Contains(reply.body, test.want) {
			t.Errorf("%s %.40s: got %d %.200s, want %d with %s", test.request, test.body, reply.status, reply.body, test.status, test.want)
		}
		if reply.header.Get("Content-Security-Policy") == "" {
			t.Errorf("%s: no content security policy", test.request)
		}
	}
}

func TestLongBodyOfUnknownLengthIsRefused(t *testing.T) {
	s := startServer(t, time.Hour)
	chunked := io.MultiReader(strings.NewReader(strings.Repeat(" ", api.MaxBody+1)))
	if reply, err := s.send(t.Context(), "POST", "/api/solve", chunked); reply.status != http.StatusRequestEntityTooLarge {
		t.Errorf("got %v, %v", reply, err)
	}
}

func TestALongRequestGetsAShortRefusal(t *testing.T) {
	reply := startServer(t, time.Hour).ask("POST /api/solve", `{"`+strings.Repeat("<", api.MaxBody-10)+`":1}`)
	if reply.status != http.StatusBadRequest || len(reply.body) > smallBody {
		t.Errorf("got %d with %d bytes", reply.status, len(reply.body))
	}
}

// A client that has sent part of a long body holds one of the few places for those.
func TestOnlyAFewLongBodiesAreReadAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		bodies, results := newBodyReader(), make(chan error)
		read := func(body io.Reader) {
			results <- bodies.read(httptest.NewRecorder(), httptest.NewRequest("POST", "/", body), func([]byte) error { return nil })
		}
		long := strings.Repeat(" ", 2*smallBody)
		rest, stalled := io.Pipe()
		for range largeBodies {
			go read(io.MultiReader(strings.NewReader(long), rest))
		}
		synctest.Wait()
		for body, want := range map[string]error{long: scheduler.ErrBusy, "{}": nil} {
			go read(strings.NewReader(body))
			if err := <-results; !errors.Is(err, want) {
				t.Errorf("%d bytes: got %v, want %v", len(body), err, want)
			}
		}
		_ = stalled.Close()
		for range largeBodies {
			if err := <-results; err != nil {
				t.Error(err)
			}
		}
	})
}

func TestOtherSitesAreKeptOut(t *testing.T) {
	const stranger = "https://stranger.example"
	s := startServer(t, time.Hour)
	for _, test := range []struct {
		request string
		headers []string
		status  int
		allowed string
	}{
		{"GET /", []string{"Host", "localhost:8042"}, 200, ""},
		{"GET /", []string{"Host", "[::1]:8042"}, 200, ""},
		{"GET /", []string{"Host", "stranger.example"}, 403, ""},
		{"GET /", []string{"Host", "localhost.stranger.example:8042"}, 403, ""},
		{"GET /", []string{"Host", "C4.example:8443"}, 200, ""},
		{"GET /", []string{"Host", proxy + ".stranger.example"}, 403, ""},
		{"POST /api/solve", []string{"Host", proxy, "Origin", "https://" + proxy, "Sec-Fetch-Site", "same-origin"}, 200, ""},
		{"POST /api/solve", []string{"Host", proxy, "Origin", "http://" + proxy}, 200, ""},
		{"POST /api/solve", []string{"Origin", "http://" + proxy}, 200, ""},
		{"POST /api/solve", []string{"Host", proxy, "Origin", stranger}, 403, ""},
		{"GET /", []string{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "document"}, 200, ""},
		{"GET /solve?pos=4", []string{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "image"}, 403, ""},
		{"POST /api/solve", []string{"Origin", s.url}, 200, ""},
		{"POST /api/solve", []string{"Origin", stranger}, 403, ""},
		{"POST /api/solve", []string{"Origin", "null"}, 403, ""},
		{"POST /api/solve", []string{"Origin", stranger, "Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "document"}, 403, ""},
		{"OPTIONS /api/solve", []string{"Origin", stranger}, 403, ""},
		{"OPTIONS /api/solve", []string{"Origin", friend}, 204, friend},
		{"POST /api/solve", []string{"Origin", friend, "Sec-Fetch-Site", "cross-site"}, 200, friend},
	} {
		reply := s.ask(test.request, `{"position":"4"}`, test.headers...)
		if allowed := reply.header.Get("Access-Control-Allow-Origin"); reply.status != test.status || allowed != test.allowed {
			t.Errorf("%s %v: got %d for origin %q, want %d for %q", test.request, test.headers, reply.status, allowed, test.status, test.allowed)
		}
	}
}

func TestAForeignHostIsToldTheFlag(t *testing.T) {
	reply := startServer(t, time.Hour).ask("GET /", "", "Host", "other.example:443")
	if !strings.Contains(reply.body, `--allow-host other.example"`) {
		t.Errorf("got %v", reply)
	}
}

func TestParseHost(t *testing.T) {
	for text, want := range map[string]string{
		"C4.Example.org": "c4.example.org", "example.org:8443": "example.org:8443", "[::2]": "[::2]",
		"https://example.org": "", "example.org/c4": "", "*.example.org": "", ":80": "", "": "",
	} {
		if got, err := ParseHost(text); got != want || (err == nil) != (want != "") {
			t.Errorf("%q: got %q, %v, want %q", text, got, err, want)
		}
	}
}

func TestParseOrigin(t *testing.T) {
	for text, want := range map[string]string{
		"*": "*", "HTTPS://Example.org:443/": "https://example.org", "http://localhost:3000": "http://localhost:3000",
		"example.org": "", "https://example.org/page": "", "https://*.example.org": "", "": "",
	} {
		if got, err := ParseOrigin(text); got != want || (err == nil) != (want != "") {
			t.Errorf("%q: got %q, %v, want %q", text, got, err, want)
		}
	}
}

func TestOperatorCapsTheTime(t *testing.T) {
	s := startServer(t, 10*time.Millisecond)
	if reply := s.ask("POST /api/solve", `{"position":"5","size":"9x7","timeout":"1000h"}`); !strings.Contains(reply.body, `"lower"`) {
		t.Errorf("got %v, want bounds", reply)
	}
}

func TestFullQueueRefusesUntilTheClientLeaves(t *testing.T) {
	const needsSearch = `{"position":"start","size":"4x4"}`
	s := startServer(t, time.Hour)
	ctx, leave := context.WithCancel(t.Context())
	go s.do(ctx, "POST", "/api/solve", endless) //nolint:errcheck // it is abandoned
	<-s.searching

	if reply := s.ask("POST /api/solve", needsSearch); reply.status != http.StatusServiceUnavailable || reply.header.Get("Retry-After") == "" {
		t.Errorf("with a full queue, got %v", reply)
	}
	for _, route := range []string{"solve", "analyze"} {
		if reply := s.ask("POST /api/"+route, `{"position":"44"}`); reply.status != http.StatusOK {
			t.Errorf("%s from the book got %v", route, reply)
		}
	}

	leave()
	for deadline := time.Now().Add(5 * time.Minute); s.ask("POST /api/solve", needsSearch).status != http.StatusOK; {
		time.Sleep(10 * time.Millisecond)
		if time.Now().After(deadline) {
			t.Fatal("the search outlived its client")
		}
	}
}

func TestShutdownEndsSearches(t *testing.T) {
	s := startServer(t, time.Hour)
	replies := make(chan response)
	go func() {
		reply, _ := s.do(t.Context(), "POST", "/api/solve", endless) // On a slow machine the connection is cut first.
		replies <- reply
	}()
	<-s.searching
	if err := s.stop(); err != nil {
		t.Error(err)
	}
	if reply := <-replies; reply.status != 0 && !strings.Contains(reply.body, "shutting down") {
		t.Errorf("got %v", reply)
	}
}
