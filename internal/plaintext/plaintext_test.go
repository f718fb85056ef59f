package plaintext

import (
	"fmt"
	"io"
	"strings"
	"testing"
)

func TestPythonValues(t *testing.T) {
	for python, want := range map[string]string{
		`{'a': None, 'b': (1, 2,), 'c': True}`:                 `{"a": null, "b": [1, 2], "c": true}`,
		`{'a': array([0., -1.], dtype=dtype('f4'))}`:           `{"a": [0, -1]}`,
		`{'a': np.int64(3), "b": NaN}`:                         `{"a": 3, "b": null}`,
		`{'it\'s': 'a "None" (1.)', 'b': "Ann's array(True)"}`: `{"it's": "a \"None\" (1.)", "b": "Ann's array(True)"}`,
	} {
		if got, err := ParseValue(python); err != nil || string(got) != want {
			t.Errorf("%s gives %s, %v; want %s", python, got, err, want)
		}
	}
	if got, err := ParseValue(`{'a': [1 2]}`); err == nil {
		t.Errorf("a list without commas gives %s", got)
	}
}

func TestMembersAndItems(t *testing.T) {
	var got []string
	for name, value := range Value(`{ "a,\"": [1, {"b": 2}, "]"], "c": null, "d": [] }`).Members() {
		got = append(got, name)
		for item := range value.Items() {
			got = append(got, item.Text())
		}
	}
	if want := `["a,\"" "1" "{\"b\": 2}" "]" "c" "d"]`; fmt.Sprintf("%q", got) != want {
		t.Errorf("got %q, want %s", got, want)
	}
}

func TestLinesHoldOnlyWhatIsNotReleased(t *testing.T) {
	const count = 1 << 18
	lines := NewLines(io.MultiReader(strings.NewReader(strings.Repeat("44352 -2\n", count))), nil)
	var last Line
	for l, ok := lines.Next(); ok; l, ok = lines.Next() {
		if l.Text != "44352 -2" || lines.held.Cap() > 256<<10 {
			t.Fatalf("line %d is %q, with %d bytes held", l.Number, l.Text, lines.held.Cap())
		}
		last = l
	}
	if last.Number != count {
		t.Errorf("the last line is number %d, want %d", last.Number, count)
	}
}
