package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const noticesFile = "THIRD-PARTY-NOTICES.txt"

var noticeName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|copyright|notice|patents|unlicense)([-_]\w+)*(\.(md|txt|rst))?$`)

// linkedModule is a module, or Go itself, and the folders of it that a program uses.
type linkedModule struct {
	root    string
	folders map[string]bool
}

// linkedModules returns, by name and version, all but our own code in a program.
func linkedModules(p platform, program string) (map[string]linkedModule, error) {
	const format = "{{if .Standard}}Go\t{{.Root}}\t{{.Dir}}" +
		"{{else if not .Module.Main}}{{.Module.Path}} {{.Module.Version}}\t{{.Module.Dir}}\t{{.Dir}}{{end}}"
	listing, err := p.goCommand("list", "-deps", "-f", format, program).Output()
	if err != nil {
		return nil, err
	}
	modules := map[string]linkedModule{}
	for line := range strings.Lines(string(listing)) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		name, root := fields[0], fields[1]
		if _, seen := modules[name]; !seen {
			modules[name] = linkedModule{root, map[string]bool{}}
		}
		// A package may have terms of its own, and so may each folder above it.
		for folder := fields[2]; strings.HasPrefix(folder, root); folder = filepath.Dir(folder) {
			modules[name].folders[folder] = true
		}
	}
	return modules, nil
}

// notices returns the module's licence files, each under a heading. To have none is an error.
func (m linkedModule) notices(name string) (string, error) {
	var text strings.Builder
	for _, folder := range slices.Sorted(maps.Keys(m.folders)) {
		entries, err := os.ReadDir(folder)
		if err != nil {
			return "", err
		}
		for _, entry := range entries {
			if entry.IsDir() || !noticeName.MatchString(entry.Name()) {
				continue
			}
			path := filepath.Join(folder, entry.Name())
			terms, err := os.ReadFile(path)
			if err != nil {
				return "", err
			}
			fmt.Fprintf(&text, "\n\n==== %s: %s\n\n%s", name, filepath.ToSlash(path[len(m.root)+1:]), terms)
		}
	}
	if text.Len() == 0 {
		return "", fmt.Errorf("%s has no licence file in %s", name, m.root)
	}
	return text.String(), nil
}

// writeNotices puts in a folder the licences of all that a program links on a platform.
func writeNotices(folder string, p platform, program string) error {
	modules, err := linkedModules(p, program)
	if err != nil {
		return err
	}
	texts := []string{"c4solve includes the software below. These are its terms, and not those of c4solve."}
	for _, name := range slices.Sorted(maps.Keys(modules)) {
		text, err := modules[name].notices(name)
		if err != nil {
			return err
		}
		texts = append(texts, text)
	}
	return os.WriteFile(filepath.Join(folder, noticesFile), []byte(strings.Join(texts, "")), 0o644)
}
