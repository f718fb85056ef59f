package sysmem

import (
	"fmt"
	"os"
	"strings"
)

// peakRSS reads VmHWM rather than getrusage, whose figure starts at the peak of
// the process that launched this one.
func peakRSS() int64 {
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		return 0
	}
	_, figure, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes int64
	if _, err := fmt.Sscan(figure, &kibibytes); err != nil {
		return 0
	}
	return kibibytes << 10
}
