package notation

import (
	"cmp"
	"slices"
)

// result is a record, or the reason why it is refused.
type result struct {
	Record
	err error
}

// warning tells of something that was passed over or guessed.
type warning struct {
	line    int
	message error
}

// output is what frames have given, in order.
type output struct {
	results  []result
	warnings []warning
}

func (o *output) clear() { o.results, o.warnings = o.results[:0], o.warnings[:0] }

// copyFrom returns what follows that many results and warnings.
func (o *output) copyFrom(results, warnings int) output {
	return output{slices.Clone(o.results[results:]), slices.Clone(o.warnings[warnings:])}
}

// history is what the records so far say of the next one.
type history struct {
	hasResult bool
	// There has been a board that can only be top row first, or only bottom row first.
	sawTopFirst, sawBottomFirst bool
	// trustsMoves is set once a moves field has held a long game, or has had its warning.
	trustsMoves bool
	// countsMoves is set once a moves field has counted the discs of the board beside it.
	countsMoves bool
	// episode is the game up to the last step of a Kaggle episode. It is replaced, and never changed.
	episode *Record
}

func (h history) knowsWayUp() bool { return h.sawTopFirst || h.sawBottomFirst }

// parser holds what is found during one call of [parse].
type parser struct {
	Options
	history
	line       int
	text       string
	said       evidence
	out        *output
	needsWayUp bool
}

// parse adds the records of a frame to out, and returns the history after them. It
// depends on nothing but its arguments. NeedsWayUp reports a board that would be read
// otherwise if it were known to be bottom row first.
func parse(options Options, f *frame, before history, out *output) (after history, needsWayUp bool) {
	out.warnings = append(out.warnings, f.warnings...)
	p := parser{Options: options, history: before, line: f.line, text: f.text, said: f.said, out: out}
	switch f.kind {
	case noFrame:
	case refusedFrame:
		p.add(Record{}, f.err)
	case gameFrame:
		p.add(f.game, nil)
	case roundsFrame:
		p.add(p.parseRounds(f.content))
	case boardFrame:
		p.add(p.parseBoard(f.board))
	case uciFrame:
		p.add(p.parseUCI(f.content))
	case objectFrame:
		p.addObject(f.content)
	case rowFrame:
		p.addTableRow(f.row)
	}
	return p.history, p.needsWayUp
}

func (p *parser) add(rec Record, err error) {
	rec.Line, rec.Text = p.line, clip(cmp.Or(rec.Text, p.text), maxTextBytes)
	if p.First != "" && !rec.FromBoard {
		first := canonical(p.First)
		rec.Symbols = symbolsOf([2]string{first, opponentOf(first)})
	}
	p.hasResult = true
	p.out.results = append(p.out.results, result{rec, err})
}

func (p *parser) warn(format string, args ...any) {
	p.out.warnings = append(p.out.warnings, warning{p.line, advise(format, args...)})
}
