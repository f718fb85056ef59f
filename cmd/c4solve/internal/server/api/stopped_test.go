package api

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/server/scheduler"
	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/minimax"
	"github.com/c4solve/c4solve/position/playout"
	"github.com/c4solve/c4solve/solver"
)

// tick is the time that a node takes on synctest's clock, where nothing else takes any.
const tick = time.Microsecond

// tickingKeyer is the hook that moves that clock, since the search calls it at its nodes.
type tickingKeyer struct{ encoding.TableKeyer }

func (k tickingKeyer) TableKeys(keys []encoding.TableKey, boards []position.Board) {
	time.Sleep(tick)
	k.TableKeyer.TableKeys(keys, boards)
}

// patchyBook holds about a third of all positions. So it often has a score but not the move.
type patchyBook minimax.Oracle

func (b patchyBook) Score(p position.Position) (position.Score, bool) {
	board := p.Board()
	if (board.Yellow.Lo*31+board.Red.Lo)*0x9e3779b97f4a7c15>>32%3 != 0 {
		return 0, false
	}
	return minimax.Oracle(b).Score(p), true
}

// shown is what a program sees of an answer or of a judged move. Columns count from 0.
type shown struct {
	Score, Lower, Upper *position.Score
	Move, Guess         *int
	Best                []int
	Scores              []*position.Score
	LowerScores         []*position.Score `json:"lower_scores"`
	UpperScores         []*position.Score `json:"upper_scores"`

	Moves     []shown
	Verdict   analysis.Verdict
	BestScore *position.Score `json:"best_score"`
	BestLower *position.Score `json:"best_lower"`
	BestUpper *position.Score `json:"best_upper"`
}

// referee knows the true scores, on the scale of one request.
type referee struct {
	t      *testing.T
	oracle minimax.Oracle
	weak   bool
	// about names the request in a failure, and seen counts the kinds of result met.
	about string
	seen  map[string]int
}

func (r referee) score(p position.Position) position.Score {
	if r.weak {
		return position.Score(r.oracle.Score(p).Outcome())
	}
	return r.oracle.Score(p)
}

func (r referee) moveScore(p position.Position, column int) position.Score {
	child, err := p.Play(column)
	if err != nil {
		r.t.Fatalf("%s: column %d: %v", r.about, column, err)
	}
	return -r.score(child)
}

// checkScore returns the score that is shown, or else the lower bound.
func (r referee) checkScore(want position.Score, score, lower, upper *position.Score) position.Score {
	if score != nil && *score != want || lower != nil && (*lower > want || *upper < want) {
		r.t.Fatalf("%s: a score of %d is shown wrong", r.about, want)
	}
	if score != nil {
		return *score
	}
	return *lower
}

func (r referee) checkSecured(p position.Position, columns []int, bound position.Score) {
	for _, column := range columns {
		if got := r.moveScore(p, column); got < bound {
			r.t.Fatalf("%s: column %d scores %d, and is shown to secure %d", r.about, column, got, bound)
		}
	}
}

// checkAnswer reports whether the answer is complete.
func (r referee) checkAnswer(p position.Position, answer shown) bool {
	if answer.Move != nil {
		answer.Best = append(answer.Best, *answer.Move)
	}
	r.checkSecured(p, answer.Best, r.checkScore(r.score(p), answer.Score, answer.Lower, answer.Upper))
	for column := range answer.Scores {
		if p.CanPlay(column) && answer.LowerScores != nil {
			r.checkScore(r.moveScore(p, column), answer.Scores[column], answer.LowerScores[column], answer.UpperScores[column])
		} else if p.CanPlay(column) {
			r.checkScore(r.moveScore(p, column), answer.Scores[column], nil, nil)
		}
	}
	switch {
	case len(answer.Best) == 0 && answer.Guess == nil:
		r.t.Fatalf("%s: there is neither a move nor a guess", r.about)
	case len(answer.Best) == 0 && answer.Score != nil:
		r.seen["a score without its move"]++
	case answer.Score == nil:
		r.seen["an open score"]++
	}
	return answer.Lower == nil
}

