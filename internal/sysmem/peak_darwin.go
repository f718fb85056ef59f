package sysmem

import "golang.org/x/sys/unix"

func peakRSS() int64 {
	var usage unix.Rusage
	if unix.Getrusage(unix.RUSAGE_SELF, &usage) != nil {
		return 0
	}
	return usage.Maxrss // in bytes, unlike on other systems
}
