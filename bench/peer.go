package bench

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/c4solve/c4solve/bench/peer"
	"github.com/c4solve/c4solve/position/playout"
)

// DefaultPeerWait is what a [Peer.Wait] of 0 stands for.
const DefaultPeerWait = 3 * time.Second

// Peer is another solver, which answers each line "MOVES" on its standard input
// with a line "MOVES SCORE", in order. It gets a new process for each run.
type Peer struct {
	// Command is a line for the system's shell.
	Command string
	// ZeroBased counts the columns in MOVES from 0.
	ZeroBased bool
	// Wait is the longest that the peer is given to start. Its clock starts when
	// it has answered a trivial position or, since some peers hold their output
	// back, when this time has passed.
	Wait time.Duration
}

// peerRun is one pass of the peer over the suite.
type peerRun struct {
	seconds float64
	ready   bool
}

func (r *runner) runPeer(ctx context.Context, checker checker) (peerRun, error) {
	// So full a board takes no time, and leaves next to nothing in the peer's table.
	_, warmUp := playout.Quiet(rand.New(rand.NewPCG(1, 0)), r.suite.Size, r.suite.Size.Cells()-6)
	job := peer.Job{
		Command:  r.Peer.Command,
		WarmUp:   r.notation().FormatMoves(warmUp),
		Wait:     cmp.Or(r.Peer.Wait, DefaultPeerWait),
		Timeout:  r.Timeout,
		Progress: r.Progress,
	}
	for _, c := range r.suite.Cases {
		job.Positions = append(job.Positions, r.notation().FormatMoves(c.Moves))
	}
	result, err := peer.Run(ctx, job)
	if errors.Is(err, peer.ErrTimeout) {
		err = &TimeoutError{Peer: true, Answers: len(result.Scores), Positions: len(job.Positions), Limit: r.Timeout}
	}
	if err != nil {
		return peerRun{}, err
	}
	return peerRun{seconds(result.Elapsed), result.Ready}, checker.check(result.Scores, true)
}

func (p *Peer) report(runs []peerRun, ownSeconds float64) *PeerReport {
	report := &PeerReport{Command: p.Command, StartupExcluded: true}
	var times []float64
	for _, run := range runs {
		times = append(times, run.seconds)
		report.StartupExcluded = report.StartupExcluded && run.ready
	}
	report.Timing = NewTiming(times)
	report.Ratio = report.Seconds / ownSeconds
	return report
}
