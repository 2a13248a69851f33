package sandbox

import (
	"cmp"
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// GlobalUse is one use of a global variable or, if IsFileLocal is set, one
// assignment to a file-level local from within a function.
type GlobalUse struct {
	Name  string
	Field string // "get" in map.get; otherwise ""
	Line  int
	// IsAssignment is set if the use assigns Field or, without one, the variable.
	IsAssignment bool
	IsFileLocal  bool
	// IsTest is set if the code allows for a nil value: it tests the value, offers
	// it as one of several alternatives, or copies it to a local that it only tests.
	IsTest bool
	// IsUnreachable is set if a condition on a value from [GlobalLookup] skips the use.
	IsUnreachable bool
	// Function is the field name or key of the outermost enclosing function, if any.
	Function string
	// Args has an item for each argument if the use is a call: a quoted string,
	// "nil", a dotted name such as event.x, or "" for any other expression.
	Args []string
}

// GlobalLookup returns the value of the global called name or, if field is not
// empty, of that field of it. It returns nil, not [lua.LNil], if the value is
// unknown or may change.
type GlobalLookup func(name, field string) lua.LValue

// FindGlobalUses lists the uses of globals in the source of c, ordered by line, without running it.
func (c *Chunk) FindGlobalUses(lookup GlobalLookup) []GlobalUse {
	// Compile has accepted the source, which bounds the depth of the tree, but has modified its own tree.
	statements, _ := c.source.parseStatements()
	scanner := globalScanner{source: c.source, lookup: lookup}
	scanner.scanBlock(statements)
	slices.SortStableFunc(scanner.uses, func(a, b GlobalUse) int { return a.Line - b.Line })
	return scanner.uses
}

// globalScanner walks a syntax tree for FindGlobalUses.
type globalScanner struct {
	source Source
	lookup GlobalLookup
	uses   []GlobalUse

	locals        scope[*scannedLocal]
	functionDepth int
	functionName  string
	isUnreachable bool
}

// scannedLocal is what the scanner knows of a local variable.
type scannedLocal struct {
	functionDepth int
	value         lua.LValue // nil unless it follows from GlobalLookup
	copiedUse     *int       // index of the use that it is a copy of, if any
}

func (s *globalScanner) declareLocals(names ...string) {
	for _, name := range names {
		s.locals.declareLocal(name, &scannedLocal{functionDepth: s.functionDepth})
	}
}

func (s *globalScanner) addUse(node ast.PositionHolder, use GlobalUse) {
	use.Line = s.source.toFileLine(node.Line())
	use.Function = s.functionName
	use.IsUnreachable = s.isUnreachable
	s.uses = append(s.uses, use)
}

// scanUnless calls scan, and marks the uses that it finds as unreachable if isSkipped is set.
func (s *globalScanner) scanUnless(isSkipped bool, scan func()) {
	wasUnreachable := s.isUnreachable
	s.isUnreachable = wasUnreachable || isSkipped
	scan()
	s.isUnreachable = wasUnreachable
}

func (s *globalScanner) scanBlock(statements []ast.Stmt, localNames ...string) {
	defer s.locals.truncateTo(s.locals.Len())
	s.declareLocals(localNames...)
	s.scanUnless(false, func() { s.scanStatements(statements) })
}

func (s *globalScanner) scanStatements(statements []ast.Stmt) {
	for _, statement := range statements {
		s.scanStatement(statement)
	}
}

func (s *globalScanner) scanStatement(statement ast.Stmt) {
	switch node := statement.(type) {
	case *ast.AssignStmt:
		s.scanAssignment(node.Lhs, node.Rhs)
	case *ast.FuncDefStmt:
		s.scanAssignment([]ast.Expr{desugarFunctionName(node)}, []ast.Expr{node.Func})
	case *ast.LocalAssignStmt:
		s.scanLocalDeclaration(node)
	case *ast.FuncCallStmt:
		s.scanExpression(node.Expr, false)
	case *ast.ReturnStmt:
		s.scanExpressions(node.Exprs...)
	case *ast.DoBlockStmt:
		s.scanBlock(node.Stmts)
	case *ast.IfStmt:
		s.scanIf(node)
	case *ast.WhileStmt:
		condition := s.scanExpression(node.Condition, true)
		s.scanUnless(isKnownFalse(condition), func() { s.scanBlock(node.Stmts) })
	case *ast.RepeatStmt:
		defer s.locals.truncateTo(s.locals.Len())
		s.scanUnless(false, func() {
			s.scanStatements(node.Stmts)
			s.scanExpression(node.Condition, true)
		})
	case *ast.NumberForStmt:
		s.scanExpressions(node.Init, node.Limit, node.Step)
		s.scanBlock(node.Stmts, node.Name)
	case *ast.GenericForStmt:
		s.scanExpressions(node.Exprs...)
		s.scanBlock(node.Stmts, node.Names...)
	}
}

func (s *globalScanner) scanIf(node *ast.IfStmt) {
	condition := s.scanExpression(node.Condition, true)
	s.scanUnless(isKnownFalse(condition), func() { s.scanBlock(node.Then) })
	s.scanUnless(isKnownTrue(condition), func() { s.scanBlock(node.Else) })
	if isKnownTrue(condition) && endsWithExit(node.Then) || isKnownFalse(condition) && endsWithExit(node.Else) {
		s.isUnreachable = true // until the end of the enclosing block
	}
}

// endsWithExit reports whether block ends with return, break or a call of error.
func endsWithExit(block []ast.Stmt) bool {
	if len(block) == 0 {
		return false
	}
	switch last := block[len(block)-1].(type) {
	case *ast.ReturnStmt, *ast.BreakStmt:
		return true
	case *ast.FuncCallStmt:
		call, isCall := last.Expr.(*ast.FuncCallExpr)
		return isCall && formatDottedName(call.Func) == "error"
	}
	return false
}

func (s *globalScanner) scanLocalDeclaration(node *ast.LocalAssignStmt) {
	if isLocalFunction(node) {
		s.declareLocals(node.Names...)
		s.scanExpressions(node.Exprs...)
		return
	}
	locals := make([]scannedLocal, max(len(node.Names), len(node.Exprs)))
	for i, initializer := range node.Exprs {
		_, _, isCopy := s.splitGlobalPath(initializer)
		if isCopy {
			locals[i].copiedUse = new(len(s.uses))
		}
		if value := s.scanExpression(initializer, isCopy); value.usesLookup {
			locals[i].value = value.value
		}
	}
	for i, name := range node.Names {
		locals[i].functionDepth = s.functionDepth
		s.locals.declareLocal(name, &locals[i])
	}
}

func (s *globalScanner) scanAssignment(targets, values []ast.Expr) {
	for _, target := range targets {
		if name, field, isGlobal := s.splitGlobalPath(target); isGlobal {
			s.addUse(target, GlobalUse{Name: name, Field: field, IsAssignment: true})
		} else if index, isIndex := target.(*ast.AttrGetExpr); isIndex {
			s.scanExpressions(index.Object, index.Key)
		}
	}
	var firstKey ast.Expr
	if index, isIndex := targets[0].(*ast.AttrGetExpr); isIndex {
		firstKey = index.Key
	}
	s.scanField(firstKey, values[0])
	s.scanExpressions(values[1:]...)
	for _, target := range targets {
		if variable, isVariable := target.(*ast.IdentExpr); isVariable {
			s.scanLocalAssignment(variable)
		}
	}
}

func (s *globalScanner) scanLocalAssignment(variable *ast.IdentExpr) {
	local, isLocal := s.locals.findLocal(variable.Value)
	if !isLocal {
		return
	}
	local.value, local.copiedUse = nil, nil
	if local.functionDepth == 0 && s.functionDepth > 0 {
		s.addUse(variable, GlobalUse{Name: variable.Value, IsAssignment: true, IsFileLocal: true})
	}
}

// scanField scans value, which is stored under key. key may be nil.
func (s *globalScanner) scanField(key, value ast.Expr) {
	name, hasName := key.(*ast.StringExpr)
	_, isFunction := value.(*ast.FunctionExpr)
	if hasName && isFunction && s.functionDepth == 0 {
		s.functionName = name.Value
		defer func() { s.functionName = "" }()
	}
	s.scanExpression(value, false)
}

// splitGlobalPath splits an expression of the form NAME or NAME.FIELD, where
// NAME is a global.
func (s *globalScanner) splitGlobalPath(expression ast.Expr) (name, field string, isGlobal bool) {
	if index, isIndex := expression.(*ast.AttrGetExpr); isIndex {
		key, isString := index.Key.(*ast.StringExpr)
		if !isString {
			return "", "", false
		}
		expression, field = index.Object, key.Value
	}
	variable, isVariable := expression.(*ast.IdentExpr)
	if !isVariable {
		return "", "", false
	}
	_, isLocal := s.locals.findLocal(variable.Value)
	return variable.Value, field, !isLocal
}

// staticValue is the value of an expression, as far as the scanner can tell.
type staticValue struct {
	value      lua.LValue // nil if it is unknown
	usesLookup bool       // false for a value that follows from literals alone
}

func isKnownTrue(v staticValue) bool { return v.value != nil && v.usesLookup && lua.LVAsBool(v.value) }
func isKnownFalse(v staticValue) bool {
	return v.value != nil && v.usesLookup && lua.LVIsFalse(v.value)
}

func (s *globalScanner) scanExpressions(expressions ...ast.Expr) {
	for _, expression := range expressions {
		s.scanExpression(expression, false)
	}
}

// scanExpression records the uses in expression, which may be nil, and returns
// its value. isTest says whether the context allows for a nil value.
func (s *globalScanner) scanExpression(expression ast.Expr, isTest bool) staticValue {
	if name, field, isGlobal := s.splitGlobalPath(expression); isGlobal {
		s.addUse(expression, GlobalUse{Name: name, Field: field, IsTest: isTest})
		return staticValue{s.lookup(name, field), true}
	}
	switch node := expression.(type) {
	case *ast.NilExpr:
		return staticValue{value: lua.LNil}
	case *ast.StringExpr:
		return staticValue{value: lua.LString(node.Value)}
	case *ast.IdentExpr:
		local, _ := s.locals.findLocal(node.Value)
		if local.copiedUse != nil && !isTest && !s.isUnreachable {
			s.uses[*local.copiedUse].IsTest = false
		}
		return staticValue{local.value, true}
	case *ast.LogicalOpExpr:
		return s.scanLogical(node, isTest)
	case *ast.RelationalOpExpr:
		return s.scanComparison(node)
	case *ast.UnaryNotOpExpr:
		operand := s.scanExpression(node.Expr, true)
		if operand.value != nil {
			operand.value = lua.LBool(lua.LVIsFalse(operand.value))
		}
		return operand
	case *ast.FuncCallExpr:
		return s.scanCall(node)
	case *ast.FunctionExpr:
		s.functionDepth++
		s.scanBlock(node.Stmts, listParameters(node)...)
		s.functionDepth--
	case *ast.TableExpr:
		for _, field := range node.Fields {
			s.scanExpressions(field.Key)
			s.scanField(field.Key, field.Value)
		}
	case *ast.AttrGetExpr:
		s.scanExpressions(node.Object, node.Key)
	case *ast.StringConcatOpExpr:
		s.scanExpressions(node.Lhs, node.Rhs)
	case *ast.ArithmeticOpExpr:
		s.scanExpressions(node.Lhs, node.Rhs)
	case *ast.UnaryMinusOpExpr:
		s.scanExpressions(node.Expr)
	case *ast.UnaryLenOpExpr:
		s.scanExpressions(node.Expr)
	}
	return staticValue{}
}

func (s *globalScanner) scanLogical(node *ast.LogicalOpExpr, isTest bool) staticValue {
	left := s.scanExpression(node.Lhs, true)
	isOr := node.Operator == "or"
	isShortCircuit := isOr && isKnownTrue(left) || !isOr && isKnownFalse(left)
	// In `loadstring or load`, the author expects that either may be missing.
	isAlternative := isOr && isKnownFalse(left)
	var right staticValue
	s.scanUnless(isShortCircuit, func() { right = s.scanExpression(node.Rhs, isTest || isAlternative) })
	switch {
	case isShortCircuit:
		return left
	case left.value != nil && left.usesLookup:
		return right
	case !isOr && isKnownFalse(right):
		return staticValue{lua.LFalse, true}
	}
	return staticValue{}
}

func (s *globalScanner) scanComparison(node *ast.RelationalOpExpr) staticValue {
	isEquality := node.Operator == "==" || node.Operator == "~="
	_, isLeftNil := node.Lhs.(*ast.NilExpr)
	_, isRightNil := node.Rhs.(*ast.NilExpr)
	left := s.scanExpression(node.Lhs, isEquality && isRightNil)
	right := s.scanExpression(node.Rhs, isEquality && isLeftNil)
	if left.value == nil || right.value == nil {
		return staticValue{}
	}
	usesLookup := left.usesLookup || right.usesLookup
	if isEquality {
		isEqual := left.value == right.value
		return staticValue{lua.LBool(isEqual == (node.Operator == "==")), usesLookup}
	}
	leftText, isLeftString := left.value.(lua.LString)
	rightText, isRightString := right.value.(lua.LString)
	if !isLeftString || !isRightString {
		return staticValue{}
	}
	// This case is for a test such as _VERSION >= "Lua 5.3".
	trueOperators := [][]string{{"<", "<="}, {"<=", ">="}, {">", ">="}}[cmp.Compare(leftText, rightText)+1]
	return staticValue{lua.LBool(slices.Contains(trueOperators, node.Operator)), usesLookup}
}

func (s *globalScanner) scanCall(call *ast.FuncCallExpr) staticValue {
	if call.Func == nil {
		method := &ast.AttrGetExpr{Object: call.Receiver, Key: &ast.StringExpr{Value: call.Method}}
		method.SetLine(call.Receiver.Line())
		s.scanExpressions(method)
		s.scanExpressions(call.Args...)
		return staticValue{}
	}
	useIndex := len(s.uses)
	s.scanExpressions(call.Func)
	name := formatDottedName(call.Func)
	if name != "" && len(s.uses) > useIndex {
		for _, argument := range call.Args {
			s.uses[useIndex].Args = append(s.uses[useIndex].Args, formatArgument(argument))
		}
	}
	if name != "type" || len(call.Args) != 1 {
		s.scanExpressions(call.Args...)
		return staticValue{}
	}
	argument := s.scanExpression(call.Args[0], true)
	if argument.value != nil {
		argument.value = lua.LString(argument.value.Type().String())
	}
	return argument
}

// formatArgument returns the item of GlobalUse.Args for argument.
func formatArgument(argument ast.Expr) string {
	switch node := argument.(type) {
	case *ast.StringExpr:
		return strconv.Quote(node.Value)
	case *ast.NilExpr:
		return "nil"
	}
	return formatDottedName(argument)
}
