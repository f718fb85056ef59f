// Dist builds the release archives into a folder. `make dist` runs it from the
// top of the repository.
//
// GoReleaser would replace only the archiving and the checksums, at the price of a
// far larger tool: the man pages and the notices would still be made here.
package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/cli"
	"github.com/c4solve/c4solve/internal/atomicfile"
)

const (
	program     = "github.com/c4solve/c4solve/cmd/c4solve"
	siteProgram = program + "/internal/wasm"
)

type platform struct{ os, arch string }

// goCommand returns a go command that builds for the platform.
func (p platform) goCommand(args ...string) *exec.Cmd {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+p.os, "GOARCH="+p.arch), os.Stderr
	return cmd
}

var platforms = []platform{{"linux", "amd64"}, {"linux", "arm64"}, {"darwin", "amd64"}, {"darwin", "arm64"}, {"windows", "amd64"}}

// release is one run's settings.
type release struct{ version, linkerFlags, folder string }

func main() {
	var r release
	flag.StringVar(&r.version, "version", "devel", "the version in the archives' names")
	flag.StringVar(&r.linkerFlags, "ldflags", "", "flags for the linker")
	flag.StringVar(&r.folder, "o", "dist", "the folder to write to")
	flag.Func("only", "build for one `OS/ARCH`", func(name string) error {
		system, arch, _ := strings.Cut(name, "/")
		platforms = []platform{{system, arch}}
		return nil
	})
	site := flag.Bool("site-notices", false, "write only the notices of the static site")
	flag.Parse()

	build := r.build
	if *site {
		build = func() error { return writeNotices(r.folder, platform{"js", "wasm"}, siteProgram) }
	}
	if err := build(); err != nil {
		log.Fatal(err)
	}
}

func (r release) build() error {
	if err := os.MkdirAll(r.folder, 0o755); err != nil {
		return err
	}
	var checksums bytes.Buffer
	for _, p := range platforms {
		name, archive, err := r.archive(p)
		if err == nil {
			err = atomicfile.WriteBytes(filepath.Join(r.folder, name), archive)
		}
		if err != nil {
			return fmt.Errorf("%s/%s: %w", p.os, p.arch, err)
		}
		fmt.Println(filepath.Join(r.folder, name))
		fmt.Fprintf(&checksums, "%x  %s\n", sha256.Sum256(archive), name)
	}
	return atomicfile.WriteBytes(filepath.Join(r.folder, "SHA256SUMS"), checksums.Bytes())
}

// archive returns the file name and the bytes of one platform's archive.
func (r release) archive(p platform) (name string, archive []byte, err error) {
	stage, err := os.MkdirTemp("", "c4solve-dist")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage) //nolint:errcheck // only scratch files

	name = fmt.Sprintf("c4solve_%s_%s_%s", r.version, p.os, p.arch)
	top := filepath.Join(stage, name)
	if err := r.writeManuals(top); err != nil {
		return "", nil, err
	}
	if err := writeNotices(top, p, program); err != nil {
		return "", nil, err
	}
	if err := p.goCommand("build", "-trimpath", "-ldflags", "-s -w "+r.linkerFlags, "-o", top, program).Run(); err != nil {
		return "", nil, err
	}

	if p.os == "windows" {
		archive, err = zipped(os.DirFS(stage))
		return name + ".zip", archive, err
	}
	archive, err = tarred(os.DirFS(stage))
	return name + ".tar.gz", archive, err
}

// writeManuals fills a new folder with the docs, man pages and shell completions.
func (r release) writeManuals(top string) error {
	readme, err := os.ReadFile("README.md")
	if err != nil {
		return err
	}
	root, man, completions := cli.NewRoot(cli.Streams{}), filepath.Join(top, "man", "man1"), filepath.Join(top, "completions")
	return errors.Join(
		os.CopyFS(filepath.Join(top, "docs"), os.DirFS("docs")),
		os.WriteFile(filepath.Join(top, "README.md"), readme, 0o644),
		os.MkdirAll(man, 0o755),
		writeManPages(man, root, r.version),
		os.MkdirAll(completions, 0o755),
		root.GenBashCompletionFileV2(filepath.Join(completions, "c4solve.bash"), true),
		root.GenZshCompletionFile(filepath.Join(completions, "_c4solve")),
		root.GenFishCompletionFile(filepath.Join(completions, "c4solve.fish"), true),
		root.GenPowerShellCompletionFileWithDesc(filepath.Join(completions, "c4solve.ps1")),
	)
}
