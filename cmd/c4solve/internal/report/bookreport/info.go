package bookreport

import (
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/solver/book"
)

// Info describes a book.
type Info struct {
	File  string          `json:"file"`
	Size  string          `json:"size"`
	Root  string          `json:"root"`
	Score *position.Score `json:"score"`
	// Depth is how far the build solved every position, and Positions counts those.
	Depth     int `json:"depth"`
	Positions int `json:"positions"`
	Bytes     int `json:"bytes"`
	*LeanInfo
	Plies     []ply     `json:"plies"`
	LeanPlies []leanPly `json:"lean_plies,omitzero"`
}

// LeanInfo is the settings of a lean book.
type LeanInfo struct {
	LeanDepth int `json:"lean_depth"`
	Horizon   int `json:"horizon"`
	Follow    int `json:"follow"`
	FullDepth int `json:"full_depth"`
}

type ply struct {
	Discs     int `json:"discs"`
	Positions int `json:"positions"`
	Won       int `json:"won"`
	Drawn     int `json:"drawn"`
	Lost      int `json:"lost"`
}

func newPly(p book.Ply) ply { return ply{p.Discs, p.Won + p.Drawn + p.Lost, p.Won, p.Drawn, p.Lost} }

type leanPly struct {
	ply
	Scored int `json:"scored"`
}

// NewInfo describes the book in a file. The plies are those of [book.Book.Plies].
func NewInfo(file string, b *book.Book, plies []book.Ply, options notation.Options) Info {
	plan := b.Plan()
	info := Info{File: file, Size: b.Size().String(), Root: report.StoredPosition(b.Root(), options), Depth: plan.Depth, Bytes: b.Bytes()}
	if score, held := b.Score(b.Root()); held {
		info.Score = &score
	}
	if lean := plan.Lean; lean != (book.Lean{}) {
		info.LeanInfo = &LeanInfo{LeanDepth: plan.Depth, Horizon: lean.Horizon, Follow: lean.Follow, FullDepth: lean.FullDepth}
	}
	for _, p := range plies {
		info.Plies = append(info.Plies, newPly(p))
	}
	for _, p := range b.LeanPlies() {
		info.LeanPlies = append(info.LeanPlies, leanPly{newPly(p.Ply), p.Scored})
	}
	for _, p := range info.allPlies()[:plan.Depth+1] {
		info.Positions += p.Positions
	}
	return info
}

// allPlies puts the full plies, in which every position has its score, before the lean ones.
func (info Info) allPlies() (all []leanPly) {
	for _, p := range info.Plies {
		all = append(all, leanPly{p, p.Positions})
	}
	return append(all, info.LeanPlies...)
}

// Forms returns the result in every format. CSV has the plies alone.
func (info Info) Forms() report.Forms {
	forms := report.Forms{
		Text: info.text,
		Plain: func() string {
			return report.PropertyLines(info) + report.Lines(info.Plies) + report.Lines(info.LeanPlies, "lean")
		},
		Records: report.One(info),
		Rows:    report.Each(info.Plies),
	}
	if info.LeanInfo != nil {
		forms.Rows = report.Each(info.allPlies())
	}
	return forms
}

func (info Info) text() string {
	headings := []string{"discs", "positions", "Yellow wins", "drawn", "Red wins"}
	text := report.PropertyTable(info) + "\n" + plyTable(headings, info.Plies)
	if info.LeanInfo != nil {
		text += "\n" + plyTable(slices.Concat(headings, []string{"with a score"}), info.LeanPlies)
	}
	return text
}

func plyTable[Ply ply | leanPly](headings []string, plies []Ply) string {
	table := [][]string{headings}
	for _, p := range plies {
		var cells []string
		for _, count := range report.Values(p) {
			cells = append(cells, humanize.Comma(int64(count.(int))))
		}
		table = append(table, cells)
	}
	return render.Table(strings.Repeat("r", len(headings)), table)
}
