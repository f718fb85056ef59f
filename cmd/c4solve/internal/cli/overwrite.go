package cli

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// readingFlags name a file that is only read. Every other flag whose value is
// called FILE or DIR counts as an output, so a new flag is guarded without being listed.
var readingFlags = []string{"input", "book", "baseline"}

// placeholder returns what help calls the value of a flag.
func placeholder(flag *pflag.Flag) string {
	name, _ := pflag.UnquoteUsage(flag)
	return name
}

func namesPath(flag *pflag.Flag) bool {
	return slices.Contains([]string{"FILE", "DIR"}, placeholder(flag))
}

func isOutput(flag *pflag.Flag) bool {
	return namesPath(flag) && !slices.Contains(readingFlags, flag.Name)
}

// refuseOverwrites runs before every command. It fails if an output flag names a
// file that the command reads, that another flag writes, or that holds stored work.
func (a *app) refuseOverwrites(cmd *cobra.Command, _ []string) (err error) {
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if err == nil && isOutput(flag) {
			err = a.refuseOverwrite(cmd, "--"+flag.Name, flag.Value.String())
		}
	})
	return err
}

// refuseOverwrite fails if the output with that name would replace any other
// file of the command.
func (a *app) refuseOverwrite(cmd *cobra.Command, name, path string) error {
	other := otherUse(cmd, name, path)
	if isRegularAt(a.inFile, path) {
		other = "standard input"
	}
	if other != "" {
		return fmt.Errorf("%s would overwrite %s, which is also %s: choose another name", name, path, other)
	}
	// A command with --force has a stricter check of its own, and a proof may replace a proof.
	held := storedWorkIn(path)
	if held == "" || cmd.Flags().Lookup("force") != nil || held == aProof && cmd.Name() == "prove" {
		return nil
	}
	return fmt.Errorf("%s would overwrite %s, which holds %s: choose another name, or remove that file", name, path, held)
}

// otherUse returns what else on the command line names the output's file, or "".
func otherUse(cmd *cobra.Command, output, path string) (use string) {
	if anyIsFile(cmd.Flags().Args(), path) {
		return "an argument"
	}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		switch name, value := "--"+flag.Name, flag.Value.String(); {
		case name == output:
		case namesPath(flag) && value != "" && value != "-" && sameFile(path, value):
			use = name
		case strings.Contains(placeholder(flag), "COMMAND") && mayUse(value, path):
			use = "part of " + name
		}
	})
	return use
}

// mayUse reports whether a shell command names an existing file. Only the shell knows
// what a command means, so this errs on the safe side: the file's own name counts in
// any folder, since the command may change to that folder or search the PATH.
func mayUse(command, path string) bool {
	if file, err := os.Stat(path); err != nil || !file.Mode().IsRegular() {
		return false
	}
	const separators = " \t\n;&|<>()`=,"
	command = strings.NewReplacer(`"`, "", `'`, "", `\ `, " ").Replace(os.ExpandEnv(command))
	ownName := `(^|[/\\` + separators + `])` + regexp.QuoteMeta(filepath.Base(path)) + `($|[` + separators + `])`
	if named, _ := regexp.MatchString(ownName, command); named {
		return true
	}
	// A word may lead to the file under another name, by a link or a wildcard.
	for word := range strings.FieldsFuncSeq(command, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
		if matches, _ := filepath.Glob(word); anyIsFile(matches, path) {
			return true
		}
	}
	return false
}

// anyIsFile reports whether any of the words leads to the existing file at path.
func anyIsFile(words []string, path string) bool {
	file, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(words, func(word string) bool { return isRegularAt(file, word) })
}

// sameFile reports whether two paths lead to one regular file, through any links,
// or will once it exists. A device or a pipe loses nothing by being named twice.
func sameFile(a, b string) bool {
	if file, err := os.Stat(a); err == nil {
		return isRegularAt(file, b)
	}
	folderA, errA := os.Stat(filepath.Dir(a))
	folderB, errB := os.Stat(filepath.Dir(b))
	return errA == nil && errB == nil && os.SameFile(folderA, folderB) && filepath.Base(a) == filepath.Base(b)
}

func isRegularAt(file fs.FileInfo, path string) bool {
	found, err := os.Stat(path)
	return err == nil && found.Mode().IsRegular() && os.SameFile(file, found)
}

// isStandardOutput reports whether a path is -, or leads to where results are printed.
func (a *app) isStandardOutput(path string) bool {
	file, err := os.Stat(path)
	return path == "-" || err == nil && os.SameFile(file, a.outFile)
}

// fileBehind returns the file that a stream reads or writes, or nil.
func fileBehind(stream any) fs.FileInfo {
	file, isFile := stream.(*os.File)
	if !isFile {
		return nil
	}
	info, _ := file.Stat()
	return info
}
