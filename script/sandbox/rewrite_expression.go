package sandbox

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

func (r *rewriter) rewriteExpression(expression ast.Expr) ast.Expr {
	defer r.enterNode(expression, expressionNesting)()
	var operands string
	switch node := expression.(type) {
	case *ast.NumberExpr:
		// gopher-lua reads 0010 as octal, and 1e999 as NaN.
		node.Value = strconv.FormatFloat(float64(r.parseLiteral(node)), 'e', -1, 64)
		r.countConstant(node.Value)
	case *ast.StringExpr:
		r.countConstant(node.Value)
	case *ast.IdentExpr:
		if r.classifyVariable(node.Value) == globalVariable {
			r.countConstant(node.Value)
		}
	case *ast.AttrGetExpr:
		operands = r.describeOperands(node.Object)
		node.Object = r.rewriteExpression(node.Object)
		node.Key = r.rewriteExpression(node.Key)
	case *ast.FuncCallExpr:
		return r.rewriteCall(node)
	case *ast.FunctionExpr:
		return r.newGuardCall(closureGuard, "", r.rewriteFunction(node))
	case *ast.TableExpr:
		return r.rewriteConstructor(node.Fields)
	case *ast.StringConcatOpExpr:
		parts := flattenConcatenation(node)
		operands = r.describeOperands(parts...)
		return r.newGuardCall(concatGuard, operands, r.rewriteArguments(parts)...)
	case *ast.ArithmeticOpExpr:
		operands = r.describeOperands(node.Lhs, node.Rhs)
		node.Lhs = r.rewriteExpression(node.Lhs)
		node.Rhs = r.rewriteExpression(node.Rhs)
		switch node.Operator {
		case "%":
			return r.newGuardCall(moduloGuard, operands, node.Lhs, node.Rhs)
		case "^":
			return r.newGuardCall(powerGuard, operands, node.Lhs, node.Rhs)
		}
	case *ast.UnaryLenOpExpr:
		operands = r.describeOperands(node.Expr)
		return r.newGuardCall(lengthGuard, operands, r.rewriteExpression(node.Expr))
	case *ast.UnaryMinusOpExpr:
		operands = r.describeOperands(node.Expr)
		node.Expr = r.rewriteExpression(node.Expr)
	case *ast.UnaryNotOpExpr:
		node.Expr = r.rewriteCondition(node.Expr)
	case *ast.RelationalOpExpr:
		node.Lhs = r.rewriteExpression(node.Lhs)
		node.Rhs = r.rewriteExpression(node.Rhs)
	case *ast.LogicalOpExpr:
		node.Lhs = r.rewriteCondition(node.Lhs)
		node.Rhs = r.rewriteExpression(node.Rhs)
	}
	return r.attachSite(expression, site{operands: operands})
}

func (r *rewriter) rewriteExpressions(expressions []ast.Expr) []ast.Expr {
	for i, expression := range expressions {
		expressions[i] = r.rewriteExpression(expression)
	}
	return expressions
}

func (r *rewriter) rewriteCall(call *ast.FuncCallExpr) ast.Expr {
	var operands string
	if call.Func != nil {
		operands = r.describeOperands(call.Func)
		call.Func = r.rewriteExpression(call.Func)
	} else {
		r.countConstant(call.Method)
		operands = "method '" + call.Method + "'" + operandSeparator + r.describeOperands(call.Receiver)
		call.Receiver = r.rewriteExpression(call.Receiver)
	}
	call.Args = r.rewriteArguments(call.Args)
	return r.attachSite(call, site{operands: operands})
}

// flattenConcatenation returns the operands of a chain such as a .. b .. c.
func flattenConcatenation(chain ast.Expr) []ast.Expr {
	var parts []ast.Expr
	for {
		node, isConcatenation := chain.(*ast.StringConcatOpExpr)
		if !isConcatenation {
			return append(parts, chain)
		}
		parts = append(parts, node.Lhs)
		chain = node.Rhs
	}
}

// rewriteCondition rewrites an expression that decides a branch. It wraps a
// literal in a call, because a literal compiles to an unconditional jump, and
// gopher-lua miscomputes a backward jump whose target is another jump.
func (r *rewriter) rewriteCondition(condition ast.Expr) ast.Expr {
	if _, isLiteral := condition.(ast.ConstExpr); isLiteral {
		return r.newGuardCall(identityGuard, "", r.rewriteExpression(condition))
	}
	return r.rewriteExpression(condition)
}

// rewriteLoopBound rewrites an operand of a numeric for, which Lua also accepts
// as a numeric string. role names the operand in errors.
func (r *rewriter) rewriteLoopBound(bound ast.Expr, role string) ast.Expr {
	switch bound.(type) {
	case *ast.NumberExpr, *ast.ArithmeticOpExpr, *ast.UnaryMinusOpExpr, *ast.UnaryLenOpExpr:
		return r.rewriteExpression(bound)
	}
	return r.newGuardCall(loopBoundGuard, role, r.rewriteExpression(bound))
}

