//go:build unix

package server

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/server/api"
	"github.com/c4solve/c4solve/position"
)

// These benchmarks load the real program, in a process of its own on loopback.

const clients = 64

// process is a running server.
type process struct {
	client
	cmd    *exec.Cmd
	stderr bytes.Buffer
}

func build(b *testing.B) string {
	b.Helper()
	program := filepath.Join(b.TempDir(), "c4solve")
	if output, err := exec.Command("go", "build", "-o", program, "../..").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, output)
	}
	return program
}

func startProcess(b *testing.B, program string, flags ...string) *process {
	b.Helper()
	p := &process{cmd: exec.CommandContext(b.Context(), program, append([]string{"serve", "--listen", "127.0.0.1:0"}, flags...)...)}
	p.cmd.Stderr = &p.stderr
	stdout, err := p.cmd.StdoutPipe()
	if err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = p.cmd.Wait() }) // The context has killed it.
	url, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		b.Fatal(err)
	}
	p.client = newClient(strings.TrimRight(url, "/\n"))
	return p
}

var createdBy = regexp.MustCompile(`(?m)^created by (\S+)`)

// quit ends the process, and returns how many goroutines it had besides the runtime's, and its peak memory.
func (p *process) quit() (goroutines int, peakBytes int64) {
	_ = p.cmd.Process.Signal(syscall.SIGQUIT) // Go answers with every goroutine's stack.
	_ = p.cmd.Wait()
	for _, match := range createdBy.FindAllStringSubmatch(p.stderr.String(), -1) {
		if !strings.HasPrefix(match[1], "runtime.") {
			goroutines++
		}
	}
	peakBytes = p.cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		peakBytes <<= 10
	}
	return goroutines, peakBytes
}

// bookAnswer is an opening, with the scores that the command line gives it.
type bookAnswer struct {
	Position string `json:"position"`
	Scores   []int  `json:"scores"`
}

func bookAnswers(b *testing.B, program string) []bookAnswer {
	b.Helper()
	random, args := rand.New(rand.NewPCG(1, 2)), []string{"analyze", "--format", "json"}
	for range 2000 {
		args = append(args, randomMoves(random, 7, 1+random.IntN(5)))
	}
	output, err := exec.Command(program, args...).Output()
	if err != nil {
		b.Fatal(err)
	}
	var answers []bookAnswer
	for line := range bytes.Lines(output) {
		var answer bookAnswer
		if err := json.Unmarshal(line, &answer); err != nil {
			b.Fatal(err)
		}
		answers = append(answers, answer)
	}
	return answers
}

// randomMoves may overfill a column, or go on after a win, if count is above 5.
func randomMoves(random *rand.Rand, width, count int) string {
	moves := make([]byte, count)
	for i := range moves {
		moves[i] = byte('1' + random.IntN(min(width, 9)))
	}
	return string(moves)
}

func (p *process) check(b *testing.B, want bookAnswer) {
	b.Helper()
	reply, err := p.do(b.Context(), "POST", "/api/analyze", `{"position":"`+want.Position+`"}`)
	var got bookAnswer
	if err != nil || json.Unmarshal([]byte(reply.body), &got) != nil || got.Position != want.Position || !slices.Equal(got.Scores, want.Scores) {
		b.Errorf("got %s, %v, want %v", reply.body, err, want)
	}
}

// share has the clients make b.N requests among them.
func share(b *testing.B, request func(index int)) {
	b.Helper()
	var next atomic.Int64
	var all sync.WaitGroup
	for range clients {
		all.Go(func() {
			for index := next.Add(1); index <= int64(b.N) && !b.Failed(); index = next.Add(1) {
				request(int(index))
			}
		})
	}
	all.Wait()
}

func BenchmarkBookAnswers(b *testing.B) {
	program := build(b)
	answers, p := bookAnswers(b, program), startProcess(b, program)
	b.ResetTimer()
	share(b, func(index int) { p.check(b, answers[index%len(answers)]) })
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "answers/s")
}

