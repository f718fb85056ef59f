package bench

import "os"

// cpuName returns the processor's model, or "" if the system does not tell.
func cpuName() string { return os.Getenv("PROCESSOR_IDENTIFIER") }
