// Package occupied has the error of a command that will not replace a file unasked.
package occupied

// Error reports that an output file holds something other than the result.
type Error struct {
	Path string
	// Holds says what, as in "the 7x6 book of depth 8".
	Holds string
}

func (e Error) Error() string { return e.Path + " exists already, and holds " + e.Holds }
