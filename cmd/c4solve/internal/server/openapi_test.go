package server

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/analysis"
	"github.com/c4solve/c4solve/cmd/c4solve/internal/server/api"
)

func decode(t *testing.T, text string) (value any) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %.200s", err, text)
	}
	return value
}

// at follows a path of keys, and any reference on the way. It returns nil if a key is missing.
func at(document object, keys ...string) object {
	node := document
	for _, key := range keys {
		node, _ = node[key].(object)
		if reference, found := node["$ref"].(string); found {
			node = at(document, strings.Split(reference, "/")[1:]...)
		}
	}
	return node
}

// A reply has no field that is not described, and none of another type.
func TestOpenAPIDescribesTheRealReplies(t *testing.T) {
	s := startServer(t, time.Hour)
	document := decode(t, s.ask("GET /openapi.json", "").body).(object)
	for _, schema := range at(document, "components", "schemas") {
		schema.(object)["additionalProperties"] = false
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("openapi.json", document); err != nil {
		t.Fatal(err)
	}
	validate := func(reference, text string) {
		t.Helper()
		if err := compiler.MustCompile("openapi.json" + reference).Validate(decode(t, text)); err != nil {
			t.Errorf("%s: %v", text, err)
		}
	}

	const titled, hard = `"position":"Club night\nmoves\n4453"`, `"position":"55","size":"9x7","timeout":"50ms"`
	exchanges := [][2]string{
		{"GET /solve?pos=444444", ""}, {"GET /solve?pos=9", ""}, {"GET /healthz", ""},
		{"POST /api/puzzle", `{"size":"5x4","seed":1}`},
		{"POST /api/solve", `{"position":[0,1],"zero_based":true,"weak":true,"first":"x","from":"json"}`},
	}
	for _, route := range api.Routes {
		for _, body := range []string{titled, hard, `"position":"1212121"`, `"position":"9"`} {
			exchanges = append(exchanges, [2]string{"POST /api/" + route.Name, "{" + body + "}"})
		}
	}
	for _, level := range analysis.Levels() {
		exchanges = append(exchanges, [2]string{"POST /api/move", fmt.Sprintf(`{"position":"4","level":%q}`, level)})
	}
	for _, exchange := range exchanges {
		reply := s.ask(exchange[0], exchange[1])
		method, target, _ := strings.Cut(exchange[0], " ")
		path, _, _ := strings.Cut(target, "?")
		content := at(document, "paths", path, strings.ToLower(method), "responses", strconv.Itoa(reply.status), "content", reply.header.Get("Content-Type"))
		if content == nil {
			t.Fatalf("%s: the reply %v is not described", exchange, reply)
		}
		validate(content["schema"].(object)["$ref"].(string), reply.body)
		if method == "POST" {
			validate("#/components/schemas/Request", exchange[1])
		}
	}
}
