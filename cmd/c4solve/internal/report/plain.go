package report

import (
	"cmp"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/c4solve/c4solve/cmd/c4solve/internal/report/render"
)

// Line returns a line of plain output: the values with spaces between, and - for a
// missing one. Text from the input is safe in it.
func Line(values ...any) string {
	line, _ := flatten(values)
	return line + "\n"
}

// flatten returns a value as one line of printable text, and whether it is a number.
func flatten(value any) (text string, isNumber bool) {
	v := reflect.ValueOf(value)
	switch {
	case !v.IsValid(), v.Kind() == reflect.Pointer && v.IsNil():
		return "", false
	case v.Kind() == reflect.Pointer:
		return flatten(v.Elem().Interface())
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10), true
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10), true
	case v.CanFloat():
		return strconv.FormatFloat(v.Float(), 'f', -1, v.Type().Bits()), true
	case v.Kind() == reflect.String:
		return render.Escape(v.String()), false
	case v.Kind() == reflect.Slice:
		items := make([]string, v.Len())
		for i := range items {
			text, isNumber = flatten(v.Index(i).Interface())
			items[i] = cmp.Or(text, "-")
		}
		return strings.Join(items, " "), isNumber && len(items) == 1
	default:
		text = fmt.Sprint(value)
		_, err := strconv.Atoi(text)
		return render.Escape(text), err == nil
	}
}
