package notation

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// jsonObject has the fields that matter of Kaggle's and PettingZoo's objects,
// and of this program's own output. Their types vary, so they are checked by hand.
type jsonObject struct {
	Board, Moves, Position any
	Observation            json.RawMessage
	ActionMask             any `json:"action_mask"`
	Mark                   any
	Configuration          json.RawMessage
	Rows, Columns, InARow  any

	Score, Scores any
	MoveScore     any `json:"move score"`
	Action, Move  any
}

func decodeJSON(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber() // a long game is no float
	if err := decoder.Decode(into); err != nil {
		return fmt.Errorf("invalid JSON: %w", err)
	}
	return nil
}

// parseJSON reads an object, or a bare array of cells or moves.
func (r *Reader) parseJSON(data []byte, lineNumber int) (Record, error) {
	if !json.Valid(data) {
		data = fromPython(data)
	}
	var object jsonObject
	if data[0] == '[' {
		object.Observation = data
	} else if err := decodeJSON(data, &object); err != nil {
		return Record{}, err
	}
	for _, nested := range [...]json.RawMessage{slices.Clone(object.Observation), slices.Clone(object.Configuration)} {
		if bytes.HasPrefix(nested, []byte("{")) {
			if err := decodeJSON(nested, &object); err != nil {
				return Record{}, err
			}
		}
	}

	if err := r.options.checkConfiguration(object); err != nil {
		return Record{}, err
	}
	rec, err := r.options.jsonPosition(object)
	if err != nil {
		return rec, err
	}
	if mover := rec.Symbols[rec.Position.Discs()%2]; object.Mark != nil && mover != 0 && !rec.Position.Finished() && scalar(object.Mark) != string(mover) {
		r.warn("line %d: mark is %s, but the discs show that %c is to move", lineNumber, quote(scalar(object.Mark)), mover)
	}
	err = rec.setJSONAnswers(r.options, object)
	return rec, err
}

// fromPython mends what Python's print and json.dump write that is not JSON. It
// may change strings too, but none that holds a position.
func fromPython(data []byte) []byte {
	if !bytes.Contains(data, []byte(`"`)) {
		data = bytes.ReplaceAll(data, []byte("'"), []byte(`"`))
	}
	words := strings.NewReplacer("None", "null", "True", "true", "False", "false", "NaN", "null", "-Infinity", "null", "Infinity", "null")
	return []byte(words.Replace(string(data)))
}

// checkConfiguration catches what a flat board cannot show, such as 6x7 for 7x6.
func (o Options) checkConfiguration(object jsonObject) error {
	if n, ok := parseInteger(scalar(object.InARow)); ok && n != 4 {
		return fmt.Errorf("inarow is %d, but only four in a row can be solved", n)
	}
	width, hasWidth := parseInteger(scalar(object.Columns))
	height, hasHeight := parseInteger(scalar(object.Rows))
	if hasWidth && hasHeight && (width != o.Size.Width() || height != o.Size.Height()) {
		return o.wrongSize("configuration", width, height)
	}
	return nil
}

func (o Options) jsonPosition(object jsonObject) (Record, error) {
	board, moves := object.Board, object.Moves
	if board == nil && bytes.HasPrefix(object.Observation, []byte("[")) {
		if err := decodeJSON(object.Observation, &board); err != nil {
			return Record{}, err
		}
	}
	if moves == nil {
		moves = object.Position
	} else if object.Position != nil && board == nil && scalar(moves) != scalar(object.Position) {
		return Record{}, errors.New("the fields moves and position differ: remove one")
	}
	if board == nil {
		if moves == nil {
			return Record{}, errors.New("the JSON object has no board, observation, moves or position field")
		}
		return o.jsonMoves(moves)
	}

	shape, cells, err := flatten(board)
	switch width, height := o.Size.Width(), o.Size.Height(); {
	case err != nil:
		return Record{}, err
	case len(shape) == 1 && object.Board == nil && len(cells) > 0 && len(cells) != o.Size.Cells() && isMoveList(cells):
		return o.jsonMoves(board)
	case slices.Equal(shape, []int{height * width}), slices.Equal(shape, []int{height, width}):
		return o.kaggleBoard(cells)
	case slices.Equal(shape, []int{height, width, 2}):
		return o.pettingZooBoard(cells, object.ActionMask)
	case len(shape) == 1:
		return Record{}, fmt.Errorf("the array has %d cells, but a %v board has %d (see --size)", len(cells), o.Size, o.Size.Cells())
	case len(shape) == 2 || len(shape) == 3 && shape[2] == 2:
		return Record{}, o.wrongSize("array", shape[1], shape[0])
	default:
		return Record{}, fmt.Errorf("the board is not an array of %d, %dx%d or %[2]dx%[3]dx2 numbers", o.Size.Cells(), height, width)
	}
}