func BenchmarkBookAnswerBesideHardRequests(b *testing.B) {
	const hardClients, mostHardRequests = 16, 100
	program := build(b)
	answers, p := bookAnswers(b, program), startProcess(b, program)
	ctx, stop := context.WithCancel(b.Context())
	var hard sync.WaitGroup
	for i := range hardClients {
		hard.Go(func() {
			for range mostHardRequests {
				reply, err := p.do(ctx, "POST", "/api/analyze", fmt.Sprintf(`{"position":"5%d","size":"9x7","timeout":"3s"}`, 1+i%9))
				if ctx.Err() != nil {
					return
				} else if reply.status != http.StatusOK {
					b.Errorf("a hard request got %v, %v", reply, err)
				}
			}
		})
	}

	var waits []time.Duration
	for b.Loop() {
		time.Sleep(time.Millisecond)
		started := time.Now()
		p.check(b, answers[len(waits)%len(answers)])
		waits = append(waits, time.Since(started))
	}
	stop()
	hard.Wait()
	slices.Sort(waits)
	b.ReportMetric(waits[len(waits)/2].Seconds()*1e3, "median-ms")
	b.ReportMetric(waits[len(waits)-1].Seconds()*1e3, "worst-ms")
}

func BenchmarkMixedBadAndAbandonedRequests(b *testing.B) {
	const memory, allowance = 32 << 20, 64 << 20
	program, flags := build(b), []string{"--memory", fmt.Sprint(memory), "--timeout", "20ms"}
	idle := startProcess(b, program, flags...)
	time.Sleep(100 * time.Millisecond)
	idleGoroutines, _ := idle.quit()

	answers, p := bookAnswers(b, program), startProcess(b, program, flags...)
	sizes, routes, padding := slices.Collect(position.Sizes()), api.Routes, strings.Repeat(" ", api.MaxBody-100)
	b.ResetTimer()
	share(b, func(index int) {
		random := rand.New(rand.NewPCG(uint64(index), 0))
		size, ctx := sizes[random.IntN(len(sizes))], b.Context()
		search := fmt.Sprintf(`{"position":%q,"size":"%v"}`, randomMoves(random, size.Width(), random.IntN(12)), size)
		var body io.Reader = strings.NewReader(search)
		switch kind := random.IntN(100); {
		case kind < 40:
			p.check(b, answers[index%len(answers)])
			return
		case kind < 60:
			body = strings.NewReader(search[:random.IntN(len(search))])
		case kind < 80:
			var abandon context.CancelFunc
			ctx, abandon = context.WithTimeout(ctx, time.Duration(random.IntN(20_000))*time.Microsecond)
			defer abandon()
		case kind == 80:
			body = io.MultiReader(strings.NewReader(padding), body)
		case kind == 81:
			body = io.MultiReader(strings.NewReader(padding), strings.NewReader(padding))
		}
		// An abandoned or overlong request may end in a broken connection.
		if reply, _ := p.send(ctx, "POST", "/api/"+routes[random.IntN(len(routes))].Name, body); reply.status == http.StatusInternalServerError {
			b.Errorf("%s: %s", search, reply.body)
		}
	})
	b.StopTimer()

	p.check(b, answers[0])
	p.http.CloseIdleConnections()
	time.Sleep(time.Second) // The server lingers on a connection that it has cut short.
	goroutines, peak := p.quit()
	b.ReportMetric(float64(goroutines-idleGoroutines), "goroutines-left")
	b.ReportMetric(float64(peak)/(1<<20), "peak-MiB")
	if goroutines != idleGoroutines || peak > memory+allowance || strings.Contains(p.stderr.String(), "panic serving") {
		b.Errorf("%d goroutines against %d when idle, and a peak of %d bytes:\n%s", goroutines, idleGoroutines, peak, &p.stderr)
	}
}
