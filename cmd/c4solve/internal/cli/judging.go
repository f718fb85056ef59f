package cli

import (
	"github.com/spf13/cobra"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/gamereport"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/record"
	"github.com/c4solve/c4solve/position/notation"
)

// judgeFlags are the flags of the commands that judge moves.
type judgeFlags struct {
	input  inputFlags
	output outputFlags
	solver solverFlags
}

func (f *judgeFlags) add(cmd *cobra.Command) {
	f.input.add(cmd)
	f.output.add(cmd)
	f.solver.add(cmd, withEngine|withEncoding|withBook|withWeak|withTimeout)
}

// run calls work with an engine that lasts as long.
func (f *judgeFlags) run(a *app, work func(*judging) error) error {
	return f.solver.useEngine(a, f.input.size, func(e analysis.Engine) error {
		return work(&judging{app: a, input: &f.input, format: f.output.format(a), engine: e, request: f.solver.request(f.input.boardFlags)})
	})
}

// judging is one run of such a command.
type judging struct {
	app     *app
	input   *inputFlags
	format  record.Format
	engine  analysis.Engine
	request analysis.Request // all but its position
}

func (j *judging) text(symbols [2]notation.Symbol) gamereport.Text {
	return j.app.text(j.input.boardFlags, symbols, j.request.Weak)
}
