package cli

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"syscall"
)

type exitCode int

const (
	exitDone        exitCode = 0
	exitCheckFailed exitCode = 1
	exitError       exitCode = 2 // bad usage, bad input or an I/O error
	exitTimeLimit   exitCode = 3
	exitInterrupted exitCode = 130
)

// worse returns the code that takes precedence.
func (c exitCode) worse(other exitCode) exitCode {
	rising := []exitCode{exitDone, exitTimeLimit, exitCheckFailed, exitError, exitInterrupted}
	return rising[max(slices.Index(rising, c), slices.Index(rising, other))]
}

// codedError is an error with an exit code other than [exitError].
type codedError struct {
	error
	code exitCode
}

// checkFailed returns an error that exits 1: a check or a regression gate failed.
func checkFailed(format string, args ...any) error {
	return codedError{fmt.Errorf(format, args...), exitCheckFailed}
}

// leftOpen returns an error that exits 3: a time limit left an answer open.
func leftOpen(format string, args ...any) error {
	return codedError{fmt.Errorf(format, args...), exitTimeLimit}
}

// reportError prints an error and makes it count in the exit code. A command calls
// it for an error that it carries on after, and returns any other.
func (a *app) reportError(err error) {
	code := exitError
	if coded, ok := errors.AsType[codedError](err); ok {
		code = coded.code
	}
	a.notef("%s", errorMessage(err))
	a.mu.Lock()
	defer a.mu.Unlock()
	a.exit = a.exit.worse(code)
}

// finish reports how a command ended, and returns the exit code of the whole run.
func (a *app) finish(ctx context.Context, err error) exitCode {
	if ctx.Err() != nil && !a.stopsOnSignal {
		// An error that wraps the interruption has more to say, such as how to resume.
		if err != nil && errors.Unwrap(err) != nil {
			a.reportError(err)
		}
		return exitInterrupted
	}
	outErr := a.out.failure()
	if err != nil && !errors.Is(err, outErr) {
		a.reportError(err)
	}
	// A reader that has seen enough, such as head, is no fault.
	if outErr != nil && !isClosedPipe(outErr) {
		a.reportError(outErr)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.exit
}

func isClosedPipe(err error) bool {
	const windowsBrokenPipe, windowsNoData = syscall.Errno(109), syscall.Errno(232)
	if runtime.GOOS == "windows" {
		return errors.Is(err, windowsBrokenPipe) || errors.Is(err, windowsNoData)
	}
	return errors.Is(err, syscall.EPIPE)
}
