// Reads a JSON list of Go sources, and writes for each its tree without positions, comments, parentheses and empty
// statements, or null if it does not parse.
package main

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"reflect"
	"strings"
)

func write(out *strings.Builder, value reflect.Value) {
	switch value.Kind() {
	case reflect.Interface, reflect.Pointer:
		if value.IsNil() {
			out.WriteString("nil ")
		} else if parens, ok := value.Interface().(*ast.ParenExpr); ok {
			write(out, reflect.ValueOf(parens.X))
		} else {
			write(out, value.Elem())
		}
	case reflect.Struct:
		out.WriteString(value.Type().Name() + "{")
		for i := 0; i < value.NumField(); i++ {
			name := value.Type().Field(i).Name
			if at, ok := value.Field(i).Interface().(token.Pos); !ok {
				write(out, value.Field(i))
			} else if name == "Ellipsis" || name == "Assign" { // Only a position tells f(a...) from f(a).
				fmt.Fprint(out, at.IsValid())
			}
		}
		out.WriteString("}")
	case reflect.Slice:
		out.WriteString("[")
		for i := 0; i < value.Len(); i++ {
			if _, empty := value.Index(i).Interface().(*ast.EmptyStmt); !empty {
				write(out, value.Index(i))
			}
		}
		out.WriteString("]")
	default:
		fmt.Fprintf(out, "%#v ", value.Interface())
	}
}

func main() {
	var sources []string
	if err := json.NewDecoder(os.Stdin).Decode(&sources); err != nil {
		panic(err)
	}
	meanings := make([]any, len(sources))
	for i, source := range sources {
		if file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution); err == nil {
			var out strings.Builder
			write(&out, reflect.ValueOf(file))
			meanings[i] = out.String()
		}
	}
	json.NewEncoder(os.Stdout).Encode(meanings)
}
