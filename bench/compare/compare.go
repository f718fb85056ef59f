// Package compare measures what each position encoding costs and buys: the
// length of its keys, the time to make and read them, and how the same search
// fares when they key its table.
package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/c4solve/c4solve/bench"
	"github.com/c4solve/c4solve/encoding"
)

// Config says what to compare.
type Config struct {
	// Encodings are the ones to compare. Nil means all.
	Encodings []*encoding.Encoding
	// Keys has the positions whose keys are measured, such as a [Sample].
	Keys bench.Suite
	// Search has the positions that are solved with each encoding, on the same
	// board. If it is nil, only the keys are measured.
	Search *bench.Suite
	// Bench configures each search, but for its keyer.
	Bench bench.Config
	// Progress, if not nil, is called with an encoding's name as its turn begins.
	Progress func(name string)
}

// Row is what was measured of one encoding. The default encoding has two: in
// the solver's own layout, and packed like the others.
type Row struct {
	Encoding *encoding.Encoding
	// Keys is nil if the encoding does not fit the board, or a key its limit.
	Keys *Keys
	// Search is nil if the encoding cannot key the table, or none was asked for.
	Search *bench.Report
	// Missing is why the encoding does not fit the board or cannot key the table.
	Missing error
}

// EntriesPerMiB returns how many positions the search's tables hold in each MiB,
// or 0 if there was no search.
func (r Row) EntriesPerMiB() float64 {
	if r.Search == nil {
		return 0
	}
	return float64(r.Search.TableEntries) / float64(r.Search.TableBytes) * (1 << 20)
}

// Run measures each encoding in turn. It checks that keys decode to their
// positions, and every score as [bench.Run] does. With an error it returns the
// rows that were finished.
func Run(ctx context.Context, config Config) ([]Row, error) {
	if config.Encodings == nil {
		config.Encodings = encoding.All()
	}
	if config.Search != nil {
		if config.Keys.Size != config.Search.Size {
			return nil, fmt.Errorf("the keys are on a %v board and the search on %v", config.Keys.Size, config.Search.Size)
		}
		// Scores that the suite lacks must not be left to each encoding's own word.
		scored, err := solveUnscored(ctx, *config.Search, config.Bench)
		if err != nil {
			return nil, err
		}
		config.Search = &scored
	}
	var rows []Row
	for _, e := range config.Encodings {
		if err := ctx.Err(); err != nil {
			return rows, err
		}
		if config.Progress != nil {
			config.Progress(e.Name())
		}
		measured, err := config.measure(ctx, e)
		if err != nil {
			return rows, cmp.Or(ctx.Err(), fmt.Errorf("encoding %s: %w", e.Name(), err))
		}
		rows = append(rows, measured...)
	}
	return rows, nil
}

func (c Config) measure(ctx context.Context, e *encoding.Encoding) ([]Row, error) {
	codec, missing := e.Bind(c.Keys.Size)
	if missing != nil {
		return []Row{{Encoding: e, Missing: missing}}, nil //nolint:nilerr // The row carries it.
	}
	keys, err := measureKeys(codec, c.Keys)
	if errors.Is(err, encoding.ErrGameTooLong) {
		return []Row{{Encoding: e, Missing: err}}, nil
	}
	if err != nil {
		return nil, err
	}
	keyer, missing := codec.TableKeyer()
	if missing != nil || c.Search == nil {
		return []Row{{Encoding: e, Keys: keys, Missing: missing}}, nil //nolint:nilerr // The row carries it.
	}

	keyers := []encoding.TableKeyer{keyer}
	if e == encoding.Default() {
		keyers = []encoding.TableKeyer{nil, keyer}
	}
	var rows []Row
	for _, keyer := range keyers {
		c.Bench.Solver.Keyer = keyer
		report, err := bench.Run(ctx, *c.Search, c.Bench)
		if err != nil {
			return nil, err
		}
		rows = append(rows, Row{Encoding: e, Keys: keys, Search: &report})
	}
	return rows, nil
}
