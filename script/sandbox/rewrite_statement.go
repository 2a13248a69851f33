package sandbox

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

func (r *rewriter) rewriteFunction(function *ast.FunctionExpr) *ast.FunctionExpr {
	defer r.enterNode(function, blockNesting)()
	r.functionCount++
	if r.functionCount > maxFunctions {
		r.failAt(r.line, "the script has over %d functions; split it into modules", maxFunctions)
	}
	outerNames, outerLocalCount := r.constantNames, r.outerLocalCount
	r.constantNames, r.outerLocalCount = map[string]bool{}, r.locals.Len()
	r.functionDepth++
	function.Stmts = r.rewriteBlock(function.Stmts, listParameters(function)...)
	r.functionDepth--
	r.constantNames, r.outerLocalCount = outerNames, outerLocalCount
	return r.attachLine(function)
}

// rewriteBlock rewrites statements in a new scope that has the locals localNames.
func (r *rewriter) rewriteBlock(statements []ast.Stmt, localNames ...string) []ast.Stmt {
	defer r.locals.truncateTo(r.locals.Len())
	r.declareLocals(localNames...)
	return r.rewriteStatements(statements)
}

func (r *rewriter) rewriteStatements(statements []ast.Stmt) []ast.Stmt {
	var result []ast.Stmt
	for _, statement := range statements {
		leaveNode := r.enterNode(statement, blockNesting)
		for _, rewritten := range r.rewriteStatement(statement) {
			result = append(result, r.attachLine(rewritten))
		}
		leaveNode()
	}
	return result
}

func (r *rewriter) rewriteStatement(statement ast.Stmt) []ast.Stmt {
	switch node := statement.(type) {
	case *ast.AssignStmt:
		return []ast.Stmt{r.rewriteAssignment(node.Lhs, node.Rhs)}
	case *ast.FuncDefStmt:
		return []ast.Stmt{r.rewriteAssignment([]ast.Expr{desugarFunctionName(node)}, []ast.Expr{node.Func})}
	case *ast.LocalAssignStmt:
		if isLocalFunction(node) {
			r.declareLocals(node.Names...)
			assignment := r.rewriteAssignment([]ast.Expr{&ast.IdentExpr{Value: node.Names[0]}}, node.Exprs)
			return []ast.Stmt{&ast.LocalAssignStmt{Names: node.Names}, assignment}
		}
		node.Exprs = r.rewriteExpressions(node.Exprs)
		r.declareLocals(node.Names...)
	case *ast.FuncCallStmt:
		node.Expr = r.rewriteExpression(node.Expr)
	case *ast.ReturnStmt:
		node.Exprs = r.rewriteExpressions(node.Exprs)
	case *ast.DoBlockStmt:
		node.Stmts = r.rewriteBlock(node.Stmts)
	case *ast.IfStmt:
		node.Condition = r.rewriteCondition(node.Condition)
		node.Then = r.rewriteBlock(node.Then)
		node.Else = r.rewriteBlock(node.Else)
	case *ast.BreakStmt:
		// The extra instruction keeps a loop from starting with a jump; see rewriteCondition.
		return []ast.Stmt{r.newCloseStatement(), node}
	case *ast.GotoStmt, *ast.LabelStmt:
		r.failAt(r.line, "Lua 5.1 has no goto; use break, return or an if")
	default:
		// In gopher-lua, break leaves the loop's upvalues open, and later code overwrites them.
		return []ast.Stmt{r.rewriteLoop(statement), r.newCloseStatement()}
	}
	return []ast.Stmt{statement}
}

// newCloseStatement returns a statement that compiles to one OP_CLOSE, which
// closes the upvalues of all locals that are out of scope.
func (r *rewriter) newCloseStatement() ast.Stmt {
	placeholder := r.attachSite(&ast.LocalAssignStmt{Names: []string{"(close)"}}, site{isClose: true})
	return &ast.DoBlockStmt{Stmts: []ast.Stmt{placeholder}}
}

func (r *rewriter) rewriteLoop(statement ast.Stmt) ast.Stmt {
	switch loop := statement.(type) {
	case *ast.WhileStmt:
		if _, isInfinite := loop.Condition.(*ast.TrueExpr); !isInfinite {
			loop.Condition = r.rewriteCondition(loop.Condition)
		}
		loop.Stmts = r.rewriteBlock(loop.Stmts)
	case *ast.RepeatStmt:
		defer r.locals.truncateTo(r.locals.Len())
		loop.Stmts = r.rewriteStatements(loop.Stmts)
		loop.Condition = r.rewriteCondition(loop.Condition)
	case *ast.NumberForStmt:
		if loop.Step == nil {
			loop.Step = &ast.NumberExpr{Value: "1"}
		}
		loop.Init = r.rewriteLoopBound(loop.Init, "initial value")
		loop.Limit = r.rewriteLoopBound(loop.Limit, "limit")
		loop.Step = r.rewriteLoopBound(loop.Step, "step")
		loop.Stmts = r.rewriteBlock(loop.Stmts, loop.Name)
	case *ast.GenericForStmt:
		return r.rewriteGenericFor(loop)
	}
	return statement
}

