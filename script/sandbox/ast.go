package sandbox

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"
)

// scope tracks the visible local variables during a walk of a syntax tree, with
// a value of type T for each. The zero value is empty.
type scope[T any] struct {
	names    []string       // in order of declaration
	bindings map[string][]T // for each name, the innermost declaration is last
}

func (s *scope[T]) declareLocal(name string, binding T) {
	if s.bindings == nil {
		s.bindings = map[string][]T{}
	}
	s.names = append(s.names, name)
	s.bindings[name] = append(s.bindings[name], binding)
}

// findLocal returns the binding of the innermost local called name.
func (s *scope[T]) findLocal(name string) (binding T, isLocal bool) {
	bindings := s.bindings[name]
	if len(bindings) == 0 {
		return binding, false
	}
	return bindings[len(bindings)-1], true
}

func (s *scope[T]) Len() int { return len(s.names) }

// truncateTo ends the scope of all but the first count locals.
func (s *scope[T]) truncateTo(count int) {
	for _, name := range s.names[count:] {
		bindings := s.bindings[name]
		s.bindings[name] = bindings[:len(bindings)-1]
	}
	s.names = s.names[:count]
}

// isLocalFunction reports whether node is `local function f`, and not `local f =
// function`. The parser sets a last line only for the former.
func isLocalFunction(node *ast.LocalAssignStmt) bool { return node.LastLine() != 0 }

// desugarFunctionName returns the variable or field that node assigns. For a
// method, it also adds the parameter self to node.
func desugarFunctionName(node *ast.FuncDefStmt) ast.Expr {
	target := node.Name.Func
	if target == nil {
		target = &ast.AttrGetExpr{Object: node.Name.Receiver, Key: &ast.StringExpr{Value: node.Name.Method}}
		target.SetLine(node.Line())
		node.Func.ParList.Names = slices.Insert(node.Func.ParList.Names, 0, "self")
	}
	return target
}

// listParameters returns the locals that function starts with. As in Lua 5.1,
// a function with `...` has the local arg.
func listParameters(function *ast.FunctionExpr) []string {
	names := slices.Clone(function.ParList.Names)
	if function.ParList.HasVargs {
		names = append(names, "arg")
	}
	return names
}

// formatDottedName returns the text of an expression of the form a, a.b or a.b.c,
// or "" for any other expression.
func formatDottedName(expression ast.Expr) string {
	const maxParts = 3
	suffix := ""
	for range maxParts {
		switch node := expression.(type) {
		case *ast.IdentExpr:
			return node.Value + suffix
		case *ast.AttrGetExpr:
			if key, isString := node.Key.(*ast.StringExpr); isString {
				expression = node.Object
				suffix = "." + key.Value + suffix
			}
		}
	}
	return ""
}
