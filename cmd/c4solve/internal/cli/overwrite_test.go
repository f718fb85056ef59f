package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

const precious = "4444443322\n"

func preciousFile(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "in.txt")
	if err := os.WriteFile(path, []byte(precious), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// expectRefusal runs a command line with a file on standard input.
func expectRefusal(t *testing.T, stdin, path, want string, args ...string) {
	t.Helper()
	in, err := os.Open(stdin)
	if err != nil {
		t.Fatal(err)
	}
	defer in.Close() //nolint:errcheck // It is only read.
	var shown strings.Builder
	code := Run(t.Context(), args, Streams{In: in, Out: &shown, Err: &shown})
	if left, _ := os.ReadFile(path); code != 2 || string(left) != precious || !regexp.MustCompile(want).MatchString(shown.String()) {
		t.Errorf("%q: exit %d, printed %q and left %q; want exit 2 and %s", args, code, shown.String(), left, want)
	}
}

func TestNoOutputFlagOverwritesAnInput(t *testing.T) {
	speaksOfFile := regexp.MustCompile(`(?i)\b(file|path|dir|directory|folder|save|write)\b`)
	path, outputs := preciousFile(t), 0
	for _, cmd := range withSubcommands(NewRoot(Streams{})) {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if flag.Value.Type() == "string" && !namesPath(flag) && (placeholder(flag) == "string" || speaksOfFile.MatchString(flag.Usage)) {
				t.Errorf("%s --%s may name a file, and is not guarded unless its usage calls that `FILE` or `DIR`", cmd.CommandPath(), flag.Name)
			}
			if !isOutput(flag) {
				return
			}
			outputs++
			args := slices.Concat(strings.Fields(cmd.CommandPath())[1:], []string{"--" + flag.Name, path})
			expectRefusal(t, path, path, "--"+flag.Name+" would overwrite .*standard input", args...)
			cmd.Flags().VisitAll(func(other *pflag.Flag) {
				if other != flag && namesPath(other) {
					expectRefusal(t, os.DevNull, path, "would overwrite .* also --", append(args, "--"+other.Name, path)...)
				}
			})
		})
	}
	if outputs < 5 {
		t.Errorf("found only %d output flags", outputs)
	}
}

func TestAnInputIsKnownUnderAnyName(t *testing.T) {
	path := preciousFile(t)
	expectRefusal(t, os.DevNull, path, "also an argument", "book", "merge", "-o", path, path)
	expectRefusal(t, os.DevNull, path, "also part of --peer", "bench", "--cpuprofile", path, "--peer", "sh "+path)
	for suffix, link := range map[string]func(string, string) error{".soft": os.Symlink, ".hard": os.Link} {
		if err := link(path, path+suffix); err != nil {
			t.Skip(err)
		}
		expectRefusal(t, os.DevNull, path, "also --input", "compare", "-i", path, "--svg", path+suffix)
	}
}

func TestSameFile(t *testing.T) {
	t.Chdir(t.TempDir())
	for paths, want := range map[[2]string]bool{{"new", "./new"}: true, {"new", "other"}: false, {"new", "../new"}: false, {os.DevNull, os.DevNull}: false} {
		if got := sameFile(paths[0], paths[1]); got != want {
			t.Errorf("%q: got %t", paths, got)
		}
	}
}

func TestAFileInACommandIsKnownHoweverItIsWritten(t *testing.T) {
	folder := filepath.Dir(preciousFile(t))
	t.Chdir(folder)
	t.Setenv("AGENT", "in.txt")
	if err := os.WriteFile("my agent.sh", []byte(precious), 0o600); err != nil {
		t.Fatal(err)
	}
	for path, commands := range map[string][]string{
		"in.txt": {
			`sh "in.txt"`, `sh 'in'.txt`, `sh in.txt;`, `sh <in.txt`, `(sh in.txt)|cat`, `sh -c 'sh "./in.txt"'`,
			`play --weights=in.txt`, `cd / && sh ~/in.txt`, `sh "$AGENT"`, `sh in.*`,
		},
		"my agent.sh": {`sh "my agent.sh"`, `sh my\ agent.sh`},
	} {
		for _, command := range commands {
			expectRefusal(t, os.DevNull, path, "also part of --agent", "match", "--agent", command, "--save", path)
			expectRefusal(t, os.DevNull, path, "also part of --opponent", "match", "--opponent", command, "--save", filepath.Join(folder, path))
		}
	}
	for _, command := range []string{"sh main.txt", "sh in.txt.sh", "sh in_txt"} {
		if mayUse(command, "in.txt") {
			t.Errorf("%s is taken to use in.txt", command)
		}
	}
}
