package api

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"strings"
	"time"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/position"
	"github.com/c4solve/c4solve/position/notation"
)

// MaxBody is the length of the longest request.
const MaxBody = 1 << 20

// maxNotices bounds what a request keeps while it waits.
const maxNotices = 10

// ErrTooLarge refuses a request of more than [MaxBody].
var ErrTooLarge = errors.New("the request is longer than 1 MiB")

// Request is a request as it is sent.
type Request struct {
	Position    json.RawMessage `json:"position,omitzero" doc:"Moves such as \"4453\", a link, a drawn board, or a board or list of moves as JSON. \"start\" and \"\" are the empty board. Every route needs it but puzzle, which refuses it."`
	Size        string          `json:"size,omitzero" doc:"Columns and rows, such as 9x7. The default is the size that the position names, as a link may, or else the server's --size."`
	Weak        bool            `json:"weak,omitzero" doc:"Find only win (1), draw (0) or loss (-1)."`
	Timeout     string          `json:"timeout,omitzero" doc:"The limit for the whole request, such as 500ms. The server's --timeout is the default and the most."`
	Level       string          `json:"level,omitzero" enum:"random,easy,medium,hard,perfect" doc:"For move. The default is perfect."`
	Seed        uint64          `json:"seed,omitzero" doc:"For move and puzzle: makes the choice repeat."`
	ZeroBased   bool            `json:"zero_based,omitzero" doc:"Count columns from 0, in the request and the reply."`
	First       string          `json:"first,omitzero" doc:"The symbol or colour that began, on a board where both have as many discs."`
	From        notation.Form   `json:"from,omitzero" enum:"moves,grid,json,uci,table" doc:"The only form to accept."`
	BottomFirst bool            `json:"bottom_first,omitzero" doc:"A board is written with its bottom row first."`
	TopFirst    bool            `json:"top_first,omitzero" doc:"A board is written with its top row first."`
	Move        *int            `json:"move,omitzero" doc:"For explain: the column to explain."`
	Difficulty  string          `json:"difficulty,omitzero" enum:"easy,medium,hard,opening" doc:"For puzzle: how hard it is."`
}

// task is a request that was read and makes sense.
type task struct {
	analysis.Request
	// notices say what the reader guessed or passed over.
	notices []string
	// settings are the fields that the notices name.
	settings []Setting
	// symbols stood for the players, as in [notation.Record].
	symbols [2]notation.Symbol
	// column is the request's move, counted from 0, or nil.
	column     *int
	difficulty string
	limit      time.Duration
	level      analysis.Level
	seed       uint64
}

func (s *Service) read(body []byte, takes input) (task, error) {
	r := Request{Weak: s.Weak, Seed: rand.Uint64()}
	if err := r.decode(body); err != nil {
		return task{}, err
	}
	t := task{seed: r.Seed, difficulty: r.Difficulty}
	t.Weak, t.ZeroBased = r.Weak, r.ZeroBased
	size, err := position.ParseSize(cmp.Or(r.Size, s.Size.String()))
	if err != nil {
		return t, err
	}
	if t.level, err = analysis.ParseLevel(cmp.Or(r.Level, string(analysis.Perfect))); err != nil {
		return t, err
	}
	timeout, err := time.ParseDuration(cmp.Or(r.Timeout, "0"))
	if err != nil || timeout < 0 {
		return t, errors.New(`"timeout" takes a time with its unit, such as "500ms" or "2s"`)
	}
	t.limit = min(cmp.Or(timeout, s.MaxTime), s.MaxTime)
	if takes == noPosition {
		if r.Position != nil {
			return t, errors.New(`this route chooses its own position, and so takes no "position"`)
		}
		t.Position = position.New(size)
		return t, nil
	}
	if err := t.readPosition(r, size, takes); err != nil {
		return t, err
	}
	err = t.readMove(r.Move)
	return t, err
}

func (t *task) readMove(move *int) error {
	if move == nil {
		return nil
	}
	size := t.Position.Size()
	first, last := t.Notation().ColumnNumber(0), t.Notation().ColumnNumber(size.Width()-1)
	if *move < first || *move > last {
		return fmt.Errorf(`"move" is %d, but a %v board has columns %d to %d`, *move, size, first, last)
	}
	t.column = new(*move - first)
	return nil
}

// decode refuses a field that it does not know, since a misspelt "size" would give a wrong score.
func (r *Request) decode(body []byte) error {
	if len(body) > MaxBody {
		return ErrTooLarge
	}
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(body, []byte("\ufeff"))))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(r)
	mistyped, isMistyped := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case isMistyped && mistyped.Field != "":
		wanted := map[reflect.Kind]string{reflect.String: "a string", reflect.Bool: "true or false", reflect.Int: "a whole number", reflect.Uint64: "a whole number from 0"}
		return fmt.Errorf("%q takes %s", mistyped.Field, wanted[mistyped.Type.Kind()])
	case isMistyped, errors.Is(err, io.EOF):
		return errors.New(`the request must be a JSON object, such as {"position":"4453"}`)
	case err != nil:
		return fmt.Errorf("the request's JSON: %s", strings.TrimPrefix(err.Error(), "json: "))
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return errors.New("more follows the JSON object: send one request at a time")
	}
	return nil
}

func (t *task) readPosition(r Request, size position.Size, takes input) error {
	text := string(r.Position)
	if text == "" || text == "null" {
		return errors.New(`"position" is missing: give moves such as "4453", a board, or "start"`)
	}
	if text[0] == '"' {
		if err := json.Unmarshal(r.Position, &text); err != nil {
			return err
		}
	}
	if text == "" { // A program's list of moves is empty at the start.
		text, r.From = "start", notation.Auto
	}
	record, err := notation.Parse(text, notation.Options{
		Size: size, AcceptNamedSize: r.Size == "", ZeroBased: r.ZeroBased, Form: r.From, First: r.First,
		BottomFirst: r.BottomFirst, TopFirst: r.TopFirst,
		Warn: func(notice string) {
			if len(t.notices) < maxNotices {
				t.notices = append(t.notices, notice)
			}
		},
		NameOption: collectSettings(&t.settings),
	})
	switch {
	case err != nil:
		return refusePosition(err)
	case takes == unfinishedPosition && record.Position.Finished():
		return position.ErrGameOver
	}
	t.Request, t.symbols = t.About(record), record.Symbols
	return nil
}
