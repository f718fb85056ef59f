package report

import "fmt"

// Version names a build of the program, and what it runs on.
type Version struct {
	Version  string `json:"version"`
	Commit   string `json:"commit"`
	Kernel   string `json:"kernel"`
	Go       string `json:"go"`
	Platform string `json:"platform"`
}

// Forms returns the version in every format.
func (v Version) Forms() Forms {
	return Forms{
		Plain: func() string {
			return fmt.Sprintf("c4solve %s\ncommit  %s\nkernel  %s\nbuilt   %s %s\n", v.Version, v.Commit, v.Kernel, v.Go, v.Platform)
		},
		Records: One(v),
	}
}
