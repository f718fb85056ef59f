//go:build !linux && !darwin && !windows

package sysmem

func peakRSS() int64 { return 0 }
