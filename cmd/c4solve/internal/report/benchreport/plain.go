package benchreport

import (
	"io"
	"math"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/record"
)

// writePlain writes a line of values for each suite.
func writePlain(w io.Writer, reports []bench.Report) error {
	lines := record.NewWriter(w, record.Plain)
	for _, r := range reports {
		if err := lines.Write(append(mainFields(r), peerFields(r)...)...); err != nil {
			return err
		}
	}
	return nil
}

func mainFields(r bench.Report) []record.Field {
	return []record.Field{
		record.F("suite", r.Suite),
		record.F("positions", r.Positions),
		record.F("nodes", r.Nodes),
		record.F("seconds", r.Seconds),
		record.F("nodes_per_second", math.Round(r.NodesPerSecond)),
		record.F("table_bytes", r.TableBytes),
		record.F("peak_rss_bytes", r.PeakRSSBytes),
	}
}

func peerFields(r bench.Report) []record.Field {
	if r.Peer == nil {
		return nil
	}
	return []record.Field{record.F("peer_seconds", r.Peer.Seconds), record.F("peer_ratio", r.Peer.Ratio)}
}