// rewriteGenericFor evaluates the expression list of loop into three temporaries
// first. gopher-lua adjusts that list to the number of loop variables instead of
// to three, and overwrites the result of a call within the callee, as in f().g(t).
// One call of a named function has neither problem.
func (r *rewriter) rewriteGenericFor(loop *ast.GenericForStmt) ast.Stmt {
	call, isCall := loop.Exprs[0].(*ast.FuncCallExpr)
	isNamedCall := isCall && !call.AdjustRet && len(loop.Exprs) == 1 &&
		(formatDottedName(call.Func) != "" || formatDottedName(call.Receiver) != "")
	loop.Exprs = r.rewriteExpressions(loop.Exprs)
	loop.Stmts = r.rewriteBlock(loop.Stmts, loop.Names...)
	if isNamedCall {
		return r.reserveListLoopRegisters(loop, call.Func)
	}
	block := &ast.DoBlockStmt{}
	loop.Exprs = r.declareTemporaries(block, 3, loop.Exprs...)
	block.Stmts = append(block.Stmts, r.attachLine(loop))
	return block
}

// declareTemporaries appends to block a statement that evaluates values into
// count hidden locals, and returns those locals.
func (r *rewriter) declareTemporaries(block *ast.DoBlockStmt, count int, values ...ast.Expr) []ast.Expr {
	declaration := r.attachLine(&ast.LocalAssignStmt{Exprs: values})
	temporaries := make([]ast.Expr, count)
	for i := range temporaries {
		name := fmt.Sprintf("(%d.%d)", len(block.Stmts), i)
		declaration.Names = append(declaration.Names, name)
		temporaries[i] = r.attachLine(&ast.IdentExpr{Value: name})
	}
	block.Stmts = append(block.Stmts, declaration)
	return temporaries
}

// rewriteAssignment evaluates all expressions before it stores any value.
// gopher-lua stores into a local during evaluation, which breaks `a, b = b, a`
// and `a = (b or c) and a`.
func (r *rewriter) rewriteAssignment(targets, values []ast.Expr) ast.Stmt {
	block := &ast.DoBlockStmt{}
	isMultiple := len(targets) > 1 || len(values) > 1
	saveOperand := func(operand ast.Expr) ast.Expr {
		if isMultiple {
			return r.declareTemporaries(block, 1, operand)[0]
		}
		return operand
	}
	stores := make([]storeBuilder, len(targets))
	for i, target := range targets {
		stores[i] = r.rewriteTarget(target, saveOperand)
	}
	values = r.rewriteExpressions(values)
	variable, isVariable := targets[0].(*ast.IdentExpr)
	isLocal := isVariable && r.classifyVariable(variable.Value) == localVariable
	if isMultiple || isLocal && mayClobberTarget(values[0]) {
		values = r.declareTemporaries(block, len(targets), values...)
	}
	for i, newStore := range slices.Backward(stores) {
		block.Stmts = append(block.Stmts, r.attachLine(newStore(values[i])))
	}
	return block
}

// mayClobberTarget reports whether gopher-lua, when it assigns value to a local,
// may use the register of that local or the next ones as scratch space.
func mayClobberTarget(value ast.Expr) bool {
	switch node := value.(type) {
	case *ast.FuncCallExpr:
		return node.AdjustRet
	case *ast.LogicalOpExpr, *ast.Comma3Expr:
		return true
	}
	return false
}

// storeBuilder returns a statement that stores value in one assignment target.
type storeBuilder func(value ast.Expr) ast.Stmt

// rewriteTarget returns the storeBuilder for target. If target is a field, its
// table and its key pass through saveOperand.
func (r *rewriter) rewriteTarget(target ast.Expr, saveOperand func(ast.Expr) ast.Expr) storeBuilder {
	if field, isField := target.(*ast.AttrGetExpr); isField {
		operands := r.describeOperands(field.Object)
		table := saveOperand(r.rewriteExpression(field.Object))
		key := saveOperand(r.rewriteArgument(field.Key))
		return func(value ast.Expr) ast.Stmt {
			return &ast.FuncCallStmt{Expr: r.newGuardCall(setFieldGuard, operands, table, key, value)}
		}
	}
	variable := r.attachLine(target.(*ast.IdentExpr))
	name := lua.LString(variable.Value)
	kind := r.classifyVariable(variable.Value)
	return func(value ast.Expr) ast.Stmt {
		switch kind {
		case globalVariable:
			return &ast.FuncCallStmt{Expr: r.newGuardCall(setGlobalGuard, "", r.newConstant(name), value)}
		case upvalueVariable:
			value = r.newGuardCall(setUpvalueGuard, "", r.newConstant(name), value)
		}
		return &ast.AssignStmt{Lhs: []ast.Expr{variable}, Rhs: []ast.Expr{value}}
	}
}
