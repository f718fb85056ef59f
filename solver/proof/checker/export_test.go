package checker

var ErrUnused = errUnused
