package comparison

import (
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const module = "github.com/c4solve/c4solve"

func read(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// runOutside runs a program in a module that depends on this checkout.
func runOutside(t *testing.T, program string, args ...string) (folder, shown string, err error) {
	t.Helper()
	checkout, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	folder = t.TempDir()
	// Our own requirements stand in for go mod tidy, which would need the network.
	goMod := strings.Replace(read(t, checkout, "go.mod"), module, "outside", 1) +
		"require " + module + " v0.0.0\nreplace " + module + ` => "` + filepath.ToSlash(checkout) + `"`
	for name, text := range map[string]string{
		"go.mod": goMod, "go.sum": read(t, checkout, "go.sum"), "main.go": program, "in.txt": "3645534564563421327774 -1",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.CommandContext(t.Context(), "go", append([]string{"run", ".", "-i", "in.txt"}, args...)...)
	cmd.Dir = folder
	output, err := cmd.CombinedOutput()
	return folder, string(output), err
}

func TestTheDocumentedProgram(t *testing.T) {
	page := read(t, "../../../docs/encodings.md")
	program := regexp.MustCompile("(?s)```go\n(.*?)```").FindStringSubmatch(page)[1]
	if formatted, err := format.Source([]byte(program)); err != nil || string(formatted) != program {
		t.Errorf("it is not formatted: %v", err)
	}

	folder, shown, err := runOutside(t, program, "-e", "digits,rank", "--format", "json", "--svg", "chart.svg")
	if err != nil || !regexp.MustCompile(`^\{"encoding":"digits","max_bits":49,.*"exact":true.*"nodes":\d+.*"stored_bits":\d.*\n\{"encoding":"rank"`).MatchString(shown) {
		t.Fatalf("error %v after\n%s", err, shown)
	}
	if count := strings.Count(read(t, folder, "chart.svg"), ">digits<"); count != 2 {
		t.Errorf("the charts name it %d times", count)
	}

	_, shown, err = runOutside(t, program, "--sweep", "--seeds", "2")
	if count := strings.Count(shown, "\ndigits "); err != nil || count != 6 {
		t.Errorf("error %v after a sweep with %d rows of it:\n%s", err, count, shown)
	}

	_, shown, err = runOutside(t, strings.Replace(program, "board.At(size, column, row)", "board.At(size, column, row)%2", 1))
	message, status, _ := strings.Cut(shown, "\n")
	if err == nil || status != "exit status 1\n" || !strings.Contains(message, "share the key") || !strings.Contains(page, message) {
		t.Errorf("a lossy key gave what the page does not show:\n%s", shown)
	}
}
