//go:build unix

package cli

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const repository = "../../../.."

var consoleBlock = regexp.MustCompile("(?ms)^```console\n\\$ (.*?)^```$")

// TestDocumentedExamples types each command of each console block into a
// terminal, and expects what the page shows. A page's commands share a folder.
func TestDocumentedExamples(t *testing.T) {
	pages, err := filepath.Glob(repository + "/docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range append(pages, repository+"/README.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			folder, blocks := t.TempDir(), consoleBlock.FindAllStringSubmatch(string(text), -1)
			if len(blocks) != strings.Count(string(text), "```console") || len(blocks) == 0 && filepath.Base(page) == "README.md" {
				t.Errorf("only %d console blocks were understood", len(blocks))
			}
			for _, block := range blocks {
				for example := range strings.SplitSeq(block[1], "\n$ ") {
					command, want, _ := strings.Cut(example, "\n")
					if got := typeCommand(t, folder, command); got != strings.TrimSpace(want) {
						t.Errorf("$ %s\n%s\nbut the page shows\n%s", command, got, want)
					}
				}
			}
		})
	}
}

// typeCommand returns what a shell command shows on a terminal without colour or progress.
func typeCommand(t *testing.T, folder, command string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sh", "-c", strings.Replace(command, "go run ./cmd/c4solve", "c4solve", 1))
	cmd.Dir, cmd.Env = folder, append(os.Environ(), "TERM=dumb")
	shown, _ := io.ReadAll(startOnTerminal(t, cmd)) // A terminal ends with an error.
	exitOf(cmd)
	return strings.TrimSpace(strings.ReplaceAll(string(shown), "\r\n", "\n"))
}
