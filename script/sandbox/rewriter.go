package sandbox

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// What one level of each kind counts towards maxNesting.
const (
	blockNesting      = 1
	expressionNesting = 4
)

// rewriter transforms a syntax tree so that it calls the guards, and uses only
// the constructs that gopher-lua compiles correctly. It reports an error by a
// panic with a *diag.Error, which Compile recovers.
type rewriter struct {
	source Source
	sites  []site

	line            int        // of the current node, in the source's text
	locals          scope[int] // the functionDepth at which each is declared
	functionDepth   int
	outerLocalCount int             // of locals, those of the enclosing functions
	constantNames   map[string]bool // that the current function needs as constants
	nesting         int
	functionCount   int
}

func (r *rewriter) failAt(textLine int, format string, args ...any) {
	panic(r.source.newError(textLine, format, args...))
}

// attachSite stores info as a new site on the current line, links node to it and returns node.
func (r *rewriter) attachSite[Node ast.PositionHolder](node Node, info site) Node {
	info.line = r.line
	r.sites = append(r.sites, info)
	node.SetLine(len(r.sites))
	node.SetLastLine(len(r.sites))
	return node
}

// attachLine is attachSite for a node that needs only a line.
func (r *rewriter) attachLine[Node ast.PositionHolder](node Node) Node {
	return r.attachSite(node, site{})
}

// enterNode makes node current and adds nesting, until leaveNode is called.
func (r *rewriter) enterNode(node ast.PositionHolder, nesting int) (leaveNode func()) {
	outerLine := r.line
	if node.Line() != 0 { // A node that the rewriter creates has no line.
		r.line = node.Line()
	}
	r.nesting += nesting
	if r.nesting > maxNesting {
		r.failAt(r.line, "the script is nested too deeply")
	}
	return func() {
		r.line = outerLine
		r.nesting -= nesting
	}
}

// variableKind is the kind of a variable, spelled as in Lua's error messages.
type variableKind string

const (
	globalVariable  variableKind = "global"
	localVariable   variableKind = "local"
	upvalueVariable variableKind = "upvalue"
)

func (r *rewriter) declareLocals(names ...string) {
	for _, name := range names {
		r.locals.declareLocal(name, r.functionDepth)
	}
}

func (r *rewriter) classifyVariable(name string) variableKind {
	switch depth, isLocal := r.locals.findLocal(name); {
	case !isLocal:
		return globalVariable
	case depth == r.functionDepth:
		return localVariable
	}
	return upvalueVariable
}

// countConstant counts a constant that the compiler will search for linearly.
func (r *rewriter) countConstant(name string) {
	r.constantNames[name] = true
	if len(r.constantNames) > maxNamesPerFunction {
		r.failAt(r.line, "this function uses over %d different names and numbers; split it up", maxNamesPerFunction)
	}
}

// newConstant returns a placeholder that patchPrototype replaces with value. It
// is valid only where the compiler loads it into a register of its own.
func (r *rewriter) newConstant(value lua.LValue) ast.Expr {
	return r.attachSite(&ast.StringExpr{}, site{constant: value})
}

// newGuardCall returns a call of guard that yields exactly one value. guard is a
// constant, so no script can name or replace it. operands is as in site.
func (r *rewriter) newGuardCall(guard *lua.LFunction, operands string, args ...ast.Expr) ast.Expr {
	if len(args) > 0 {
		switch last := args[len(args)-1].(type) {
		case *ast.FuncCallExpr:
			last.AdjustRet = true
		case *ast.Comma3Expr:
			last.AdjustRet = true
		}
	}
	call := &ast.FuncCallExpr{Func: r.newConstant(guard), Args: args, AdjustRet: true}
	return r.attachSite(call, site{operands: operands})
}
