package api

import (
	"errors"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/server/scheduler"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
)

func newService(t *testing.T, size string) *Service {
	t.Helper()
	parsed, err := position.ParseSize(size)
	if err != nil {
		t.Fatal(err)
	}
	scheduler := scheduler.NewSerial(scheduler.Config{Memory: solver.MinMemory, Queue: 1})
	t.Cleanup(func() { _ = scheduler.Close() })
	return &Service{Scheduler: scheduler, MaxTime: time.Hour, Size: parsed}
}

var searchFigures = regexp.MustCompile(`,"nodes":\d+,"seconds":[^,}]+`)

func ask(t *testing.T, s *Service, route, body string) (string, error) {
	t.Helper()
	call, err := s.Parse(route, []byte(body))
	if err != nil {
		return "", err
	}
	reply, err := call(t.Context())
	return strings.TrimSpace(searchFigures.ReplaceAllString(string(reply), "")), err
}

func TestEveryFormGivesTheSameAnswer(t *testing.T) {
	s := newService(t, "4x4")
	want, err := ask(t, s, "analyze", `{"position":"223"}`)
	if err != nil || !strings.HasPrefix(want, `{"position":"223","score":`) {
		t.Fatal(want, err)
	}
	for _, body := range []string{
		`{"position":223}`, `{"position":[2,2,3]}`, `{"position":"b1 b2 c1"}`, `{"position":"https://example.org/?pos=223"}`,
		`{"position":"....\r\n....\r\n.o..\r\n.xx.\r\n"}`,
		`{"position":{"board":[0,0,0,0,0,0,0,0,0,2,0,0,0,1,1,0],"mark":2}}`,
		"\ufeff {\"Position\": \" 223 \", \"size\": \"4X4\", \"timeout\": null, \"level\": \"\"}\r\n",
	} {
		// A board does not say which move came first.
		if got, err := ask(t, s, "analyze", body); strings.Replace(got, "322", "223", 1) != want {
			t.Errorf("%s: got %s, %v, want %s", body, got, err, want)
		}
	}
}

func TestReplies(t *testing.T) {
	s := newService(t, "7x6")
	for _, test := range [][3]string{
		{"solve", `{"position":"121212"}`, `{"position":"121212","score":18,"outcome":"win","move":1}`},
		{"solve", `{"position":"010101","zero_based":true,"weak":true}`, `{"position":"010101","score":1,"outcome":"win","move":0}`},
		{"solve", `{"position":"1212121"}`, `{"position":"1212121","score":-18,"outcome":"loss"}`},
		{"analyze", `{"position":"","size":"4x4"}`, `{"position":"start","score":0,"outcome":"draw","scores":[0,0,0,0],"best":[1,2,3,4]}`},
		{"move", `{"position":"12121","level":"easy"}`, `{"position":"12121","move":1,"level":"easy"}`},
		{"review", `{"position":"start","size":"4x4"}`, `{"moves":[]}`},
		{"review", `{"position":"2","size":"4x4"}`,
			`{"moves":[{"ply":1,"move":2,"score":0,"best_score":0,"best":[1,2,3,4],"verdict":"best","position":"start"}]}`},
		{"convert", `{"position":"2","size":"4x4"}`,
			`{"position":"2","from_board":false,"grid":"....\n....\n....\n.x..","kaggle":{"board":[0,0,0,0,0,0,0,0,0,0,0,0,0,1,0,0],"mark":2},"size":"4x4"}`},
	} {
		if got, err := ask(t, s, test[0], test[1]); got != test[2] {
			t.Errorf("%s %s:\n got %s, %v\nwant %s", test[0], test[1], got, err, test[2])
		}
	}
}

func TestBadInputNamesItsCause(t *testing.T) {
	s := newService(t, "4x4")
	for _, test := range [][3]string{
		{"solve", ``, "JSON object"},
		{"solve", `"223"`, "JSON object"},
		{"solve", `position=223`, "invalid character"},
		{"solve", `{"position":"2"} {"position":"3"}`, "more follows"},
		{"solve", `{"position":"2"}` + strings.Repeat(" ", MaxBody), "1 MiB"},
		{"solve", `{}`, `"position" is missing`},
		{"solve", `{"position":"2","sise":"5x4"}`, `unknown field "sise"`},
		{"solve", `{"position":"2","size":"20x20"}`, "20x20 is not supported"},
		{"solve", `{"position":"2","weak":"yes"}`, `"weak" takes true or false`},
		{"solve", `{"position":"2","timeout":500}`, `"timeout" takes a string`},
		{"solve", `{"position":"2","timeout":"500"}`, "its unit"},
		{"solve", `{"position":"2","timeout":"-1s"}`, "its unit"},
		{"solve", `{"position":"22222"}`, "column 2 is full"},
		{"solve", `{"position":"10"}`, `"zero_based": true`},
		{"solve", `{"position":".....\n.....\n.....\n..x.."}`, `"size": "5x4"`},
		{"move", `{"position":"2","level":"best"}`, "not a level"},
		{"move", `{"position":"1212121"}`, "has ended"},
		{"review", `{"position":"....\n....\n.o..\n.xx."}`, "order of its moves"},
		{"guess", `{}`, "no route"},
	} {
		_, err := ask(t, s, test[0], test[1])
		if _, isInput := errors.AsType[InputError](err); !isInput || !strings.Contains(err.Error(), test[2]) {
			t.Errorf("%s %.60s: got %v, want an input error with %q", test[0], test[1], err, test[2])
		}
	}
}

func TestGamesolverFormNeverGivesBoundsAsScores(t *testing.T) {
	s := newService(t, "9x7")
	s.MaxTime = time.Millisecond
	call, err := s.ParseGamesolver("pos=5")
	if err != nil {
		t.Fatal(err)
	}
	if reply, err := call(t.Context()); !errors.Is(err, ErrOutOfTime) {
		t.Errorf("got %s, %v", reply, err)
	}
}