// checkReview reports whether the review is complete.
func (r referee) checkReview(size position.Size, moves []shown) bool {
	p, complete := position.New(size), true
	for _, move := range moves {
		played, best := r.moveScore(p, *move.Move), r.score(p)
		r.checkScore(played, move.Score, move.Lower, move.Upper)
		r.checkSecured(p, move.Best, r.checkScore(best, move.BestScore, move.BestLower, move.BestUpper))
		holds := map[analysis.Verdict]bool{
			analysis.Best:    played == best,
			analysis.Good:    played < best && played.Outcome() == best.Outcome(),
			analysis.Blunder: played.Outcome() < best.Outcome(),
			analysis.Losing:  played < 0,
			analysis.Unknown: true,
		}
		if !holds[move.Verdict] {
			r.t.Fatalf("%s: move %d scores %d for %d, and is called %s", r.about, p.Discs()+1, played, best, move.Verdict)
		}
		r.seen[string(move.Verdict)]++
		complete = complete && move.Lower == nil && len(move.Best) > 0
		p, _ = p.Play(*move.Move)
	}
	return complete
}

// door answers a request with an empty table, as JSON.
type door func(ctx context.Context, config scheduler.Config, route string, r analysis.Request) ([]byte, error)

func throughTheAPI(ctx context.Context, config scheduler.Config, route string, r analysis.Request) ([]byte, error) {
	service := &Service{Scheduler: scheduler.NewSerial(config), MaxTime: time.Hour, Size: r.Position.Size()}
	defer service.Scheduler.Close() //nolint:errcheck // it holds only memory
	call, err := service.Parse(route, fmt.Appendf(nil, `{"position":%q,"zero_based":true,"weak":%v,"timeout":%q}`, r.Name(), r.Weak, r.Timeout))
	if err != nil {
		return nil, err
	}
	return call(ctx)
}

// asTheCommandLine gives each position of a review the whole limit.
func asTheCommandLine(ctx context.Context, config scheduler.Config, route string, r analysis.Request) ([]byte, error) {
	size := r.Position.Size()
	options := solver.Options{Size: size, Memory: config.Memory, Threads: 1, Book: config.Books[size]}
	if err := config.Customise(&options); err != nil {
		return nil, err
	}
	s, err := solver.New(options)
	if err != nil {
		return nil, err
	}
	defer s.Close() //nolint:errcheck // it holds only memory
	t := task{Request: r}
	reply, _, err := Routes[slices.IndexFunc(Routes, func(r Route) bool { return r.Name == route })].search(ctx, analysis.Engine{Solver: s}, t)
	if err != nil {
		return nil, err
	}
	return json.Marshal(reply)
}

// The limit grows from no time at all until the result is complete. A search looks at
// the clock before each question, so that stops it between any two of them.
func TestWhatIsShownAsProvenIsTrueWhereverTimeRunsOut(t *testing.T) {
	size, _ := position.NewSize(4, 4)
	codec, _ := encoding.Default().Bind(size)
	keyer, _ := codec.TableKeyer()
	rng, oracle, seen := rand.New(rand.NewPCG(21, 1)), minimax.Oracle{}, map[string]int{}
	routes, doors := []string{"solve", "analyze", "review"}, []door{throughTheAPI, asTheCommandLine}
	synctest.Test(t, func(t *testing.T) {
		for trial := range 240 {
			config := scheduler.Config{Memory: 1 << 20, Queue: 1, Customise: func(o *solver.Options) error {
				o.Keyer = tickingKeyer{keyer}
				return nil
			}}
			route, ask := routes[trial%3], doors[trial/3%2]
			if trial/6%2 == 0 {
				config.Books = map[position.Size]solver.Book{size: patchyBook(oracle)}
			}
			request := analysis.Request{Subject: analysis.Subject{ZeroBased: true, Weak: rng.IntN(4) == 0}, Timeout: time.Nanosecond}
			request.Position, request.Moves = playout.Quiet(rng, size, 2+rng.IntN(7))
			if route == "review" {
				request.Position, request.Moves = playout.Random(rng, size, 4+rng.IntN(10))
			}
			for complete := false; !complete; request.Timeout += tick + request.Timeout/16 {
				reply, err := ask(t.Context(), config, route, request)
				var result shown
				if err != nil || json.Unmarshal(reply, &result) != nil {
					t.Fatalf("trial %d: got %s, %v", trial, reply, err)
				}
				r := referee{t, oracle, request.Weak, fmt.Sprintf("trial %d after %v: %s", trial, request.Timeout, reply), seen}
				if route == "review" {
					complete = r.checkReview(size, result.Moves)
				} else {
					complete = r.checkAnswer(request.Position, result)
				}
			}
		}
	})
	for _, kind := range []string{"a score without its move", "an open score", "best", "good", "blunder", "losing", "unknown"} {
		if seen[kind] == 0 {
			t.Errorf("no trial met %s: %v", kind, seen)
		}
	}
}
