package benchreport

import (
	"math"

	"github.com/c4solve/c4solve/bench"
)

// mainFigures start a line of plain output, and a row of CSV.
type mainFigures struct {
	Suite          string  `json:"suite"`
	Positions      int     `json:"positions"`
	Nodes          uint64  `json:"nodes"`
	Seconds        float64 `json:"seconds"`
	NodesPerSecond float64 `json:"nodes_per_second"`
	TableBytes     int64   `json:"table_bytes"`
	PeakRSSBytes   int64   `json:"peak_rss_bytes"`
}

// peerFigures end both, if there is a peer.
type peerFigures struct {
	PeerSeconds float64 `json:"peer_seconds,omitzero"`
	PeerRatio   float64 `json:"peer_ratio,omitzero"`
}

type plainLine struct {
	mainFigures
	peerFigures
}

// csvRow is a [bench.Report] without its lists and nested objects.
type csvRow struct {
	mainFigures
	Runs        int     `json:"runs"`
	MinSeconds  float64 `json:"min_seconds"`
	MaxSeconds  float64 `json:"max_seconds"`
	HitRate     float64 `json:"hit_rate"`
	Size        string  `json:"size"`
	Encoding    string  `json:"encoding"`
	Kernel      string  `json:"kernel"`
	MemoryBytes int64   `json:"memory_bytes"`
	Threads     int     `json:"threads"`
	Weak        bool    `json:"weak"`
	Book        bool    `json:"book"`
	Machine     string  `json:"machine"`
	peerFigures
}

func newPlainLine(r bench.Report) plainLine {
	line := plainLine{mainFigures: mainFigures{
		Suite: r.Suite, Positions: r.Positions, Nodes: r.Nodes, Seconds: r.Seconds,
		NodesPerSecond: math.Round(r.NodesPerSecond), TableBytes: r.TableBytes, PeakRSSBytes: r.PeakRSSBytes,
	}}
	if r.Peer != nil {
		line.peerFigures = peerFigures{r.Peer.Seconds, r.Peer.Ratio}
	}
	return line
}

func newCSVRow(r bench.Report) csvRow {
	line := newPlainLine(r)
	return csvRow{
		mainFigures: line.mainFigures, peerFigures: line.peerFigures,
		Runs: len(r.RunSeconds), MinSeconds: r.MinSeconds, MaxSeconds: r.MaxSeconds, HitRate: r.HitRate,
		Size: r.Size, Encoding: r.Encoding, Kernel: r.Kernel, MemoryBytes: r.MemoryBytes,
		Threads: r.Threads, Weak: r.Weak, Book: r.Book, Machine: r.Machine.String(),
	}
}
