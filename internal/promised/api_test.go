package promised

import (
	"fmt"
	"go/types"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

const module = "github.com/c4solve/c4solve/"

func TestTheGoAPIMatchesItsRecord(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, module+"...")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("cannot load the packages: %v", err)
	}
	var lines []string
	for _, pkg := range loaded {
		if pkg.Name == "main" || strings.Contains(pkg.PkgPath, "/internal/") {
			continue
		}
		for _, name := range pkg.Types.Scope().Names() {
			for _, line := range describe(pkg.Types.Scope().Lookup(name)) {
				lines = append(lines, strings.TrimPrefix(pkg.PkgPath, module)+": "+line)
			}
		}
	}
	Check(t, "api.txt", lines)
}

// describe returns a line for an object if it is exported, and for each exported
// member. Parameter names are left out, since no caller depends on them.
func describe(object types.Object) []string {
	if !object.Exported() {
		return nil
	}
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("const %s %s = %s", object.Name(), typeName(object.Type()), object.Val())}
	case *types.TypeName:
		return describeType(object)
	case *types.Func:
		return []string{"func " + object.Name() + signature(object)}
	default:
		return []string{"var " + object.Name() + " " + typeName(object.Type())}
	}
}

func describeType(object *types.TypeName) (lines []string) {
	named, name := object.Type(), object.Name()
	if fields, ok := named.Underlying().(*types.Struct); ok {
		lines = append(lines, "type "+name+" struct")
		if types.Comparable(named) {
			lines = append(lines, "type "+name+" is comparable")
		}
		for i := range fields.NumFields() {
			if field := fields.Field(i); field.Exported() {
				lines = append(lines, strings.TrimSpace(fmt.Sprintf("field %s.%s %s %s", name, field.Name(), typeName(field.Type()), fields.Tag(i))))
			}
		}
	} else { // An interface is one line, because a new method breaks its implementers.
		lines = append(lines, "type "+name+" "+typeName(named.Underlying()))
	}

	ofValue := types.NewMethodSet(named)
	for method := range types.NewMethodSet(types.NewPointer(named)).Methods() {
		receiver, function := name, method.Obj().(*types.Func)
		if ofValue.Lookup(function.Pkg(), function.Name()) == nil {
			receiver = "*" + name
		}
		if function.Exported() {
			lines = append(lines, fmt.Sprintf("method (%s) %s%s", receiver, function.Name(), signature(function)))
		}
	}
	return lines
}

func signature(function *types.Func) string {
	list := func(tuple *types.Tuple) string {
		var names []string
		for v := range tuple.Variables() {
			names = append(names, typeName(v.Type()))
		}
		return "(" + strings.Join(names, ", ") + ")"
	}
	s := function.Signature()
	if s.Variadic() {
		return list(s.Params()) + "... " + list(s.Results())
	}
	return list(s.Params()) + " " + list(s.Results())
}

func typeName(t types.Type) string { return types.TypeString(t, (*types.Package).Name) }
