package bench

import "slices"

// reportVersion is the version of a [Report] as JSON, which is the baseline format.
const reportVersion = 1

// Report is what [Run] measured on one suite. As JSON it is a baseline.
type Report struct {
	Version int `json:"version"`
	Settings
	Timing
	// Nodes is the median over the runs. On one thread all runs have the same.
	Nodes          uint64   `json:"nodes"`
	RunNodes       []uint64 `json:"run_nodes"`
	NodesPerSecond float64  `json:"nodes_per_second"`
	// HitRate is the share of table probes that hit, over all runs, from 0 to 1.
	HitRate float64 `json:"hit_rate"`
	// Layout, TableBytes, TableEntries and MergesDeadDiscs are the solver's setup.
	Layout          string `json:"layout"`
	TableBytes      int64  `json:"table_bytes"`
	TableEntries    int64  `json:"table_entries"`
	MergesDeadDiscs bool   `json:"merges_dead_discs"`
	// PeakRSSBytes is the most memory that the process has held since it started.
	PeakRSSBytes int64       `json:"peak_rss_bytes"`
	Machine      Machine     `json:"machine"`
	Peer         *PeerReport `json:"peer,omitzero"`
}

// Settings are what decides a report's figures, with defaults resolved.
type Settings struct {
	Suite     string `json:"suite"`
	Size      string `json:"size"`
	Positions int    `json:"positions"`
	// PositionsHash identifies the positions and their order.
	PositionsHash string `json:"positions_hash"`
	Encoding      string `json:"encoding"`
	Kernel        string `json:"kernel"`
	MemoryBytes   int64  `json:"memory_bytes"`
	Threads       int    `json:"threads"`
	Weak          bool   `json:"weak"`
	Book          bool   `json:"book"`
}

// Timing is the wall time of solving a whole suite, over several runs.
type Timing struct {
	// Seconds is the median.
	Seconds    float64   `json:"seconds"`
	MinSeconds float64   `json:"min_seconds"`
	MaxSeconds float64   `json:"max_seconds"`
	RunSeconds []float64 `json:"run_seconds"`
}

// Spread returns how far the furthest run is from the median, as a share of it.
func (t Timing) Spread() float64 {
	return max(t.MaxSeconds-t.Seconds, t.Seconds-t.MinSeconds) / t.Seconds
}

// PeerReport is what a [Peer] took on the same positions.
type PeerReport struct {
	Command string `json:"command"`
	Timing
	// Ratio is the peer's median time over the solver's: above 1, the peer is slower.
	Ratio float64 `json:"ratio"`
	// StartupExcluded reports that in every run the peer showed that it was ready
	// before the clock started.
	StartupExcluded bool `json:"startup_excluded"`
}

// NewTiming sums up the seconds of at least one run.
func NewTiming(seconds []float64) Timing {
	return Timing{median(seconds), slices.Min(seconds), slices.Max(seconds), seconds}
}

func median[T float64 | uint64](values []T) T {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
