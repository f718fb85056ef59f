package notation

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/c4solve/c4solve/internal/plaintext"
)

// addObject reads a JSON object, or the list of a replay's steps.
func (p *parser) addObject(text string) {
	value, err := plaintext.ParseValue(text)
	if err != nil {
		p.add(Record{}, err)
		return
	}
	f := fieldsOf(value)
	if value.IsList() {
		f["steps"] = string(value)
	}
	// The configuration catches what a flat board cannot show, such as 6x7 for 7x6.
	p.Options, err = p.forBoardNamedIn(f, "configuration")
	hasGame := f["moves"] != "" || f["position"] != "" || f["pos"] != ""
	if !hasGame {
		f["board"] = cmp.Or(f["board"], f["grid"], f["state"])
	}
	switch {
	case err != nil:
		p.add(Record{}, err)
	case !hasGame && slices.Contains(stepStatuses, f["status"]):
		p.addStep(f)
	case !hasGame && f["board"] == "" && strings.HasPrefix(f["steps"], "["):
		p.addReplay(f["steps"])
	case !hasGame && f["board"] == "":
		p.add(Record{}, errors.New(`the JSON object has no board, observation, moves or position field: give each position one, as in {"moves": "44352"}`))
	default:
		if f["board"] != "" {
			f["moves"], f["position"] = "", ""
		}
		p.add(p.parseFields(f, f.takeColumnScores()))
	}
}

// takeColumnScores removes the list of scores, if there is one, and returns its items.
func (f fields) takeColumnScores() []string {
	for _, name := range []string{"movescore", "scores", "score"} {
		if list := f[name]; strings.HasPrefix(list, "[") {
			delete(f, name)
			return append([]string{}, splitCells(clip(list, maxCellBytes))...)
		}
	}
	return nil
}

// containers are the fields that may hold an object with more fields.
var containers = []string{"observation", "state", "configuration"}

// configurations are the fields that may set the game's rules, at any depth.
var configurations = []string{"configuration", "config", "parameters", "params", "openspielgameparameters"}

// maxNesting reaches the state in a string in the observation of a step.
const maxNesting = 3

func fieldsOf(object plaintext.Value) fields {
	f := fields{}
	f.addMembers(object, maxNesting)
	f["board"] = cmp.Or(f["board"], f["observation"])
	return f
}

// addMembers takes the fields of an object, and then of the objects in it, which overrule them.
func (f fields) addMembers(object plaintext.Value, nesting int) {
	inner := map[string]plaintext.Value{}
	var hasBoard, hasTerminal, hasWinner bool
	for key, value := range object.Members() {
		name := fieldName(clip(key, maxTextBytes))
		hasBoard, hasTerminal, hasWinner = hasBoard || name == "board", hasTerminal || name == "isterminal", hasWinner || name == "winner"
		if slices.Contains(configurations, name) {
			f.addRules(value, maxNesting)
		}
		isContainer := slices.Contains(containers, name)
		if isContainer && strings.HasPrefix(string(value), `"{`) {
			if parsed, err := plaintext.ParseValue(value.Text()); err == nil {
				value = parsed
			}
		}
		switch {
		case value.IsObject() && isContainer:
			inner[name] = value
		case value.IsObject(), value == "null":
		case !isUsedName(name):
			f[otherField] = key
		case value.IsList():
			f[name] = strings.ReplaceAll(string(value), "\n", " ")
		case name == "pos":
			f[name] = cmp.Or(value.Text(), start)
		default:
			f[name] = value.Text()
		}
	}
	if hasBoard && hasTerminal && hasWinner { // It is OpenSpiel's state.
		f["bottomfirst"] = "true"
	}
	for _, name := range containers {
		if inner[name] != "" && nesting > 1 {
			f.addMembers(inner[name], nesting-1)
		}
	}
}

var ruleNames = []string{"inarow", "rows", "columns", "width", "height", "size"}

// ruleInName matches a parameter in the name of an OpenSpiel game: connect_four(x_in_row=5).
var ruleInName = compileLater(`[(,](x_in_row|rows|columns)=(\d+)`)

// addRules takes the fields of a configuration that say which game is played.
func (f fields) addRules(object plaintext.Value, nesting int) {
	for key, value := range object.Members() {
		switch name := fieldName(clip(key, maxTextBytes)); {
		case value.IsObject() && nesting > 1:
			f.addRules(value, nesting-1)
		case slices.Contains(ruleNames, name):
			f[name] = value.Text()
		case name == "openspielgamestring":
			for _, match := range ruleInName().FindAllStringSubmatch(value.Text(), len(ruleNames)) {
				f[fieldName(match[1])] = match[2]
			}
		}
	}
}
