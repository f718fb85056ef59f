package benchreport

import (
	"io"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/record"
)

// writeCSV writes a row for each suite, with the names that JSON has.
func writeCSV(w io.Writer, reports []bench.Report) error {
	rows := record.NewWriter(w, record.CSV)
	for _, r := range reports {
		fields := append(mainFields(r),
			record.F("runs", len(r.RunSeconds)),
			record.F("min_seconds", r.MinSeconds),
			record.F("max_seconds", r.MaxSeconds),
			record.F("hit_rate", r.HitRate),
			record.F("size", r.Size),
			record.F("encoding", r.Encoding),
			record.F("kernel", r.Kernel),
			record.F("memory_bytes", r.MemoryBytes),
			record.F("threads", r.Threads),
			record.F("weak", r.Weak),
			record.F("book", r.Book),
			record.F("machine", r.Machine.String()),
		)
		if err := rows.Write(append(fields, peerFields(r)...)...); err != nil {
			return err
		}
	}
	return nil
}
