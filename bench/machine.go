package bench

import (
	"cmp"
	"fmt"
	"runtime"
)

// Machine is where a report was measured.
type Machine struct {
	CPU   string `json:"cpu"`
	Cores int    `json:"cores"`
	OS    string `json:"os"`
	Arch  string `json:"arch"`
	Go    string `json:"go"`
}

// String describes the machine in one line.
func (m Machine) String() string {
	return fmt.Sprintf("%s, %d cores, %s/%s, %s", m.CPU, m.Cores, m.OS, m.Arch, m.Go)
}

// ThisMachine returns the machine that the program runs on.
func ThisMachine() Machine {
	return Machine{cmp.Or(cpuName(), "unknown"), runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runtime.Version()}
}
