package api

import (
	"encoding/json"

	"github.com/c4solve/c4solve/position/notation"
)

// Conversion is a position in the other forms.
type Conversion struct {
	Position  string          `json:"position" doc:"The moves, as one token."`
	FromBoard bool            `json:"from_board" doc:"The input gave no moves, so these are one possible order."`
	Grid      string          `json:"grid"`
	Kaggle    json.RawMessage `json:"kaggle" doc:"An observation of Kaggle's ConnectX."`
	Size      string          `json:"size" doc:"Columns and rows, such as 7x6."`
	Began     string          `json:"began,omitzero" doc:"Whose discs began, if the input shows them: Red, Yellow, X or Player 1, for example."`
	Settings  []Setting       `json:"settings,omitzero" doc:"The fields of the request that the notices name."`
}

func convertPosition(t task) Conversion {
	return Conversion{
		Position:  t.Name(),
		FromBoard: t.FromBoard,
		Grid:      notation.FormatGrid(t.Position),
		Kaggle:    json.RawMessage(notation.FormatKaggle(t.Position)),
		Size:      t.Position.Size().String(),
		Began:     t.symbols[0].Name(),
		Settings:  t.settings,
	}
}
