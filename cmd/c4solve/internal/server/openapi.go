package server

import (
	"encoding/json"
	"reflect"
	"strings"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/report"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/server/api"
)

type object = map[string]any

// health is the reply of /healthz.
type health struct {
	Status string `json:"status" enum:"ok"`
}

// openAPI describes every route. The schemas follow from the structs that requests
// are read into and replies are written from.
func openAPI() ([]byte, error) {
	schemas := schemas{}
	respond := func(description string, reply reflect.Type) object {
		return object{"description": description, "content": jsonContent(schemas.of(reply))}
	}
	refused := func(description string) object { return respond(description, reflect.TypeFor[api.Refusal]()) }
	busy := refused("The queue is full, time ran out with nothing to tell, or the server is shutting down.")
	busy["headers"] = object{"Retry-After": object{"description": "Seconds to wait.", "schema": object{"type": "integer"}}}
	responses := func(reply reflect.Type) object {
		return object{"200": respond("The answer.", reply), "400": refused("Bad input."), "503": busy}
	}
	parameter := func(name, description string, required bool) object {
		return object{"name": name, "in": "query", "description": description, "required": required, "schema": object{"type": "string"}}
	}

	paths := object{
		"/solve": object{"get": object{
			"operationId": "scores", "summary": "The score of every column, as connect4.gamesolver.org gives it",
			"parameters": []object{
				parameter("pos", "The columns played, from 1. It is empty at the start.", true),
				parameter("size", "Columns and rows, such as 9x7. The default is the server's --size.", false),
			},
			"responses": responses(reflect.TypeFor[api.GamesolverScores]()),
		}},
		"/healthz": object{"get": object{
			"operationId": "health", "summary": "Whether the server runs",
			"responses": object{"200": respond("It does.", reflect.TypeFor[health]())},
		}},
	}
	request := object{"required": true, "content": jsonContent(schemas.of(reflect.TypeFor[api.Request]()))}
	for _, route := range api.Routes {
		replies := responses(route.Reply)
		replies["413"] = refused("The body is over 1 MiB.")
		schemas.addFields(schemas[route.Reply.Name()], reflect.TypeFor[api.Notices]())
		paths["/api/"+route.Name] = object{"post": object{"operationId": route.Name, "summary": route.Summary, "requestBody": request, "responses": replies}}
	}
	schemas["Request"]["additionalProperties"] = false

	return json.MarshalIndent(object{
		"openapi":    "3.1.0",
		"info":       object{"title": "c4solve", "version": "1", "description": "Exact Connect Four scores. Columns count from 1. Replies may gain fields."},
		"paths":      paths,
		"components": object{"schemas": schemas},
	}, "", "  ")
}

func jsonContent(schema object) object { return object{"application/json": object{"schema": schema}} }

// schemas holds the JSON Schema of each struct, by its name.
type schemas map[string]object

// of returns the schema of a type. For a struct that is a reference to the one that it holds.
func (s schemas) of(t reflect.Type) object {
	switch {
	case t == reflect.TypeFor[analysis.ColumnScore]():
		return object{"type": "integer"}
	case t == reflect.TypeFor[json.RawMessage](), t.Kind() == reflect.Interface:
		return object{}
	}
	switch t.Kind() {
	case reflect.Pointer:
		return orNull(s.of(t.Elem()))
	case reflect.Slice, reflect.Array:
		return object{"type": "array", "items": s.of(t.Elem())}
	case reflect.Struct:
		if s[t.Name()] == nil {
			s[t.Name()] = object{"type": "object", "properties": object{}, "required": []string{}}
			s.addFields(s[t.Name()], t)
		}
		return object{"$ref": "#/components/schemas/" + t.Name()}
	case reflect.String:
		return object{"type": "string"}
	case reflect.Bool:
		return object{"type": "boolean"}
	case reflect.Float32, reflect.Float64:
		return object{"type": "number"}
	default:
		return object{"type": "integer"}
	}
}

func orNull(schema object) object {
	if kind, simple := schema["type"].(string); simple {
		schema["type"] = []string{kind, "null"}
		return schema
	}
	return object{"anyOf": []object{schema, {"type": "null"}}}
}

// addFields describes a struct's fields by their tags: doc says what one means, enum
// lists its values, and api:"-" marks one that only the command line prints.
func (s schemas) addFields(schema object, record reflect.Type) {
	for _, field := range report.Fields(record) {
		if field.Tag.Get("api") == "-" {
			continue
		}
		valueType := field.Type
		if field.Optional && valueType.Kind() == reflect.Pointer {
			valueType = valueType.Elem() // It is left out, and never null.
		}
		property := s.of(valueType)
		if doc, found := field.Tag.Lookup("doc"); found {
			property["description"] = doc
		}
		if values, found := field.Tag.Lookup("enum"); found {
			property["enum"] = strings.Split(values, ",")
		}
		schema["properties"].(object)[field.Key] = property
		if !field.Optional {
			schema["required"] = append(schema["required"].([]string), field.Key)
		}
	}
}