// isMoveList tells a bare list of moves from the cells of a board of another size.
func isMoveList(values []string) bool {
	return len(values) < shortestRow*shortestRow || strings.Trim(strings.Join(values, ""), "012.") != ""
}

func (o Options) jsonMoves(moves any) (Record, error) {
	shape, tokens, err := flatten(moves)
	switch {
	case err != nil || len(shape) > 1:
		return Record{}, errors.New("the moves are neither a string nor a list of columns")
	case len(tokens) == 0:
		return o.parseGame(start)
	case len(shape) == 0:
		return o.parseGame(tokens[0])
	default:
		return o.parseGame(strings.Join(tokens, ",") + ",")
	}
}

// kaggleBoard reads 0, 1 or 2 for each cell, top row first.
func (o Options) kaggleBoard(cells []string) (Record, error) {
	d := &discs{size: o.Size}
	for i, cell := range cells {
		n, ok := parseInteger(cell)
		if !ok || n < 0 || n > 2 {
			return Record{}, fmt.Errorf("cell %d of the board is %s, and not 0, 1 or 2", i+1, quote(cell))
		}
		if err := d.add(i%o.Size.Width(), o.Size.Height()-1-i/o.Size.Width(), [...]Symbol{0, '1', '2'}[n]); err != nil {
			return Record{}, err
		}
	}
	return o.fromDiscs(d)
}

// pettingZooBoard reads a pair for each cell: the observer's disc, then the other's.
func (o Options) pettingZooBoard(planes []string, actionMask any) (Record, error) {
	cells := make([]string, len(planes)/2)
	for i := range cells {
		own, ownOK := parseBit(planes[2*i])
		other, otherOK := parseBit(planes[2*i+1])
		if !ownOK || !otherOK || own+other > 1 {
			return Record{}, fmt.Errorf("cell %d of the observation is not [0,0], [1,0] or [0,1]", i+1)
		}
		cells[i] = digits[own+2*other:][:1]
	}
	// With equal counts the player to move began. That is the observer, unless
	// the mask allows no move; and at the end of a game it may be either.
	orders := [...]string{"1", "2"}
	if _, mask, _ := flatten(actionMask); actionMask != nil && !slices.ContainsFunc(mask, isSet) {
		orders = [...]string{"2", "1"}
	}
	o.First = orders[0]
	rec, err := o.kaggleBoard(cells)
	if o.First = orders[1]; err != nil {
		if other, otherErr := o.kaggleBoard(cells); otherErr == nil && other.Position.Finished() {
			rec, err = other, nil
		}
	}
	rec.Symbols = [2]Symbol{}
	return rec, err
}

func parseBit(text string) (int, bool) {
	if text == "true" || text == "false" {
		return strings.Count(text, "true"), true
	}
	n, ok := parseInteger(text)
	return n, ok && (n == 0 || n == 1)
}

func isSet(text string) bool {
	n, _ := parseBit(text)
	return n != 0
}

func (rec *Record) setJSONAnswers(o Options, object jsonObject) error {
	if score := scalar(object.Score); !isMissing(score) {
		if err := rec.setScore(score); err != nil {
			return err
		}
	}
	for _, scores := range [...]any{object.Scores, object.MoveScore} {
		if _, texts, _ := flatten(scores); scores != nil {
			if err := rec.setColumnScores(texts); err != nil {
				return err
			}
		}
	}
	switch {
	case o.Chosen && object.Action != nil:
		o.ZeroBased = true
		return rec.setChosen(o, scalar(object.Action))
	case o.Chosen && object.Move != nil:
		return rec.setChosen(o, scalar(object.Move))
	default:
		return nil
	}
}

// scalar returns a number, string, Boolean or null as its text.
func scalar(value any) string {
	switch value := value.(type) {
	case json.Number:
		return string(value)
	case nil:
		return "null"
	default:
		return fmt.Sprint(value)
	}
}

// flatten returns the lengths of nested arrays, outermost first, and what they hold.
func flatten(value any) (shape []int, values []string, err error) {
	for array, ok := value.([]any); ok; {
		if shape = append(shape, len(array)); len(array) == 0 {
			break
		}
		array, ok = array[0].([]any)
	}
	values, ok := appendValues(nil, value, shape)
	if !ok {
		return nil, nil, errors.New("the rows of the array differ in length")
	}
	return shape, values, nil
}

// appendValues reports whether value has that shape throughout.
func appendValues(values []string, value any, shape []int) (_ []string, ok bool) {
	array, isArray := value.([]any)
	if len(shape) == 0 {
		return append(values, scalar(value)), !isArray
	}
	ok = isArray && len(array) == shape[0]
	for i := 0; ok && i < len(array); i++ {
		values, ok = appendValues(values, array[i], shape[1:])
	}
	return values, ok
}
