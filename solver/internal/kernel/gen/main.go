// Gen writes the search kernels into the folder above it.
//
// The rules of a node are written once, in the rules_*.go files, as expressions
// over one lane. They are compiled for each board shape into Go, AVX2 and
// AVX-512, which is why kernels cannot differ in their results. Gen is a module
// of its own so that users of the solver never download avo.
package main

import (
	"log"
	"os"
)

func main() {
	outputs := []struct {
		path  string
		build func() ([]byte, error)
	}{
		{"../steps_gen.go", portableSource},
		{"../avx512_amd64.s", func() ([]byte, error) { return assemblySource(avx512{}) }},
		{"../avx2_amd64.s", func() ([]byte, error) { return assemblySource(avx2{}) }},
	}
	for _, output := range outputs {
		source, err := output.build()
		if err == nil {
			err = os.WriteFile(output.path, source, 0o644)
		}
		if err != nil {
			log.Fatalf("%s: %v", output.path, err)
		}
	}
}
