package sandbox

import "github.com/yuin/gopher-lua/ast"

// ReturnedValue is what the text of a file shows of the value that the file returns.
type ReturnedValue struct {
	// Line is where the value is constructed. It is 0 if the file does not end with a return of a value.
	Line int
	// StringFields holds the fields of a table constructor whose values are string literals.
	StringFields map[string]string
}

// FindReturnedValue parses source, and runs none of it. It finds the table constructor in
// `return { ... }`, and in `local t = { ... }` followed by `return t`.
func FindReturnedValue(source Source) (ReturnedValue, error) {
	statements, err := source.parseStatements()
	if err != nil || len(statements) == 0 {
		return ReturnedValue{}, err
	}
	last, isReturn := statements[len(statements)-1].(*ast.ReturnStmt)
	if !isReturn || len(last.Exprs) == 0 {
		return ReturnedValue{}, nil
	}
	expression := last.Exprs[0]
	if variable, isVariable := expression.(*ast.IdentExpr); isVariable {
		expression = findInitializer(statements, variable)
	}
	value := ReturnedValue{Line: source.toFileLine(expression.Line()), StringFields: map[string]string{}}
	if table, isTable := expression.(*ast.TableExpr); isTable {
		for _, field := range table.Fields {
			key, hasStringKey := field.Key.(*ast.StringExpr)
			literal, isLiteral := field.Value.(*ast.StringExpr)
			if hasStringKey && isLiteral {
				value.StringFields[key.Value] = literal.Value
			}
		}
	}
	return value, nil
}

// findInitializer returns the expression in the last of statements that declares variable as a
// local, or else variable itself.
func findInitializer(statements []ast.Stmt, variable *ast.IdentExpr) ast.Expr {
	var initializer ast.Expr = variable
	for _, statement := range statements {
		declaration, isLocal := statement.(*ast.LocalAssignStmt)
		if isLocal && declaration.Names[0] == variable.Value && len(declaration.Exprs) > 0 {
			initializer = declaration.Exprs[0]
		}
	}
	return initializer
}
