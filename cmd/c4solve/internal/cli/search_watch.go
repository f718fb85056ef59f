package cli

import (
	"fmt"
	"strings"
	"sync"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/cli/progress"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/solver"
)

// searchWatch follows the bounds of the searches that are running.
type searchWatch struct {
	solver *solver.Solver

	mu      sync.Mutex
	running map[*watchedSearch]narrowing
	// last is the bounds of the search that ended last, and ended counts them all.
	last  solver.Bounds
	ended int
	// cutShort are the searches that an interrupt ended.
	cutShort []analysis.Answer
}

// narrowing is a search's first bounds and its latest.
type narrowing struct {
	first, latest solver.Bounds
	columns       []solver.Column // nil in a solve
}

type watchedSearch struct{ watch *searchWatch }

func (w *searchWatch) begin() *watchedSearch { return &watchedSearch{w} }

// update is a [analysis.Request.Progress].
func (s *watchedSearch) update(answer analysis.Answer) {
	w := s.watch
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.running == nil {
		w.running = map[*watchedSearch]narrowing{}
	}
	state, seen := w.running[s]
	if !seen {
		state.first = answer.Bounds
	}
	state.latest, state.columns = answer.Bounds, answer.Columns
	w.running[s] = state
}

func (s *watchedSearch) end(result solver.Bounds) {
	s.watch.mu.Lock()
	defer s.watch.mu.Unlock()
	delete(s.watch.running, s)
	s.watch.last = result
	s.watch.ended++
}

// state gives a log the bounds of a single position, or the count of a batch.
func (w *searchWatch) state() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.ended == 1 && len(w.running) == 0 {
		return "score " + render.Bounds(w.last)
	}
	var parts []string
	if w.ended > 0 || len(w.running) != 1 {
		parts = append(parts, render.Count(w.ended, "position")+" done")
	}
	for _, state := range w.running {
		if len(w.running) == 1 {
			parts = append(parts, state.String())
		}
	}
	return strings.Join(parts, ", ")
}

func (n narrowing) String() string {
	text := "score " + render.Bounds(n.latest)
	if n.columns == nil {
		return text
	}
	columns := make([]string, len(n.columns))
	for i, column := range n.columns {
		columns[i] = render.Bounds(column.Bounds)
		if !column.Playable {
			columns[i] = "full"
		}
	}
	return text + ", columns " + strings.Join(columns, " ")
}

// describe shows a running search: the bar is the share of scores ruled out.
func (w *searchWatch) describe(task *progress.Task) string {
	nodes := render.Short(float64(w.solver.Stats().Nodes)) + " nodes"
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, state := range w.running {
		if state.latest.Lower < state.latest.Upper {
			span := int64(state.first.Upper - state.first.Lower)
			task.SetUneven(span-int64(state.latest.Upper-state.latest.Lower), span)
		} else {
			task.Set(0, 0) // The score is known, and the work is on its moves.
		}
		return fmt.Sprintf("score %s, %s", render.Bounds(state.latest), nodes)
	}
	task.Set(0, 0)
	return nodes
}

func (w *searchWatch) interrupted(answer analysis.Answer) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.cutShort = append(w.cutShort, answer)
}
