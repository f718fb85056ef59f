package gamereport

import (
	"fmt"
	"strings"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis/explain"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
	"github.com/c4solve/c4solve/position/notation"
)

// Answers prints the answers of solve or analyze.
type Answers struct {
	*report.Printer
	output  report.Output
	options AnswerOptions
}

// AnswerOptions say what all the answers of a run have in common.
type AnswerOptions struct {
	Notation notation.Options
	// EveryColumn is set for analyses, Limited under a time limit, Line if a perfect game
	// is asked for, and Check if the input's own answers are shown beside these.
	EveryColumn, Limited, Line, Check bool
}

// NewAnswers returns a printer whose CSV has just the columns that such answers can fill.
func NewAnswers(output report.Output, options AnswerOptions) *Answers {
	header := report.Header{Records: []any{analysis.AnswerFields{}, report.BadInput{}}}
	without := func(fields ...string) { header.Without = append(header.Without, fields...) }
	if options.EveryColumn {
		without("move")
	} else {
		without("scores", "best", "estimates", "lower_scores", "upper_scores")
	}
	if options.Limited {
		header.Records = append(header.Records, analysis.OpenFields{})
	} else {
		without("lower", "upper")
	}
	if !options.Line {
		without("line")
	}
	if !options.Check {
		without("expected")
	}
	for column := range options.Notation.Size.Width() {
		header.Numbers = append(header.Numbers, options.Notation.ColumnNumber(column))
	}
	printer := output.Printer(header)
	printer.Spaced = true
	return &Answers{printer, output, options}
}

// RequestForFormat returns the request that finds all that will be shown, and no more.
func (p *Answers) RequestForFormat(request analysis.Request) analysis.Request {
	request.ScoreOnly = p.output.Format == report.Plain
	if p.options.Line {
		request.Line = analysis.FullLine
	} else if p.output.Format == report.Text {
		request.Line = analysis.CheapLine
	}
	return request
}

// PrintAnswer prints the answer to one position of the input.
func (p *Answers) PrintAnswer(input notation.Record, answer analysis.Answer) error {
	return p.Print(report.Forms{
		Text:  func() string { return NewText(p.output, answer.Subject, input.Symbols).Answer(answer, p.options.Line) },
		Plain: func() string { return plainAnswer(answer, p.options.Line) },
		Records: func() []any {
			record := answer.Record()
			if p.options.Check {
				record.Expected = new(answer.Expected(input))
			}
			return []any{record}
		},
	})
}

func plainAnswer(answer analysis.Answer, lineWanted bool) string {
	words := []string{answer.Name()}
	if answer.Columns == nil {
		words = append(words, render.Bounds(answer.Bounds))
	}
	for column := range answer.Columns {
		words = append(words, render.Bounds(answer.ColumnBounds(column)))
	}
	switch {
	case len(answer.Line) > 0:
		words = append(words, answer.Notation().FormatMoves(answer.Line))
	case lineWanted:
		words = append(words, "-")
	}
	return strings.Join(words, " ") + "\n"
}

// Reviews prints reviews: as text, or as a record for each move.
type Reviews struct {
	*report.Printer
	output report.Output
}

// NewReviews returns a printer of reviews.
func NewReviews(output report.Output) *Reviews {
	printer := output.Printer(report.Header{Records: []any{analysis.MoveRecord{}, report.BadInput{}}})
	printer.Spaced = true
	return &Reviews{printer, output}
}

// ShowsTurningPoint reports whether it is worth explaining.
func (p *Reviews) ShowsTurningPoint() bool { return p.output.Format == report.Text }

// PrintReview prints the review of one game of the input. The turning point is as for [Text.Review].
func (p *Reviews) PrintReview(input notation.Record, review analysis.Review, turningPoint *explain.TurningPoint) error {
	return p.Print(report.Forms{
		Text: func() string {
			return NewText(p.output, review.Moves[0].Subject, input.Symbols).Review(review, turningPoint)
		},
		Plain: func() string {
			var lines strings.Builder
			for i, move := range review.Moves {
				fmt.Fprintln(&lines, i+1, PlainMove(move))
			}
			return lines.String()
		},
		Records: report.Each(review.Record().Moves),
	})
}

// PlainMove describes a judged move in five tokens.
func PlainMove(move analysis.Move) string {
	best := "-"
	if len(move.BestColumns) > 0 {
		best = strings.ReplaceAll(strings.Trim(fmt.Sprint(move.ColumnNumbers(move.BestColumns)), "[]"), " ", ",")
	}
	return fmt.Sprintf("%d %s %s %s %s", move.ColumnNumber(move.Column), render.Bounds(move.Score), render.Bounds(move.BestScore), best, move.Verdict)
}