// rewriteArgument rewrites an argument of a call. A literal bypasses the
// compiler's constant table, whose cost is quadratic, so that a script can hold
// much data.
func (r *rewriter) rewriteArgument(argument ast.Expr) ast.Expr {
	switch node := argument.(type) {
	case *ast.StringExpr:
		return r.newConstant(lua.LString(node.Value))
	case *ast.NumberExpr:
		return r.newConstant(r.parseLiteral(node))
	case *ast.UnaryMinusOpExpr:
		if literal, isLiteral := node.Expr.(*ast.NumberExpr); isLiteral && r.parseLiteral(literal) != 0 {
			return r.newConstant(-r.parseLiteral(literal))
		}
	}
	return r.rewriteExpression(argument)
}

func (r *rewriter) rewriteArguments(arguments []ast.Expr) []ast.Expr {
	for i, argument := range arguments {
		arguments[i] = r.rewriteArgument(argument)
	}
	return arguments
}

func (r *rewriter) parseLiteral(literal *ast.NumberExpr) lua.LNumber {
	number, isValid := parseNumber(literal.Value)
	if !isValid {
		r.failAt(max(literal.Line(), r.line), "malformed number near '%.40s'", literal.Value)
	}
	return lua.LNumber(number)
}

// fieldsPerCall bounds the registers that a table constructor needs.
const fieldsPerCall = 8

// rewriteConstructor builds a table with guard calls, because gopher-lua's
// constructors lose items in several cases.
func (r *rewriter) rewriteConstructor(fields []*ast.Field) ast.Expr {
	if len(fields) <= fieldsPerCall {
		return r.rewriteSmallConstructor(fields)
	}
	builder := r.newGuardCall(tableBuilderGuard, "")
	remainingCount := len(fields)
	for batch := range slices.Chunk(fields, fieldsPerCall) {
		remainingCount -= len(batch)
		builder = r.newFieldsCall(builder, batch, remainingCount == 0)
	}
	return r.attachLine(&ast.FuncCallExpr{Func: builder, AdjustRet: true})
}

// rewriteSmallConstructor returns one guard call. A plain list or record, whose
// guard takes only the values, needs half the instructions of a mixed table.
func (r *rewriter) rewriteSmallConstructor(fields []*ast.Field) ast.Expr {
	var keys []string
	var values []ast.Expr
	itemCount := 0
	for _, field := range fields {
		values = append(values, field.Value)
		if key, isString := field.Key.(*ast.StringExpr); isString {
			keys = append(keys, key.Value)
		} else if field.Key == nil {
			itemCount++
		}
	}
	switch len(fields) {
	case itemCount:
		return r.attachLine(&ast.FuncCallExpr{Func: r.newConstant(listGuard), Args: r.rewriteArguments(values), AdjustRet: true})
	case len(keys):
		return r.newGuardCall(newRecordGuard(keys), "", r.rewriteArguments(values)...)
	}
	return r.newFieldsCall(r.newConstant(tableGuard), fields, true)
}

// newFieldsCall returns a call of callee with a layout string, and then the keys
// and values of fields. isLast says whether fields end the constructor.
func (r *rewriter) newFieldsCall(callee ast.Expr, fields []*ast.Field, isLast bool) ast.Expr {
	var layout []byte
	var args []ast.Expr
	for _, field := range fields {
		if field.Key != nil {
			layout = append(layout, keyedField)
			args = append(args, r.rewriteArgument(field.Key))
		} else {
			layout = append(layout, listField)
		}
		args = append(args, r.rewriteArgument(field.Value))
	}
	endsWithKeyedField := len(fields) > 0 && fields[len(fields)-1].Key != nil
	if !isLast || endsWithKeyedField {
		// A further argument truncates a preceding call to one value.
		layout = append(layout, ignoredField)
		args = append(args, r.attachLine(&ast.NilExpr{}))
	}
	args = slices.Insert(args, 0, r.newConstant(lua.LString(layout)))
	return r.attachLine(&ast.FuncCallExpr{Func: callee, Args: args, AdjustRet: true})
}

// describeOperands returns the value of site.operands for operands, which must
// not have been rewritten yet.
func (r *rewriter) describeOperands(operands ...ast.Expr) string {
	descriptions := make([]string, len(operands))
	for i, operand := range operands {
		switch node := operand.(type) {
		case *ast.IdentExpr:
			descriptions[i] = fmt.Sprintf("%s '%s'", r.classifyVariable(node.Value), node.Value)
		case *ast.AttrGetExpr:
			descriptions[i] = "field '?'"
			if key, isString := node.Key.(*ast.StringExpr); isString {
				descriptions[i] = fmt.Sprintf("field '%.60s'", key.Value)
			}
		}
	}
	return strings.Join(descriptions, operandSeparator)
}
