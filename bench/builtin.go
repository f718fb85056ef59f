package bench

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
	"github.com/c4solve/c4solve/solver"
)

// Each suite file starts with the command that made it, which this runs again.
//go:generate sh suites/remake.sh

//go:embed suites/*.txt
var suiteFiles embed.FS

// SuiteNames returns the names of the built-in suites.
func SuiteNames() []string {
	entries, _ := suiteFiles.ReadDir("suites") // embedded, so it cannot fail
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = strings.TrimSuffix(entry.Name(), ".txt")
	}
	return names
}

func isBuiltIn(suite string) bool { return slices.Contains(SuiteNames(), suite) }

// LoadSuite returns a built-in suite.
func LoadSuite(name string) (Suite, error) {
	content, err := suiteFiles.ReadFile("suites/" + name + ".txt")
	if err != nil {
		return Suite{}, fmt.Errorf("unknown suite %q: choose from %s", name, strings.Join(SuiteNames(), ", "))
	}
	command, lines, _ := strings.Cut(strings.TrimPrefix(string(content), "# "), "\n")
	suite := Suite{Name: name, Command: strings.TrimSpace(command)}
	_, fromSize, _ := strings.Cut(command, " --size ")
	size, _, _ := strings.Cut(fromSize, " ")
	if suite.Size, err = position.ParseSize(size); err != nil {
		return Suite{}, fmt.Errorf("suite %s: %w", name, err)
	}
	reader := notation.NewReader(strings.NewReader(lines), notation.Options{Size: suite.Size, Form: notation.Moves})
	for {
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return suite, nil
		}
		if err != nil {
			return Suite{}, fmt.Errorf("suite %s: %w", name, err)
		}
		suite.Cases = append(suite.Cases, NewCase(record))
	}
}

// generatedSuite is the name of what [GenerateSuite] makes.
const generatedSuite = "generated"

// GenerateSuite makes a small suite for any board, always the same one, from
// positions late enough to solve in a moment.
func GenerateSuite(ctx context.Context, size position.Size) (Suite, error) {
	s, err := solver.New(solver.Options{Size: size, Memory: 16 * solver.MinMemory})
	if err != nil {
		return Suite{}, err
	}
	fewest := max(size.Cells()-28, 4)
	recipe := Recipe{Size: size, Count: 100, Discs: Range{fewest, fewest + 4}, MovesLeft: Range{8, size.Cells()}, Seed: 1}
	suite := Suite{Name: generatedSuite, Size: size}
	err = Generate(ctx, s, recipe, func(found Generated) error {
		suite.Cases = append(suite.Cases, found.Case)
		return nil
	})
	return suite, errors.Join(err, s.Close())
}
