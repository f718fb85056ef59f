package bench

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/c4solve/c4solve/encoding"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/solver"
)

// ReadBaseline reads reports that were exported as "json".
func ReadBaseline(r io.Reader) ([]Report, error) {
	// A redirect in Windows PowerShell writes UTF-16.
	decoder := json.NewDecoder(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	var reports []Report
	for {
		report, err := readReport(decoder)
		switch {
		case errors.Is(err, io.EOF) && len(reports) == 0:
			return nil, errors.New("the baseline is empty")
		case errors.Is(err, io.EOF):
			return reports, nil
		case err != nil:
			return nil, err
		case slices.ContainsFunc(reports, func(r Report) bool { return r.Suite == report.Suite }):
			return nil, fmt.Errorf("the baseline has suite %q twice", report.Suite)
		}
		reports = append(reports, report)
	}
}

func readReport(decoder *json.Decoder) (Report, error) {
	const notBaseline = "not the output of bench --format json"
	var report Report
	err := decoder.Decode(&report)
	switch {
	case report.Version > reportVersion: // first, since its fields may have other types
		return report, fmt.Errorf("the baseline has version %d, and this program reads up to %d", report.Version, reportVersion)
	case err != nil:
		return report, fmt.Errorf("%s: %w", notBaseline, err)
	case report.Version < 1 || report.PositionsHash == "" || report.Seconds <= 0 || len(report.RunNodes) == 0:
		return report, errors.New(notBaseline + ": it lacks version, positions_hash, seconds or run_nodes")
	}
	return report, nil
}

// SuiteFinder says how to find the suites that a baseline names.
type SuiteFinder struct {
	// Size, if not nil, leaves out the suites on other boards.
	Size *position.Size
	// Folders are searched in turn for a suite that came from a file, and Read reads it.
	Folders []string
	Read    func(path string, size position.Size) (Suite, error)
}

var errNoSuiteFile = errors.New("no such file is beside it or here: give the positions with --input")

// Suites returns the baseline's suites. It leaves out those whose file is missing,
// and fails if that leaves none. They are found by name: [Gate.Match] checks that
// the positions are still the same.
func (g Gate) Suites(ctx context.Context, finder SuiteFinder) ([]Suite, error) {
	var suites []Suite
	whyNone := fmt.Errorf("it has no suite on the %v board", finder.Size)
	for _, before := range g.Baseline {
		if finder.Size != nil && before.Size != finder.Size.String() {
			continue
		}
		switch suite, err := finder.find(ctx, before.Settings); {
		case errors.Is(err, errNoSuiteFile):
			whyNone = err
		case err != nil:
			return nil, err
		default:
			suites = append(suites, suite)
		}
	}
	if len(suites) == 0 {
		return nil, whyNone
	}
	return suites, nil
}

func (f SuiteFinder) find(ctx context.Context, before Settings) (Suite, error) {
	size, err := position.ParseSize(before.Size)
	switch {
	case err != nil:
		return Suite{}, err
	case isBuiltIn(before.Suite):
		return LoadSuite(before.Suite)
	case before.Suite == generatedSuite:
		return GenerateSuite(ctx, size)
	}
	for _, folder := range f.Folders {
		path := filepath.Join(folder, filepath.Base(before.Suite))
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			return f.Read(path, size)
		}
	}
	return Suite{}, fmt.Errorf("its suite %q is not built in, and %w", before.Suite, errNoSuiteFile)
}

// SizeOf returns the board on which the baseline measured the suite of that name.
func (g Gate) SizeOf(suite string) (position.Size, error) {
	return position.ParseSize(g.likeliestReport(suite).Size)
}

// likeliestReport returns the baseline's report on a suite. A name that it lacks may
// be that of a renamed file, so that gets the first report on a file, if there is one.
func (g Gate) likeliestReport(suite string) Report {
	i := slices.IndexFunc(g.Baseline, func(r Report) bool { return r.Suite == suite })
	if i < 0 {
		i = slices.IndexFunc(g.Baseline, func(r Report) bool { return !isBuiltIn(r.Suite) })
	}
	return g.Baseline[max(i, 0)]
}

// Choices are the settings that a run can take from a baseline. A peer is not among
// them: a baseline may come from anyone, so its command is never run.
type Choices struct {
	Runs, Threads int
	Memory        int64
	Weak, Book    bool
	Encoding      *encoding.Encoding
	Kernel        string
}

// Follow returns the choices for a suite: those that the user gave, and the
// baseline's for the rest. given is asked about each field, by its name in lower case.
// A setting that this build or machine lacks is left for [Gate.Match] to name.
func (g Gate) Follow(suite string, choices Choices, given func(setting string) bool) Choices {
	if len(g.Baseline) == 0 {
		return choices
	}
	before := g.likeliestReport(suite)
	if !given("runs") {
		choices.Runs = len(before.RunNodes)
	}
	if !given("threads") {
		choices.Threads = max(before.Threads, 1)
	}
	if !given("memory") {
		choices.Memory = before.MemoryBytes
	}
	if !given("weak") {
		choices.Weak = before.Weak
	}
	if !given("book") {
		choices.Book = before.Book
	}
	if e, err := encoding.Lookup(before.Encoding); err == nil && !given("encoding") {
		choices.Encoding = e
	}
	// Nodes are the same on every kernel, so only a gate on time needs the old one.
	if !given("kernel") && g.TimeThreshold != nil && slices.Contains(solver.Kernels(), before.Kernel) {
		choices.Kernel = before.Kernel
	}
	return choices
}
