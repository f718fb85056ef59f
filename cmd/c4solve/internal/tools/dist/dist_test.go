package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/cli"
)

func read(t *testing.T, folder, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(folder, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestManPagesSetEachFlagApart(t *testing.T) {
	folder := t.TempDir()
	if err := writeManPages(folder, cli.NewRoot(cli.Streams{}), "v1"); err != nil {
		t.Fatal(err)
	}
	page := read(t, folder, "c4solve-tree-build.1")
	for _, want := range []string{
		".TP 4\n\\fB\\-o, \\-\\-output FILE\\fR\nwrite the tree to FILE\n",
		".TP 4\n\\fB\\-\\-size WxH\\fR\ncolumns and rows of the board (default 7x6)\n",
		".TP 4\n\\fB\\-\\-scores\\fR\nalso store",
		".BR c4solve\\-tree (1)",
	} {
		if !strings.Contains(page, want) {
			t.Errorf("no %q in\n%s", want, page)
		}
	}
}

func TestHelpStaysTextInAManPage(t *testing.T) {
	page := manPage(&cobra.Command{Use: "x", Long: "a\n.npz\n'b' \\n"}, "v1")
	if !strings.Contains(page, "a\n\\&.npz\n\\(aqb\\(aq \\en\n") {
		t.Error(page)
	}
}

func TestNoticesAreThoseOfWhatIsLinked(t *testing.T) {
	for _, system := range []string{"linux", "windows"} {
		folder := t.TempDir()
		if err := writeNotices(folder, platform{system, "amd64"}, program); err != nil {
			t.Fatal(err)
		}
		notices := read(t, folder, noticesFile)
		for text, want := range map[string]bool{
			"==== Go: LICENSE": true, "==== github.com/spf13/cobra v": true, "Caleb Spare": true,
			"inconshreveable/mousetrap": system == "windows", "pgregory.net/rapid": false, "github.com/c4solve": false,
		} {
			if strings.Contains(notices, text) != want {
				t.Errorf("on %s, %q should be there: %t", system, text, want)
			}
		}
	}
	bare := t.TempDir()
	if _, err := (linkedModule{bare, map[string]bool{bare: true}}).notices("bare"); err == nil {
		t.Error("a module with no licence passed")
	}
}
