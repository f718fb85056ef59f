package notation

import (
	"errors"
	"slices"

	"github.com/c4solve/c4solve/internal/plaintext"
)

// stepStatuses mark an object as one agent's step in a Kaggle episode.
var stepStatuses = []string{"ACTIVE", "INACTIVE", "DONE", "ERROR", "INVALID", "TIMEOUT"}

// addStep reads a step that stands on its own.
func (p *parser) addStep(f fields) {
	if rec, found, err := p.parseStep(f); found || err != nil {
		p.add(rec, err)
	}
}

// parseStep reads a step of a Kaggle episode. Its action is not the next move, but
// the one that led to its board, or a filler. So with [Options.Chosen] it gives the
// position before it, and the move between the two boards.
func (p *parser) parseStep(f fields) (rec Record, found bool, err error) {
	if f["board"] == "" { // ConnectX shows it only to the first agent.
		return Record{}, false, nil
	}
	delete(f, "mark") // It is the agent's own, whoever is to move.
	rec, err = p.fieldBoard(f["board"], f)
	if err != nil {
		return Record{}, false, err
	}
	before := p.episode
	if before != nil && before.Position == rec.Position {
		return rec, !p.Chosen, nil
	}

	game := rec
	game.FromBoard = rec.Position.Discs() > 0
	column, follows := moveBetween(before, rec)
	if follows {
		game.Moves, game.FromBoard = append(slices.Clip(before.Moves), column), before.FromBoard
	}
	p.episode = &game
	switch {
	case !p.Chosen:
		return rec, true, nil
	case follows:
		rec = *before
		rec.Chosen = &column
		return rec, true, nil
	case rec.Position.Discs() == 0:
		return Record{}, false, nil
	}
	return Record{}, false, errors.New("a step's action is the move before its board, so the step before it is needed too: give every step, or the whole replay")
}

func moveBetween(before *Record, after Record) (column int, found bool) {
	if before == nil {
		return 0, false
	}
	for column, child := range before.Position.Children {
		if child == after.Position {
			return column, true
		}
	}
	return 0, false
}

// addReplay reads a whole episode as one game, or with [Options.Chosen] as each of its moves.
func (p *parser) addReplay(list string) {
	steps, _ := plaintext.ParseValue(list) // Text that is no list has no steps.
	p.episode = nil
	var moves []Record
	for step := range steps.Items() {
		for agent := range step.Items() {
			if len(agent) < p.Size.Cells() { // It cannot hold a board.
				continue
			}
			rec, found, err := p.parseStep(fieldsOf(agent))
			if err != nil {
				p.add(Record{}, err)
				return
			}
			if found && p.Chosen {
				moves = append(moves, rec)
			}
		}
	}
	switch {
	case p.episode == nil:
		p.add(Record{}, errors.New("the steps are not a replay's: none has an observation with a board"))
	case !p.Chosen:
		p.add(*p.episode, nil)
	}
	for _, rec := range moves {
		p.add(rec, nil)
	}
}
