package bench

import "golang.org/x/sys/unix"

// cpuName returns the processor's model, or "" if the system does not tell.
func cpuName() string {
	name, _ := unix.Sysctl("machdep.cpu.brand_string")
	return name
}
